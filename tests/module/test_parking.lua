-- A reload of half-written scripts loses nothing that a reload of the whole ones can use.
local t = require "support"

-- Each part of the script: its good form, and then what a save in the middle of typing might hold.
local parts = {
  gold = { "gold = wits.int(0, 1000),", "", "gold = wits.int(0, 1),", "gold = wits.int(900, 999),", "gold = true," },
  key = { "key = false,", "", "key = wits.int(0, 9, 3),", "ke = true," },
  mood = { "mood = wits.enum { 'calm', 'sad', 'glad' },", "", "mood = wits.enum { 'gl' },",
    "mood = wits.enum { 'sad', 'calm' }," },
  friend = { "friend = wits.ref,", "", "friend = false," },
  cooldown = { "cooldown = 30,", "", "cooldown = 20," },
  goals = { "goals = { 'rest' },", "" },
  clue = { "wits.memory 'clue' { lasts = 1000 }", "", "wits.memory 'clue' { lasts = 0.1 }" },
  capacity = { "100", "1", "10" },
  level = { "{ name = 'uneasy', enter = 0.5, leave = 0.1, decay = 0 },", "" },
  bark = { "{ on = 'greet', say = { 'a', 'b', 'c' }, cooldown = 30 },", "", "{ on = 'gree', say = 'a' }," },
  tactics = { "tactics = { 'wait' },", "" },
  phase = { "peak = { lasts = 40, next = 'build' },", "pea = { lasts = 40, next = 'build' }," },
  population = { "rats = { spawn = 'rat', cap = 1, ahead = { 5, 50 }, every = 99, first = { 60, 90 } },", "" },
  difficulty = { "wits.difficulty 'brutal' { memory = 2 }", "" },
}
local names = {}
for name in pairs(parts) do names[#names + 1] = name end
table.sort(names)

local template = [[
local wits = require "wits"
wits.facts { $gold $key $mood $friend rested = wits.outcome, tired = true }
$clue $difficulty
wits.action "nap" { requires = { tired = true }, effects = { rested = true },
  run = function(agent) agent.facts.tired = false end }
wits.goal "rest" { wants = { rested = true }, $cooldown }
wits.barks "talk" { $bark { on = "other", say = "x" } }
wits.tactic "wait" { priority = 0, roles = { { name = "any" } }, stages = { { name = "only", lasts = 1 } } }
wits.character "c" {
  $goals $tactics actions = { "nap" }, barks = { "talk" },
  senses = { capacity = $capacity,
    awareness = { after_evidence = "idle", levels = { { name = "idle", decay = 0 }, $level } } },
  on = {
    scare = function(agent) agent:raise_alarm(0.6) end,
    soothe = function(agent) agent:calm_down(0.3) end,
    note = function(agent, values) agent.squad.vars.note = values.n end,
    recall = function(agent) agent.vars.note = agent.squad.vars.note end,
  },
}
wits.director "d" {
  start = "build", phases = { build = { lasts = 2, next = "$next" }, $phase }, populations = { $population },
}
]]

local function script(choices)
  return (template:gsub("%$(%a+)", function(name)
    if name == "next" then return parts.phase[choices.phase or 1]:match "%a+" end
    return parts[name][choices[name] or 1]
  end))
end

local function open(choices, game)
  game = game or {}
  game.text = script(choices)
  game.ai = t.new { read_scripts = function() return { ["main.lua"] = game.text } end }
  return game
end

local function reload(game, choices)
  game.text = script(choices)
  assert(game.ai:reload())
end

-- Gives two agents and the director some of every kind of state that is kept by name.
local function start(seed)
  local game = open {}
  local ai = game.ai
  math.randomseed(seed)
  game.agents = { ai:add_agent { character = "c", team = "red" }, ai:add_agent { character = "c", team = "red" } }
  assert(ai:set_player(ai:add_entity { position = { 900, 0, 0 } }, true))
  assert(ai:set_route { { 900, 0, 0 }, { 999, 0, 0 } } and ai:set_director "d" and ai:set_difficulty "brutal")
  t.play(ai, 3)
  for _, agent in ipairs(game.agents) do
    assert(ai:set_fact(agent, "gold", math.random(0, 1000)) and ai:set_fact(agent, "key", math.random(2) == 1))
    assert(ai:set_fact(agent, "mood", ({ "calm", "sad", "glad" })[math.random(3)]))
    assert(ai:set_fact(agent, "friend", game.agents[math.random(2)]))
    for i = 1, math.random(30) do assert(ai:remember(agent, { type = "clue", kind = "k" .. i })) end
    assert(ai:signal(agent, "scare") and ai:signal(agent, "note", { n = seed }) and ai:say(agent, "greet"))
  end
  t.play(ai, 1)
  -- The level stays, though the alarm is below where it starts.
  for _, agent in ipairs(game.agents) do assert(ai:signal(agent, "soothe")) end
  t.play(ai, 4)
  return game
end

-- What can be seen of that state, now and as its cooldowns and clocks run out.
local function observe(game)
  local ai, seen = game.ai, {}
  t.play(ai, 0.5)
  for i, agent in ipairs(game.agents) do
    local clues, described = {}, ai:describe(agent)
    for _, memory in ipairs(described.memories) do
      if memory.type == "clue" then clues[memory.kind] = memory.confidence end
    end
    seen[i] = { clues = clues, awareness = described.awareness }
    for _, fact in ipairs { "gold", "key", "mood", "friend" } do seen[i][fact] = ai:fact(agent, fact) end
    assert(ai:set_fact(agent, "tired", true) and ai:signal(agent, "recall"))
  end
  seen.together = ai:squad_of(game.agents[1]) == ai:squad_of(game.agents[2])
  seen.phase = ai:describe_director().phase
  seen.events = {}
  for second = 1, 36 do
    assert(ai:say(game.agents[1], "greet"))
    t.play(ai, 1, function(event)
      if event.type == "bark" or event.type == "phase" or event.type == "action_start" then
        seen.events[("%d %s %s %s"):format(second, event.type, event.agent, event.text or event.name)] = true
      end
    end)
  end
  seen.note = ai:var(game.agents[2], "note")
  return seen
end

local function move_to_new_runtime(game, choices)
  local old <close> = game.ai
  open(choices, game)
  assert(game.ai:load(old:save()))
end

t.test("broken reloads and then a good one leave all as if there had been only good ones", function()
  for seed = 1, 60 do
    local steady, disturbed = start(seed), start(seed)
    for _ = 1, math.random(3) do
      local choices = {}
      for _, name in ipairs(names) do choices[name] = math.random(3) == 1 and math.random(#parts[name]) or 1 end
      if math.random(3) == 1 then move_to_new_runtime(disturbed, choices) else reload(disturbed, choices) end
      reload(steady, {})
      t.play(disturbed.ai, 0.6)
      t.play(steady.ai, 0.6)
    end
    reload(disturbed, {})
    reload(steady, {})
    local expected = observe(steady)
    t.same({ expected.note, expected.together }, { seed, true })
    t.same({ expected.phase, expected[1].awareness }, { "peak", "uneasy" })
    t.same({ seed, observe(disturbed) }, { seed, expected })
    steady.ai:close()
    disturbed.ai:close()
  end
end)

t.test("a population keeps its clock and its rolls while it is missing", function()
  local steady, game = start(1), start(1)
  reload(game, { population = 2 })
  move_to_new_runtime(game, { population = 2 })
  t.same(game.ai:describe_director().populations, {})
  reload(game, {})
  t.play(game.ai, 1)
  t.play(steady.ai, 1)
  t.same(steady.ai:describe_director().populations.rats.waiting_for, "time")
  t.same(game.ai:describe_director().populations, steady.ai:describe_director().populations)
end)

t.test("what is written or forgotten meanwhile is not restored", function()
  local game = start(2)
  local ai, ada, bob = game.ai, game.agents[1], game.agents[2]
  local clue = ai:remember(ada, { type = "clue", kind = "forgotten" })
  assert(ai:set_fact(ada, "gold", 750) and ai:set_fact(bob, "gold", 750))
  reload(game, { gold = 3, clue = 3 })
  t.play(ai, 1)
  t.same({ ai:fact(ada, "gold"), (ai:fact(bob, "gold")) }, { 1, 1 })
  assert(ai:set_fact(ada, "gold", 1) and ai:forget(ada, clue))
  reload(game, {})
  t.same({ ai:fact(ada, "gold"), (ai:fact(bob, "gold")) }, { 1, 750 })
  local kinds = {}
  for _, memory in ipairs(ai:describe(ada).memories) do kinds[memory.kind or ""] = true end
  t.same({ kinds.k1, kinds.forgotten }, { true })
end)

t.test("a load under a smaller capacity reports the memories that do not fit", function()
  local game = open {}
  local agent = game.ai:add_agent { character = "c" }
  for i = 1, 25 do assert(game.ai:remember(agent, { type = "clue", kind = "k" .. i })) end
  move_to_new_runtime(game, { capacity = 3 })
  local dropped = game.ai:load_report().dropped
  t.same({ #dropped, dropped[1].kind, dropped[1].name, dropped[1].count }, { 1, "memory", "clue", 15 })
  t.contains(dropped[1].text, "capacity")
end)

t.test("past the limit the oldest parked values go, with a warning", function()
  local count = 1025
  local ai <close> = t.new { read_scripts = function()
    return { ["main.lua"] = ([[local wits = require "wits" wits.character "c" {}
      for i = 1, %d do wits.facts { ["f" .. i] = false } end]]):format(count) }
  end }
  local agent = ai:add_agent { character = "c" }
  for i = 1, count do assert(ai:set_fact(agent, "f" .. i, true)) end
  count = 0
  assert(ai:reload())
  t.contains(table.concat(ai:warnings()), "more than 1024 of an agent's facts")
  count = 1025
  assert(ai:reload())
  local kept = 0
  for i = 1, count do kept = kept + (ai:fact(agent, "f" .. i) and 1 or 0) end
  t.same(kept, 1024)
end)

t.run()
