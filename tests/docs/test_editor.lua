-- What an editor makes of a new scenario, by lua-language-server: from the PATH, or as .ci/run installs it.
local support = require "support"
local tools = dofile "tests/docs/tools.lua"

local wits_program = ...
local server = tools.attempt([[command -v lua-language-server ||
  ls "${XDG_CACHE_HOME:-${HOME:-/tmp}/.cache}"/wits/lua-language-server-*/bin/lua-language-server 2>/dev/null]])
  :match("[^\n]+")
if not server then
  print "1..1\nok 1 # SKIP there is no lua-language-server"
  return
end

-- Each has one mistake, on its second line.
local MISTAKES = {
  ["ai/key.lua"] = 'local wits = require "wits"\nwits.action "a" { cots = 1 }',
  ["ai/nested_key.lua"] = 'local wits = require "wits"\nwits.senses "s" { sight = { zone = {} } }',
  ["ai/type.lua"] = 'local wits = require "wits"\nwits.goal "g" { wants = {}, cooldown = true }',
  ["ai/kind.lua"] = 'local wits = require "wits"\nwits.acton "a" {}',
  ["ai/member.lua"] = 'local wits = require "wits"\nwits.action "a" { run = function(agent) agent:move(1) end }',
  ["ai/load.lua"] = 'local source = "return 1"\nreturn load(source)',
  ["ai/pack.lua"] = 'local layout = "i4"\nreturn string.pack(layout, 1)',
  ["ai/seed.lua"] = 'local seed = 7\nmath.randomseed(seed)',
  ["tests/key.lua"] = 'local scene = require("wits.test").given()\nscene:within(1, { acton = "a" })',
  ["tests/type.lua"] = 'local scene = require("wits.test").given()\nscene:within("soon", { action = "a" })',
  ["key.lua"] = 'local game = require "game"\ngame.cast "c" { wepon = "rifle" }',
  ["type.lua"] = 'local game = require "game.common"\ngame.scenario { seconds = true }',
}

support.test("the starter is clean, and a wrong key or type beside it is flagged", function()
  local scratch <close> = tools.scratch()
  local folder = scratch.path .. "/yard"
  tools.shell(("%s new %s"):format(tools.quoted(wits_program), tools.quoted(folder)))
  local samples = { 'local wits = require "wits"\n' }
  for block in support.read("docs/designers/extending.md"):gmatch("```lua\n(.-)```") do
    samples[#samples + 1] = block
  end
  tools.write(folder .. "/ai/extending.lua", table.concat(samples))
  for name, text in pairs(MISTAKES) do tools.write(folder .. "/" .. name, text .. "\n") end
  local check = "cd %s && %s --check=. --checklevel=Warning --logpath=../log --metapath=%s"
  check = check:format(tools.quoted(folder), tools.quoted(server), tools.quoted(scratch.path .. "/meta"))
  local output = tools.attempt(check):gsub("\27%[[%d;]*m", "")
  local flagged = {}
  for path, line in output:gmatch("(%S+%.lua):(%d+):%d+ %[") do
    local name = path:match("yard/(.*)") or path:gsub("^%./", "")
    assert(MISTAKES[name] and line == "2", output)
    flagged[name] = true
  end
  for name in pairs(MISTAKES) do assert(flagged[name], name .. " was not flagged\n" .. output) end
end)

support.run()
