-- The capacity of places, claims that last for a step, and queues.
local building = require "building_game"
local host = require "wits.host"
local t = require "support"
local test, same, contains = t.test, t.same, t.contains

local script = [[
wits.facts { at = wits.location, wanted = wits.external(true), logs = true, made = false, sat = false }
wits.place_kind "bench" { capacity = 1 }
wits.place_kind "mill" { capacity = 2 }
wits.action "go_to" {
  effects = { at = wits.arg },
  distance_cost = 0.1,
  run = function(agent, place) agent:move_to(place) end,
}
local function at(name, kind, def)
  def.choose = function(agent) return agent:places(kind) end
  def.requires = def.requires or {}
  def.requires.at = wits.arg
  def.run = function(agent) agent:animate(name) end
  wits.action(name)(def)
end
at("work", "bench", { claim = "step", cost = 3, timeout = 1.5, requires = { logs = true }, effects = { made = true } })
at("saw", "mill", { claim = "step", cost = 3, effects = { logs = true } })
at("sit", "bench", { claim = true, effects = { sat = true } })
at("finish", "bench", { claim = true, requires = { logs = true }, effects = { made = true } })
at("sand", "bench", { claim = "step", effects = { logs = true } })
at("pack", "crate", { claim = true, requires = { logs = true }, effects = { made = true } })
at("unpack", "crate", { claim = "step", effects = { logs = true } })
wits.goal "make" { wants = { made = true }, priority = function(agent) return agent.facts.wanted and 1 or 0 end }
wits.goal "rest" { wants = { sat = true } }
wits.character "worker" { goals = "make", actions = { "go_to", "work", "saw" } }
wits.character "patient" { extends = "worker", think_every = 1000 }
wits.character "stayer" { goals = "make", actions = "work" }
wits.character "sitter" { goals = "rest", actions = { "go_to", "sit" } }
wits.character "left" { goals = "make", actions = { "go_to", "sand", "pack" }, facts = { logs = false } }
wits.character "right" { goals = "make", actions = { "go_to", "unpack", "finish" }, facts = { logs = false } }
wits.character "idler" {}
]]

-- One bench, and a worker at each distance from it.
local function start(capacity, distances, character)
  local game = building.new((script:gsub("capacity = 1", "capacity = " .. capacity)))
  local ids = { bench = game:place("bench", "bench", 0) }
  for index, x in ipairs(distances) do
    local name = string.char(64 + index)
    ids[name] = game:add(name, character or "patient", "red", x)
  end
  return game, ids
end

local function workers(game) return game:who { type = "action_start", name = "work" } end

test("agents walk to a full place and take it in order of arrival, however long they wait", function()
  local game, ids = start(1, { 4, 3, 0, 2, 3.5 })
  game:play(1)
  same(workers(game), "C")
  contains(game.ai:why(ids.B), "B is waiting for its turn at bench to work: it is number 2 in the queue, and the place "
    .. "is claimed by C")
  same(game.ai:describe(ids.B).queue, { place = ids.bench, position = 2 })
  game:play(5)
  same(game:who { type = "action_stop", name = "work", reason = "done" }, "C D B E A")
  same(game:events { type = "action_stop", reason = "failed" }, {})
end)

test("a place serves as many at once as its capacity", function()
  local game = start(2, { 0, 0, 0, 0, 0 })
  game:play(0.5)
  same({ workers(game), game.ai:statistics().claims }, { "A B", 2 })
  game:play(1)
  same(workers(game), "A B C D")
end)

test("the claim is held only while the step runs", function()
  local game, ids = start(1, { 10 })
  local holders = {}
  for index, seconds in ipairs { 1, 1.6, 1 } do
    game:play(seconds)
    holders[index] = game.ai:describe(ids.bench).claimant or "nobody"
  end
  same(holders, { "nobody", ids.A, "nobody" })
end)

test("each agent ahead adds the action's cost", function()
  for capacity, expected in ipairs { { 3, 6, 9, 12 }, { 3, 3, 6, 9 } } do
    local game, costs = start(capacity, { 0, 0, 0, 0 }), {}
    game:play(0.1)
    for index, plan in ipairs(game:events { type = "plan" }) do costs[index] = math.tointeger(plan.values.cost) end
    same(costs, expected)
  end
end)

