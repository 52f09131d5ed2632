-- Holds that a patch which changes nothing leaves every stock definition as it was.
local support = require "support"

local CAST = [[
local wits = require "wits"
local declared = {}
for _, kind in ipairs { "action", "action_set", "goal", "goal_set", "intent", "character", "senses", "stimulus",
  "memory", "sensor", "stance", "difficulty", "place_kind", "barks", "tactic", "token", "director", "query" } do
  local declare = wits[kind]
  wits[kind] = function(name)
    declared[#declared + 1] = { declare, name }
    return declare(name)
  end
end
for name in ("tactics assassin guard companion infected monster rat director"):gmatch("%a+") do
  require("wits." .. name)
end
assert(#declared > 150)
for _ = 1, PATCHES do
  for _, each in ipairs(declared) do each[1](each[2]) { extends = each[2] } end
end
]]

local function story(patches)
  local script = CAST:gsub("PATCHES", patches)
  local ai <close> = support.new { read_scripts = function() return { ["cast.lua"] = script } end }
  for number, character in ipairs(ai:describe_scripts().characters) do
    for copy = 1, 2 do
      assert(ai:add_agent { character = character.name, team = number % 2 == 0 and "red" or "blue",
        position = { number, copy * 2, 0 }, facing = { number % 2 * 2 - 1, 0, 0 } })
    end
  end
  local lines = {}
  support.play(ai, 10, function(event)
    assert(event.type ~= "error", event.message)
    lines[#lines + 1] = ("%s %s %s %s"):format(event.time, event.agent, event.type, event.name)
  end)
  assert(#lines > 100)
  for _, line in ipairs(ai:list_barks()) do lines[#lines + 1] = line.id end
  return table.concat(lines, "\n")
end

support.test("the stock cast plays the same under two empty patches of every definition", function()
  assert(story(2) == story(0))
end)

support.test("a patch may take away a score that another stock query retunes", function()
  local height = '{ input = "height", to = 3 }'
  for _, body in ipairs { "extends = 'cover', score = { " .. height .. " }", "extends = 'cover', score = wits.remove",
    "extends = 'cover', score = wits.merge { range = wits.remove }", "from = { places = 'cover' }" } do
    local script = ("local wits = require 'wits' require 'wits.tactics' wits.query 'cover' { %s }"):format(body)
    local ai <close> = support.new { read_scripts = function() return { ["cast.lua"] = script } end }
    local shown = ai:describe_definition("cover_farther_back").text
    assert(shown:find "retreat_gain" and not shown:find "retreat_range", shown)
    assert((shown:find(height, 1, true) ~= nil) == (body:find(height, 1, true) ~= nil), shown)
  end
end)

support.run()
