-- Shared facts, and the reservations that plans make on shared counts.
local building = require "building_game"
local host = require "wits.host"
local t = require "support"
local test, same, contains = t.test, t.same, t.contains

local script = [[
wits.facts {
  planks = wits.shared(wits.int(0, 99)),
  night = wits.shared(false, "world"),
  mood = wits.shared(wits.enum { "calm", "cross" }),
  foreman = wits.shared(wits.ref),
  wanted = wits.external(true), ready = false, half = false, built = false, slept = wits.outcome,
}
local function act(name, def)
  def.run = def.run or function(agent) agent:animate(name) end
  wits.action(name)(def)
end
act("prepare", { effects = { ready = true } })
act("build", {
  requires = { ready = true, planks = wits.at_least(4) }, effects = { planks = wits.add(-4), built = true },
  run = {
    function(agent) agent:animate("build") end,
    function(agent) agent:emit("withdrawal", { had = agent.facts.planks }) end,
  },
})
act("saw", { cost = 5, requires = { planks = wits.at_most(95) }, effects = { planks = wits.add(4) } })
act("frame", { requires = { planks = wits.at_least(5) }, effects = { planks = wits.add(-5), half = true } })
act("salvage", { requires = { half = true, ready = false }, effects = { planks = wits.add(3), ready = true } })
act("sleep", { requires = { night = true }, effects = { slept = true } })
wits.goal "house" { wants = { built = true }, priority = function(agent) return agent.facts.wanted and 1 or 0 end }
wits.goal "stock" { wants = { planks = wits.at_least(8) } }
wits.goal "rest" { wants = { slept = true } }
wits.character "builder" { goals = "house", actions = { "prepare", "build" },
  on = { set = function(agent, values) agent.facts[values.name] = values.value end } }
wits.character "carpenter" { extends = "builder", actions = "saw" }
wits.character "framer" { goals = "house", actions = { "frame", "salvage", "build" } }
wits.character "sawyer" { goals = "stock", actions = "saw" }
wits.character "sleeper" { goals = "rest", actions = "sleep", think_every = 1000 }
wits.character "patient" { extends = "builder", think_every = 1000 }
wits.character "idler" {}
]]

-- The red team has the planks, and a builder of each name arrives a tick after the one before.
local function start(planks, ...)
  local game = building.new(script)
  assert(game.ai:set_shared_fact("red", "planks", planks))
  local ids = {}
  for index, name in ipairs { ... } do
    ids[index] = game:add(name, "patient", "red")
    game:play(0.1)
  end
  return game, table.unpack(ids)
end

local function reserved(game, agent)
  local words = {}
  for index, held in ipairs(game.ai:describe(agent).shared.planks.reservations) do
    words[index] = game.names[held.agent] .. " " .. held.amount
  end
  return table.concat(words, ", ")
end

local function builders(game) return game:who { type = "action_stop", name = "build", reason = "done" } end

test("a team has one value, and the world has one", function()
  local game = building.new(script)
  local ai = game.ai
  local ann, bo, cy = game:add("Ann", "builder", "red"), game:add("Bo", "idler", "red"), game:add("Cy", "idler", "blue")
  local di, ed = game:add("Di", "idler"), game:add("Ed", "idler")
  assert(ai:set_fact(bo, "planks", 3) and ai:set_fact(cy, "night", true) and ai:set_fact(di, "planks", 200))
  assert(ai:signal(ann, "set", { name = "mood", value = "cross" }) and ai:set_fact(ann, "foreman", cy))
  game:play(0.1)
  same({ ai:fact(ann, "planks"), ai:fact(cy, "planks"), ai:fact(ed, "planks") }, { 3, 0, 99 })
  same({ ai:fact(ann, "night"), ai:fact(ed, "night") }, { true, true })
  same({ ai:fact(bo, "mood"), ai:fact(cy, "mood"), ai:fact(bo, "foreman") }, { "cross", "calm", cy })
  assert(ai:remove(cy))
  same({ ai:shared_fact("red", "foreman"), ai:fact(game:add("Flo", "idler", "red"), "foreman") }, {})
end)

