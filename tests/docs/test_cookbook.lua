-- Runs each recipe of the cookbook by itself, with `wits test`.
--
-- A recipe is the Lua under one heading. Its tests are in tests/docs/cookbook, in a file named after the heading, and
-- add the cast and things that they need to the empty scenario below.
local support = require "support"
local tools = dofile "tests/docs/tools.lua"

local wits_program = ...

local scenario = [[
local game = require "game"
require "game.common"
game.scenario { level = "room.txt", seconds = 600, linger = 600 }
]]

local page = support.read("docs/designers/cookbook.md"):gsub("\n## ", "\0") .. "\0"
local recipes = 0
for heading, text in page:gmatch("%f[^\0]([^\n\0]+)\n([^\0]*)") do
  if heading:sub(1, 1) ~= "#" then
    recipes = recipes + 1
    support.test(heading, function()
      local script = { 'local wits = require "wits"\n' }
      for block in text:gmatch("\n```lua\n(.-\n)```") do script[#script + 1] = block end
      local name = heading:lower():gsub("%W+", "_") .. ".lua"
      local scratch <close> = tools.scratch()
      local folder = tools.quoted(scratch.path)
      tools.shell(("mkdir %s/ai %s/tests && cp tests/docs/cookbook/%s %s/tests"):format(folder, folder, name, folder))
      tools.write(scratch.path .. "/scenario.lua", scenario)
      tools.write(scratch.path .. "/room.txt", "...\n")
      tools.write(scratch.path .. "/ai/recipe.lua", table.concat(script))
      tools.shell(("%s test %s --strict"):format(tools.quoted(wits_program), folder))
    end)
  end
end

support.test("every file of tests has its recipe", function()
  assert(recipes == tonumber(tools.shell "ls tests/docs/cookbook | wc -l"))
end)

support.run()