test("a long queue sends agents to a place farther off", function()
  local game, ids = start(1, { 0, 0, 0 })
  local far = game:place("far", "bench", 30)
  game:play(10)
  same({ game:who { type = "action_start", name = "work", arg = ids.bench },
    game:who { type = "action_start", name = "work", arg = far } }, { "A B", "C" })
end)

test("an agent on its way turns to another place only for a much shorter queue", function()
  for rivals, expected in ipairs { "bench", "bench", "other" } do
    local game, ids = start(1, { 20 }, "worker")
    game:reload("timeout = 1.5", "timeout = 99")
    game.seconds.work = 50
    game:place("other", "bench", 0, 10)
    game:play(0.5)
    for index = 1, rivals do game:add("Rival" .. index, "stayer", "red", 0) end
    game:play(0.5)
    assert(game.ai:set_fact(ids.A, "sat", true)) -- any change makes it plan again
    game:play(0.5)
    local walks = game:events { type = "action_start", name = "go_to", agent = ids.A }
    same(game.names[walks[#walks].arg], expected)
  end
end)

test("an agent leaves a queue for a place that has become free", function()
  local game = start(1, { 0, 0 }, "worker")
  game:reload("timeout = 1.5", "timeout = 99")
  game.seconds.work = 50
  game:play(1)
  game:place("other", "bench", 5)
  game:play(4)
  same(workers(game), "A B")
end)

test("a true claim takes one slot from when the plan is adopted, and keeps it while the agent stays", function()
  local game, ids = start(2, { 5, 5, 5 }, "sitter")
  game:play(0.1)
  same(game:who { type = "plan" }, "A B")
  contains(game.ai:why(ids.C), "that is claimed by A and B")
  game:add("D", "patient", "red")
  game:play(5)
  same({ workers(game), game.ai:statistics().claims }, { "", 2 })
  assert(game.ai:set_pose(ids.A, { 9, 9, 0 }))
  game:play(0.5)
  same({ workers(game), game:who { type = "plan", agent = ids.C } }, { "D", "" })
end)

for ending, bring_about in pairs {
  ["stops wanting it"] = function(game, id) game.ai:set_fact(id, "wanted", false) end,
  ["is removed"] = function(game, id) game.ai:remove(id) end,
  ["is suspended"] = function(game, id) game.ai:suspend(id, true) end,
  ["changes character"] = function(game, id) game.ai:set_character(id, "idler") end,
} do
  test("the queue moves on when an agent " .. ending, function()
    local game, ids = start(1, { 0, 0, 0, 0 })
    game:play(0.2)
    bring_about(game, ids.B)
    bring_about(game, ids.A)
    game:play(0.2)
    same(workers(game), "A C")
  end)
end

test("a paused agent lets others past, and then has its position back", function()
  local game, ids = start(1, { 0, 0, 0, 0 })
  game:play(0.2)
  assert(game.ai:pause(ids.B, true))
  game:play(1.3)
  game:save_and_load()
  assert(game.ai:pause(ids.B, false))
  game:play(3)
  same(workers(game), "A C B D")
end)

test("agents queue in a turn-based game", function()
  local game = building.new(script, { turn_based = true })
  game:place("bench", "bench", 0)
  local ids = { game:add("A", "worker", "red"), game:add("B", "worker", "red"), game:add("C", "worker", "red") }
  for round = 1, 4 do
    for index = 1, 3 do assert(game.ai:think(ids[round == 1 and index or 4 - index])) end
    game:play(1.2)
  end
  for _ = 1, 2 do
    for _, id in ipairs(ids) do assert(game.ai:think(id)) end
    game:play(1.2)
  end
  same(workers(game), "A B C")
end)

test("a reload and a load keep the order, and a new capacity applies at once", function()
  local game = start(1, { 4, 3, 2, 0 })
  game:reload("timeout = 1.5", "timeout = 99")
  game.seconds.work = 50
  game:play(2)
  game:save_and_load()
  game:reload("capacity = 1", "capacity = 3")
  game:play(0.3)
  same(workers(game):find "A", nil)
  same(game.ai:statistics().claims, 3)
  game:reload("capacity = 3", "capacity = 1")
  game:save_and_load()
  game:play(49)
  same({ game.ai:statistics().claims, workers(game):find "A" }, { 2 })
  game:play(2)
  contains(workers(game), "A")
end)

test("of two agents that each hold what the other waits for, one gives way", function()
  local game = start(1, {})
  game:place("crate", "crate", 5)
  game:add("A", "left", "red", 9)
  game:add("B", "right", "red", -9)
  game:play(8)
  same(#game:events { type = "goal_stop", reason = "done" }, 1)
end)

test("a wrong capacity or claim is refused at its line", function()
  for declaration, message in pairs {
    ["wits.place_kind 'a' { capacity = 0 }"] = "capacity",
    ["wits.place_kind 'a' { capacity = 1025 }"] = "1024",
    ["wits.place_kind 'a' { capacity = 1.5 }"] = "capacity",
    ["wits.action 'a' { claim = 'plan', choose = function() end }"] = 'true, false or "step"',
    ["wits.action 'a' { claim = 'step' }"] = "no argument to claim",
  } do
    local function read() return { ["main.lua"] = 'local wits = require "wits"\n' .. declaration } end
    local ai, problem = host.new { scripts = "ai", read_scripts = read }
    t.refused(message, ai, problem)
    contains(problem, "main.lua:2")
  end
end)

-- The game counts who uses each place itself, from the events alone.
local function play_at_random(seed, loads)
  math.randomseed(seed)
  local game = building.new(script, { expansions_per_tick = seed % 3 == 0 and 20 or nil })
  local ai, recorder = game.ai, not loads and assert(game.ai:record())
  local room, places, agents = {}, {}, {}
  local function add_place(index)
    places[index] = game:place("P" .. index, index == 1 and "mill" or "bench", math.random(12), math.random(12))
    room[places[index]] = index == 1 and 2 or 1
  end
  local function add(index)
    agents[index] = game:add("A" .. index, "worker", "red", math.random(12), math.random(12))
  end
  function game.on_event(event)
    local change = ({ action_start = -1, action_stop = 1 })[event.type]
    if not change or event.name == "go_to" then return end
    room[event.arg] = room[event.arg] + change
    assert(room[event.arg] >= 0, ("seed %d: a place is over its capacity at %.1f s"):format(seed, event.time))
  end
  for index = 1, 3 do add_place(index) end
  for index = 1, 14 do add(index) end
  local waits = 0
  for _ = 1, 500 do
    local index, roll = math.random(#agents), math.random(50)
    local agent = agents[index]
    if roll <= 10 then
      ai:set_fact(agent, "made", false)
      ai:set_fact(agent, "logs", roll > 4)
    elseif roll <= 12 then ai:set_fact(agent, "wanted", math.random(4) > 1)
    elseif roll == 13 then game:fail_command(agent)
    elseif roll == 14 then
      ai:remove(agent)
      add(index)
    elseif roll == 15 and index <= 3 then
      ai:remove(places[index])
      add_place(index)
    elseif roll == 16 then ai:suspend(agent, math.random(4) == 1)
    elseif roll == 17 then game:reload()
    elseif roll == 18 then ai:pause(agent, math.random(3) == 1)
    elseif roll <= 22 and loads then game:save_and_load() end
    game:play(0.1)
    waits = waits + (ai:describe(agents[index]).queue and 1 or 0)
  end
  assert(waits > 0, "nobody ever queued")
  for _, agent in ipairs(agents) do
    assert(ai:suspend(agent, false) and ai:pause(agent, false) and ai:set_fact(agent, "wanted", true))
  end
  game:play(40)
  for _, agent in ipairs(agents) do assert(ai:fact(agent, "made"), ("seed %d: %s"):format(seed, ai:why(agent))) end
  same(ai:statistics().claims, 0)
  return game:trace(), recorder and assert(ai:recorder_bytes(recorder))
end

test("a random game never overfills a place or leaves anyone waiting, and loads and replays alike", function()
  for seed = 1, tonumber(os.getenv "WITS_ROUNDS" or 1) * 9 do
    local trace, recording = play_at_random(seed, false)
    assert(trace == play_at_random(seed, true), "a load changed the game of seed " .. seed)
    building.replay(recording)
  end
end)

t.run()