test("the game sets and reads a shared fact without an agent", function()
  local game = building.new(script)
  local ai = game.ai
  assert(ai:set_shared_fact("red", "planks", 7) and ai:set_shared_fact(nil, "planks", 2))
  assert(ai:set_shared_fact(nil, "night", true))
  same({ ai:shared_fact("red", "planks"), ai:shared_fact("new", "planks"), ai:shared_fact(nil, "planks") }, { 7, 0, 2 })
  same(ai:shared_fact("new", "night"), true)
  local ann = game:add("Ann", "idler", "red")
  same({ ai:fact(ann, "planks"), ai:fact(ann, "night") }, { 7, true })
  assert(ai:remove(ann))
  same(ai:shared_fact("red", "planks"), 7)
  t.refused("wits.shared", ai:set_shared_fact("red", "ready", true))
  t.refused("wits.shared", ai:shared_fact("red", "ready"))
  t.refused('did you mean "planks"', ai:set_shared_fact("red", "plank", 1))
  t.refused("a whole number", ai:set_shared_fact("red", "planks", "many"))
end)

test("a change wakes the agents that share it", function()
  local game = building.new(script)
  game:add("Ann", "sleeper", "red")
  game:play(1)
  assert(game.ai:set_shared_fact(nil, "night", true))
  game:play(0.1)
  same(game:who { type = "animate" }, "Ann")
end)

test("a wrong declaration is refused at its line", function()
  for declaration, message in pairs {
    ["wits.facts { a = wits.shared(wits.location) }"] = 'shares "a", but only',
    ["wits.facts { a = wits.shared(wits.outcome) }"] = 'shares "a", but only',
    ["wits.facts { a = wits.shared(function() end) }"] = 'shares "a", but only',
    ["wits.facts { a = wits.shared(wits.need { per_second = 1 }) }"] = 'shares "a", but only',
    ["wits.facts { a = wits.shared(true, 'wrld') }"] = "world",
    ["wits.facts { a = wits.int(0, 9) } wits.goal 'g' { wants = { a = 1 }, save_up = { a = 2 } }"] = "save up only",
    ["wits.facts { a = wits.shared(true) } wits.goal 'g' { wants = {}, save_up = { a = true } }"] = "save up only",
    ["wits.facts { a = wits.shared() }"] = "one or two arguments",
    ["wits.facts { a = wits.shared(true) } wits.facts { a = true }"] = "differently",
    ["wits.facts { a = wits.shared(true) } wits.character 'c' { facts = { a = false } }"] = "it is shared",
  } do
    local function read() return { ["main.lua"] = 'local wits = require "wits"\n' .. declaration } end
    local ai, problem = host.new { scripts = "ai", read_scripts = read }
    t.refused(message, ai, problem)
    contains(problem, "main.lua:2")
  end
end)

test("others plan with the rest, reading gives the real amount, and the refusal names the owner", function()
  local game, ann, bo = start(6, "Ann", "Bo")
  same(game:who { type = "plan" }, "Ann")
  same({ game.ai:fact(ann, "planks"), game.ai:fact(bo, "planks"), game.ai:shared_fact("red", "planks") }, { 6, 6, 6 })
  same({ game.ai:describe(ann).shared.planks.available, game.ai:describe(bo).shared.planks.available }, { 6, 2 })
  contains(game.ai:why(bo), "planks is 6, of which Ann has reserved 4")
  contains(game.ai:why_not(bo, "build").text, "Ann has reserved 4")
  local sleeper = game:add("Cy", "sleeper", "red")
  game:play(0.1)
  assert(not game.ai:why(sleeper):find "reserved")
  game:play(5)
  same({ builders(game), game.ai:fact(bo, "planks"), reserved(game, bo) }, { "Ann", 2, "" })
end)

test("a plan reserves its deepest deficit, and no more as it goes", function()
  local game = start(9)
  local ann = game:add("Ann", "framer", "red")
  local seen = {}
  for index = 1, 4 do
    game:play(index == 1 and 0.5 or 1)
    seen[index] = reserved(game, ann)
  end
  same(seen, { "Ann 6", "Ann 1", "Ann 4", "" }) -- the steps add -5, 3 and -4
end)

