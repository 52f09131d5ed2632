-- The smallest host stays small, and tells its story.
local support = require "support"
local tools = dofile "tests/docs/tools.lua"

local program = tools.shell("realpath " .. tools.quoted(...)):gsub("\n", "")

support.test("it is under 100 lines", function()
  local _, lines = support.read("examples/hosts/minimal/minimal.c"):gsub("\n", "")
  assert(lines < 100, lines)
end)

support.test("the guard fetches the rifle, loads it, closes in and shoots", function()
  local story = tools.shell("cd examples/hosts/minimal && " .. tools.quoted(program))
  assert(story:find "go_to.*unarmed.*pick_up_weapon.*reload.*chase.*shoot\n$", story)
end)

support.test("it says so when its scripts are missing", function()
  local scratch <close> = tools.scratch()
  local output, status = tools.attempt(("cd %s && %s"):format(tools.quoted(scratch.path), tools.quoted(program)))
  support.same(status, 1)
  assert(output:find "^ai", output)
end)

support.run()
