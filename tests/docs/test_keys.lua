-- Holds that the keys which neither the stock cast nor an example sets do what the manual says.
local host = require "wits.host"
local support = require "support"

local function start(script, world)
  local text = 'local wits = require "wits"\n' .. script
  return assert(host.new { scripts = "ai", world = world, read_scripts = function() return { ["a.lua"] = text } end })
end

local function with_senses(senses, more)
  local ai = start((more or "") .. '\nwits.character "man" { senses = { ' .. senses .. " } }")
  return ai, assert(ai:add_agent { character = "man", team = "red" })
end

local function memory_of(ai, agent, type)
  for _, memory in ipairs(ai:describe(agent).memories) do
    if memory.type == type then return memory end
  end
end

support.test("`vertical` bounds a zone above and below", function()
  for degrees, sees in pairs { [60] = false, [120] = true } do
    local ai, man = with_senses(("sight = { zones = { { range = 30, seconds = 0, vertical = %d } } }"):format(degrees))
    ai:add_entity { team = "blue", position = { 10, 0, 10 } }
    support.play(ai, 1)
    support.same(ai:describe(man).target ~= nil, sees)
  end
end)

support.test("`sensitivity` and `off_screen` scale how far he hears", function()
  for distance, hears in pairs { [3.9] = true, [4.1] = false } do
    local ai, man = with_senses "hearing = { sensitivity = 2, off_screen = 0.2 }"
    ai:set_off_screen(man, true)
    ai:noise { kind = "thud", position = { distance, 0, 0 }, radius = 10 }
    support.play(ai, 0.5)
    support.same(memory_of(ai, man, "noise") ~= nil, hears)
  end
end)

support.test("`reveals` makes a noise's source a contact", function()
  for reveals, known in pairs { [0] = false, [0.5] = true } do
    local ai, man = with_senses("sight = false", ('wits.stimulus "shot" { reveals = %g }'):format(reveals))
    local enemy = ai:add_entity { team = "blue", position = { 3, 0, 0 } }
    ai:noise { kind = "shot", position = { 3, 0, 0 }, source = enemy }
    support.play(ai, 0.5)
    support.same(ai:describe(man).target == enemy, known)
  end
end)

support.test("a report keeps the share of confidence that `trust` says", function()
  local ai, teller = with_senses('reports = { to = "team", trust = 0.3, delay = 0 }',
    'wits.character "blind" { senses = { sight = false } }')
  local listener = ai:add_agent { character = "blind", team = "red", position = { 0, 3, 0 } }
  ai:add_entity { team = "blue", position = { 4, 0, 0 } }
  support.play(ai, 0.8)
  local report = memory_of(ai, listener, "contact")
  assert(report.teller == teller and math.abs(report.confidence - 0.3) < 0.02, report.confidence)
end)

support.test("a rival has to outscore the target by `stickiness`", function()
  for worth, turns in pairs { [1.9] = false, [2.1] = true } do
    local ai, man = with_senses "target = { stickiness = 1, score = function(_, it) return it.props.worth end }"
    local first = ai:add_entity { team = "blue", position = { 4, 0, 0 } }
    ai:set_prop(first, "worth", 1)
    support.play(ai, 1)
    ai:set_prop(ai:add_entity { team = "blue", position = { 4, 1, 0 } }, "worth", worth)
    support.play(ai, 2)
    support.same(ai:describe(man).target ~= first, turns)
  end
end)

support.test("`calm_down` lowers the alarm, and `min_confidence` leaves out the faint", function()
  local ai = start [[
    wits.memory "hunch" {}
    wits.character "man" { on = { try = function(agent)
      agent:raise_alarm(0.8)
      agent:calm_down(0.25)
      agent:calm_down(0.5)
      agent:remember("hunch", { kind = "faint", confidence = 0.2 })
      agent:remember("hunch", { kind = "firm", confidence = 0.9 })
      agent:emit("tried", { agent.alarm, #agent:memories("hunch"), #agent:memories("hunch", { min_confidence = 0.5 }) })
    end } }]]
  ai:signal(ai:add_agent { character = "man" }, "try")
  support.same(support.play(ai, 0.2).custom[1].values, { 0.25, 2, 1 })
end)

local function directed(settings, world)
  local ai = start(([[
    wits.character "man" {}
    wits.director "night" {
      stress = { hit = { gain = 1 } }, start = "dusk",
      populations = { wolves = { spawn = "wolf", cap = 1, ahead = { 10, 40 } } },
      phases = {
        dusk = { next = "dark", ends = function(it) return it.phase_time >= 1, ("%%d m"):format(it.route_length) end },
        dark = {},
      }, %s
    }]]):format(settings), world)
  local player = ai:add_entity { team = "blue" }
  assert(ai:set_route { { 0, 0, 0 }, { 50, 0, 0 } } and ai:set_spawn_points("ground", { { 30, 0, 0 } }))
  assert(ai:set_player(player, true) and ai:set_director "night")
  return ai, player
end

support.test("a director's callback reads `phase_time` and `route_length`", function()
  local change = support.play(directed "", 2).phase[2]
  assert(change.time >= 1 and change.time < 1.3, change.time)
  support.contains(change.message, "50 m")
end)

support.test("a spawn is hidden beyond `sight_range`, or by what blocks a ray from `eye_height`", function()
  local wall = { visible = function(from, to) return math.max(from.z, to.z) > 2.5 end }
  for settings, spawns in pairs { ["sight_range = 20"] = 1, ["sight_range = 40"] = 0 } do
    support.same(#support.play(directed(settings), 2).spawn, spawns)
  end
  for settings, spawns in pairs { ["eye_height = 2"] = 1, ["eye_height = 3"] = 0 } do
    support.same(#support.play(directed(settings, wall), 2).spawn, spawns)
  end
end)

support.test("combat lasts for `calm_after`, and an enemy within `combat_range` keeps it up", function()
  local ai, player = directed "calm_after = 1"
  ai:stress(player, "hit", 0.5)
  support.play(ai, 0.8)
  support.same(ai:describe_director().in_combat, true)
  support.play(ai, 0.5)
  support.same(ai:describe_director().in_combat, false)
  for range, is_close in pairs { [5] = false, [7] = true } do
    ai = directed("combat_range = " .. range)
    ai:add_agent { character = "man", team = "red", position = { -6, 0, 0 } }
    support.play(ai, 2)
    support.same(ai:describe_director().in_combat, is_close)
  end
end)

support.run()