test("nobody counts on another's additions, or takes what a plan has made for itself", function()
  local game, bo = start(0, "Bo")
  game:add("Ann", "carpenter", "red")
  game:play(0.5)
  same({ game:who { type = "plan" }, reserved(game, bo) }, { "Ann", "" })
  game:play(5)
  same({ builders(game), game:who { type = "plan", agent = bo } }, { "Ann", "" })
end)

test("an addition wakes an agent that had too little", function()
  local game = start(0, "Bo")
  game:add("Ann", "sawyer", "red")
  game:play(3.5)
  same(builders(game), "Bo")
end)

test("a reservation does not make a full store look as if it had room", function()
  local game = start(99, "Ann")
  game:edit("planks = wits.at_least(8)", "half = true")
  game:reload("planks = wits.add(4) }", "planks = wits.add(4), half = true }")
  local bo = game:add("Bo", "sawyer", "red")
  game:play(0.5)
  contains(game.ai:why(bo), "too high until others withdraw")
  game:play(4)
  same({ game:who { type = "plan", agent = bo }, game.ai:fact(bo, "planks") }, { "Bo", 99 })
end)

test("the owner plans again with its own reservation, and keeps its age", function()
  local game, ann = start(8, "Ann", "Bo")
  assert(game.ai:set_fact(ann, "half", true))
  game:play(0.2)
  same({ reserved(game, ann), game:who { type = "action_stop" } }, { "Ann 4, Bo 4", "" })
end)

for ending, bring_about in pairs {
  ["a step fails"] = function(game, ann) game:fail_command(ann) end,
  ["the goal stops mattering"] = function(game, ann) game.ai:set_fact(ann, "wanted", false) end,
  ["the goal is met another way"] = function(game, ann) game.ai:set_fact(ann, "built", true) end,
  ["the agent is removed"] = function(game, ann) game.ai:remove(ann) end,
  ["the agent is suspended"] = function(game, ann) game.ai:suspend(ann, true) end,
  ["the agent changes character"] = function(game, ann) game.ai:set_character(ann, "idler") end,
  ["the agent changes team"] = function(game, ann) game.ai:set_team(ann, "blue") end,
} do
  test("the refused agent is woken when " .. ending, function()
    local game, ann, bo = start(4, "Ann", "Bo")
    bring_about(game, ann)
    game:play(0.2)
    same(reserved(game, bo), "Bo 4")
    game:play(5)
    same(builders(game), "Bo")
  end)
end

test("when the count falls, the newest plans again", function()
  for _, seconds in ipairs { 0.2, 1.5 } do -- while they prepare, and while they build
    local game, ann, _, cy = start(12, "Ann", "Bo", "Cy")
    game:play(seconds)
    assert(game.ai:set_fact(ann, "planks", 11))
    game:play(0.1)
    same({ reserved(game, ann), game:who { type = "goal_stop", reason = "no_plan" } }, { "Ann 4, Bo 4", "Cy" })
    contains(game.ai:why(cy), "planks is 11, of which Ann has reserved 4, Bo has reserved 4")
    game:play(5)
    same({ builders(game), game.ai:fact(ann, "planks") }, { "Ann Bo", 3 })
  end
end)

test("scarce stock goes round", function()
  local game, ids = building.new(script), {}
  for index, name in ipairs { "A", "B", "C", "D" } do ids[index] = game:add(name, "builder", "red") end
  for round = 1, 8 do
    assert(game.ai:set_shared_fact("red", "planks", 4))
    game:play(3)
    for _, id in ipairs(ids) do assert(game.ai:set_fact(id, "built", false)) end
    game:play(0.1)
    if round == 6 then game:save_and_load() end
  end
  same(builders(game), "A B C D A B C D")
end)

