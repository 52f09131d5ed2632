-- The stock cast under a project's patches, and with its copies of stock modules.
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

support.test("a project's copies of released modules work with the rest of the stock cast", function()
  for _, name in ipairs { "target", "shelter", "companion_team", "companion_defending", "infected_hunting" } do
    local copy = support.read(arg[0]:match "^(.-)[^/]*$" .. "../record/released/1/wits/" .. name .. ".lua")
    local files = {
      ["cast.lua"] = "require 'wits.tactics' require 'wits.companion' require 'wits.infected'",
      ["wits/" .. name .. ".lua"] = copy,
    }
    local ai <close> = support.new { read_scripts = function() return files end }
    local recorder = ai:record()
    for number, character in ipairs { "squad_soldier", "companion", "soldier", "infected" } do
      local agent = ai:add_agent { character = character, team = character, position = { number * 4, 0, 0 },
        facing = { number < 3 and 1 or -1, 0, 0 } }
      ai:set_fact(agent, "armed", true)
      ai:set_fact(agent, "loaded", true)
    end
    support.same(#support.play(ai, 3).error, 0)
    local replay <close> = assert(require("wits.host").open_replay { bytes = ai:recorder_bytes(recorder) })
    while replay:step() do end
    support.same(replay:state(), "faithful")
  end
end)

support.test("a copy keeps its own functions and definitions", function()
  local ai <close> = support.new { read_scripts = function() return {
    ["wits/fighting.lua"] = "require 'wits'.action 'shoot' { cost = 7 }",
    ["wits/target.lua"] = "return { attack = print }",
    ["x.lua"] = [[require "wits.soldier" local target = require "wits.target"
      assert(target.attack == print and target.is_in_range)]],
  } end }
  support.contains(ai:describe_definition("shoot").text, "cost = 7")
end)

support.run()