test("stock goes round when the step that adds to it also takes from another count", function()
  local game = building.new(script)
  game:edit("foreman =", "logs = wits.shared(wits.int(0, 9, 9)), foreman =")
  game:edit("planks = wits.at_least(8)", "logs = wits.at_most(3)")
  game:reload("planks = wits.add(4) }", "planks = wits.add(4), logs = wits.add(-1) }")
  game.seconds = { saw = 4 }
  game:add("Sawyer", "sawyer", "red")
  for _, name in ipairs { "A", "B", "C" } do game:add(name, "builder", "red") end
  function game.on_event(event)
    if event.type == "goal_stop" and event.reason == "done" then game.ai:set_fact(event.agent, "built", false) end
  end
  game:play(30)
  same(builders(game), "A B C A B C")
end)

local shipwright = [[
wits.facts { nails = wits.shared(wits.int(0, 99)) }
act("launch", {
  requires = { planks = wits.at_least(10), nails = wits.at_least(2) },
  effects = { planks = wits.add(-10), nails = wits.add(-2), built = true },
})
wits.goal "boat" { extends = "house", save_up = { planks = 10, nails = 2 } }
wits.character "hoarder" { goals = "hoard", actions = { "prepare", "frame", "salvage", "build" } }
wits.goal "hoard" { extends = "house", save_up = { planks = 6 } }
wits.character "shipwright" { goals = "boat", actions = "launch" }
]]

local function shipyard(planks, nails, ...)
  local game = building.new(script .. shipwright)
  assert(game.ai:set_shared_fact("red", "planks", planks) and game.ai:set_shared_fact("red", "nails", nails))
  local ids = {}
  for index, name in ipairs { ... } do ids[index] = game:add(name, "shipwright", "red") end
  game:play(0.5)
  return game, table.unpack(ids)
end

local function deliver(game, name, amount)
  assert(game.ai:set_shared_fact("red", name, game.ai:shared_fact("red", name) + amount))
  game:play(3)
end

test("an agent that needs more than the others gets its turn only if it saves up", function()
  for save_up, expected in pairs { [""] = "A B A B A B A B", ["save_up = { planks = 10 }"] = "A B Ship A B A" } do
    local game = shipyard(0, 2)
    game:reload("save_up = { planks = 10, nails = 2 }", save_up)
    game:add("A", "builder", "red")
    game:add("B", "builder", "red")
    game:add("Ship", "shipwright", "red")
    local served = {}
    function game.on_event(event)
      if event.type ~= "goal_stop" or event.reason ~= "done" then return end
      served[#served + 1] = game.names[event.agent]
      if event.name == "house" then game.ai:set_fact(event.agent, "built", false) end
    end
    for round = 1, 8 do
      deliver(game, "planks", 4)
      if round == 3 then game:save_and_load() end
      if round == 4 then game:reload() end
      game:play(0.2)
    end
    same(table.concat(served, " "), expected)
  end
end)

test("a saver that had to give up is still first in line", function()
  local game, ann = shipyard(0, 2, "Ann")
  local bo = game:add("Bo", "builder", "red")
  assert(game.ai:set_fact(ann, "wanted", false))
  deliver(game, "planks", 4)
  assert(game.ai:set_fact(bo, "built", false) and game.ai:set_fact(ann, "wanted", true))
  deliver(game, "planks", 2)
  for _, wanted in ipairs { false, true } do
    assert(game.ai:set_fact(ann, "wanted", wanted))
    assert(game.ai:set_shared_fact("red", "planks", 0))
    game:play(0.5)
  end
  deliver(game, "planks", 4)
  same({ builders(game), reserved(game, ann) }, { "Bo", "Ann 4" })
end)

test("two savers never each hold what the other lacks", function()
  local game = shipyard(0, 0, "Ann", "Bo")
  for _, delivery in ipairs { { "planks", 5 }, { "nails", 2 }, { "planks", 5 } } do
    deliver(game, table.unpack(delivery))
  end
  same(game:who { type = "action_stop", name = "launch", reason = "done" }, "Ann")
end)

for ending, bring_about in pairs {
  ["the goal stops mattering"] = function(game, ann) game.ai:set_fact(ann, "wanted", false) end,
  ["the goal is met another way"] = function(game, ann) game.ai:set_fact(ann, "built", true) end,
  ["the agent is removed"] = function(game, ann) game.ai:remove(ann) end,
  ["the agent is suspended"] = function(game, ann) game.ai:suspend(ann, true) end,
  ["the agent changes character"] = function(game, ann) game.ai:set_character(ann, "idler") end,
  ["the agent changes team"] = function(game, ann) game.ai:set_team(ann, "blue") end,
  ["a reload removes save_up"] = function(game) game:reload("save_up = { planks = 10, nails = 2 }", "") end,
} do
  test("savings are released when " .. ending, function()
    local game, ann = shipyard(6, 0, "Ann")
    local bo = game:add("Bo", "builder", "red")
    game:play(1)
    contains(game.ai:why(bo), "planks is 6, of which Ann has reserved 6")
    bring_about(game, ann)
    game:play(0.3)
    same(reserved(game, bo), "Bo 4")
  end)
end

test("a search that outlasts its tick cannot take what another has reserved since", function()
  local game = building.new(script, { expansions_per_tick = 1 })
  assert(game.ai:set_shared_fact("red", "planks", 8))
  for index = 1, 5 do game:add("B" .. index, "builder", "red") end
  game:play(20)
  same(#game:events { type = "plan" }, 2)
  same(#game:events { type = "action_stop", name = "build", reason = "done" }, 2)
end)

test("an agent that changes team takes its new team's values, and reserves there", function()
  local game, ann = start(4, "Ann")
  assert(game.ai:set_shared_fact("blue", "planks", 9) and game.ai:set_team(ann, "blue"))
  same({ game.ai:fact(ann, "planks"), reserved(game, ann) }, { 9, "Ann 4" })
  game:play(3)
  same({ game.ai:shared_fact("red", "planks"), game.ai:shared_fact("blue", "planks") }, { 4, 5 })
end)

for name, change in pairs {
  reload = function(game, ...) game:reload(...) end,
  load = function(game, ...)
    local bytes = assert(game.ai:save())
    local fresh = building.new(game.script)
    if ... then
      fresh:edit(...)
      fresh:reload()
    end
    assert(fresh.ai:load(bytes))
    game.ai, game.script = fresh.ai, fresh.script
  end,
} do
  local declared = "planks = wits.shared(wits.int(0, 99))"

  test("a " .. name .. " keeps the values and the reservations, by name", function()
    local game, bo = start(0, "Bo")
    assert(game.ai:set_fact(bo, "wanted", false) and game.ai:set_fact(bo, "planks", 5))
    assert(game.ai:set_shared_fact("blue", "mood", "cross"))
    game:add("Ann", "builder", "red")
    game:play(0.1)
    assert(game.ai:set_fact(bo, "wanted", true))
    change(game, '{ "calm", "cross" }),', '{ "cross", "calm" }), aaa = wits.shared(true),')
    game:play(0.3)
    same(reserved(game, bo), "Ann 4")
    same({ game.ai:shared_fact("blue", "mood"), game.ai:fact(bo, "aaa") }, { "cross", true })
    game:play(5)
    same(builders(game), "Ann")
  end)

  test("a " .. name .. " can stop sharing a fact, and share it again", function()
    local game, ann, bo = start(3, "Ann", "Bo")
    change(game, declared, "planks = wits.int(0, 99)")
    assert(game.ai:set_fact(ann, "planks", 2))
    same(game.ai:fact(bo, "planks"), 3)
    change(game, "planks = wits.int(0, 99)", "planks = wits.shared(wits.int(0, 99), 'world')")
    same({ game.ai:fact(bo, "planks"), game.ai:fact(game:add("Cy", "idler", "blue"), "planks") }, { 2, 2 })
    change(game, "99), 'world')", "99))")
    same({ game.ai:shared_fact("red", "planks"), game.ai:shared_fact("blue", "planks") }, { 2, 2 })
  end)

  test("a " .. name .. " that shares a count stops the withdrawals that it cannot cover", function()
    local game = building.new((script:gsub("wits.shared%((wits.int%(0, 99%))%)", "%1")))
    for _, each in ipairs { "Ann", "Bo" } do assert(game.ai:set_fact(game:add(each, "builder", "red"), "planks", 5)) end
    game:play(1.5)
    change(game, "planks = wits.int(0, 99)", declared)
    game:play(3)
    same({ builders(game), game.ai:shared_fact("red", "planks") }, { "Ann", 1 })
  end)

  test("a " .. name .. " of a half-written declaration loses nothing", function()
    local game = start(50)
    local spare = "foreman = wits.shared(wits.ref),"
    change(game, spare, "gold = wits.shared(wits.int(0, 99)),")
    assert(game.ai:set_shared_fact("red", "gold", 50))
    local ann = game:add("Ann", "idler", "red")
    change(game, "gold = wits.shared(wits.int(0, 99)),", "gold = wits.shared(wits.int(0, 9)),")
    same(game.ai:fact(ann, "gold"), 9)
    change(game, "gold = wits.shared(wits.int(0, 9)),", spare)
    change(game, spare, "gold = wits.shared(wits.int(0, 99)),")
    same(game.ai:fact(ann, "gold"), 50)
  end)
end

-- The game counts the planks itself, from the events alone.
local function play_at_random(seed, loads)
  math.randomseed(seed)
  local game = building.new(script .. shipwright, { expansions_per_tick = seed % 3 == 0 and 6 or nil })
  local ai, recorder = game.ai, not loads and assert(game.ai:record())
  local stock, teams, agents, withdrawals = { red = 0, blue = 0 }, {}, {}, 0
  local changes = { build = -4, saw = 4, frame = -5, salvage = 3 }
  local function any(list) return list[math.random(#list)] end
  local function add(index)
    local team = any { "red", "red", "blue" }
    agents[index] = game:add("A" .. index, any { "builder", "hoarder", "carpenter", "framer", "sawyer" }, team)
    teams[agents[index]] = team
  end
  function game.on_event(event)
    if event.type ~= "action_stop" or event.reason ~= "done" or not changes[event.name] then return end
    local team = teams[event.agent]
    stock[team] = math.min(99, stock[team] + changes[event.name])
    assert(stock[team] >= 0, ("seed %d: a withdrawal failed at %.1f s"):format(seed, event.time))
    withdrawals = withdrawals + (changes[event.name] < 0 and 1 or 0)
  end
  for index = 1, 16 do add(index) end
  for _ = 1, 600 do
    local index, roll = math.random(#agents), math.random(40)
    local agent, team = agents[index], any { "red", "blue" }
    if roll <= 12 then
      for _, fact in ipairs { "built", "half", "ready" } do ai:set_fact(agent, fact, false) end
    elseif roll <= 14 then ai:set_fact(agent, "wanted", math.random(4) > 1)
    elseif roll <= 16 then game:fail_command(agent)
    elseif roll <= 19 then
      stock[team] = math.max(0, math.min(99, stock[team] + math.random(-6, 8)))
      ai:set_shared_fact(team, "planks", stock[team])
    elseif roll == 20 then
      ai:remove(agent)
      add(index)
    elseif roll == 21 then ai:suspend(agent, math.random(4) == 1)
    elseif roll == 22 then
      teams[agent] = team
      ai:set_team(agent, team)
    elseif roll == 23 then game:reload()
    elseif roll == 24 then ai:pause(agent, math.random(4) == 1)
    elseif roll <= 27 and loads then game:save_and_load() end
    game:play(0.1)
    local shared, sum = ai:describe(agents[index]).shared.planks, 0
    for _, held in ipairs(shared.reservations) do sum = sum + held.amount end
    same(ai:fact(agents[index], "planks"), stock[teams[agents[index]]])
    assert(sum <= stock[teams[agents[index]]])
  end
  assert(withdrawals > 20, withdrawals)
  for _, agent in ipairs(agents) do ai:set_character(agent, "idler") end
  for _, agent in ipairs(agents) do same(reserved(game, agent), "") end
  return game:trace(), recorder and assert(ai:recorder_bytes(recorder))
end

test("no withdrawal fails in a random game, which loads and replays alike", function()
  for seed = 1, tonumber(os.getenv "WITS_ROUNDS" or 1) * 9 do
    local trace, recording = play_at_random(seed, false)
    assert(trace == play_at_random(seed, true), "a load changed the game of seed " .. seed)
    building.replay(recording)
  end
end)

t.run()
