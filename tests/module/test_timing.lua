-- What depends on the passing of time in an agent: cooldowns, needs, pauses, resumed actions and early signals.
local t = require "support"

-- A game with one agent of the character "c". Its log has a line for each action that starts or stops and for each
-- command, which it leaves open. `upset` is called after every tick.
local function start(script, upset)
  local game = { script = script, log = {}, ticks = 0 }
  local function read_scripts() return { ["main.lua"] = 'local wits = require "wits"\n' .. game.script } end
  game.ai = t.new { read_scripts = read_scripts }
  game.agent = assert(game.ai:add_agent { character = "c", team = "red" })

  local function note(event)
    assert(event.type ~= "error", event.message)
    if event.type == "animate" then game.command = event.command end
    local word = ({ action_start = "start", action_stop = event.reason, animate = "play", custom = "emit" })[event.type]
    if event.type == "cancel" then word = "cancel" end
    if word and event.agent == game.agent then
      game.log[#game.log + 1] = ("%.2f %s"):format(game.ticks / 100, word) .. (event.name and " " .. event.name or "")
    end
  end

  -- Returns what was logged meanwhile.
  function game.play(seconds)
    game.log = {}
    for _ = 1, math.floor(seconds * 100 + 0.5) do
      game.ticks = game.ticks + 1
      assert(game.ai:tick(0.01))
      for event in game.ai:events() do note(event) end
      if upset then upset(game) end
    end
    return table.concat(game.log, ", ")
  end

  function game.edit(from, to)
    local count
    game.script, count = game.script:gsub(from, to)
    assert(count == 1 and game.ai:reload())
  end

  function game.set(name, value) assert(game.ai:set_fact(game.agent, name, value)) end
  function game.get(name) return game.ai:fact(game.agent, name) end
  return game
end

-- Runs the test plainly, and again with a save and a load after every tick.
local function test(name, body)
  t.test(name, function() body(start) end)
  t.test(name .. ", through saves", function()
    body(function(script) return start(script, function(game) assert(game.ai:load(assert(game.ai:save()))) end) end)
  end)
end

-- Cooldowns. Scheduled thinks are rare, so only a wake can be on time.

local boss = [[
wits.tuning { rest = 3 }
wits.facts { hit = wits.outcome, hits = wits.int(0, 9), fighting = true }
wits.action "slam" { cooldown = 3, effects = { hit = true }, run = function(agent) agent:wait(1) end }
wits.action "jab" { cost = 5, effects = { hit = true }, run = function(agent) agent:wait(1) end }
wits.goal "fight" { wants = { hit = true }, priority = { { input = "facts.fighting" } } }
wits.character "c" { goals = { "fight" }, actions = { "slam" }, think_every = 3600 }
]]

test("a cooldown runs from the end of the action, and wakes the agent", function(new)
  local game = new(boss)
  t.same(game.play(2), "0.01 start slam, 1.01 done slam")
  t.contains(game.ai:why_not(game.agent, "slam").text, "its cooldown has 2.01 s left")
  local described = game.ai:describe(game.agent)
  t.same({ described.goals[1].obstacle.kind, described.cooldowns }, { "cooldown", { slam = 2.01 } })
  t.same(game.play(2.5), "4.01 start slam")
  t.same(game.ai:describe(game.agent).woken_by, "cooldown")
end)

test("a dearer action fills in, and gives way when the cooldown ends", function(new)
  local game = new((boss:gsub('{ "slam" }', '{ "slam", "jab" }'):gsub("cooldown = 3", "cooldown = 1.5")))
  t.same(game.play(3), "0.01 start slam, 1.01 done slam, 1.01 start jab, 2.01 done jab, 2.01 start jab, " ..
    "2.51 interrupted jab, 2.51 start slam")
end)

test("an interrupted action cools down too", function(new)
  local game = new(boss)
  game.play(0.5)
  game.set("fighting", false)
  t.same(game.play(0.5), "0.51 interrupted slam")
  game.set("fighting", true)
  t.same(game.play(3), "3.51 start slam")
end)

test("a cooldown is each agent's own", function(new)
  local game = new(boss)
  game.play(2)
  local other = assert(game.ai:add_agent { character = "c", team = "red" })
  game.play(0.1)
  t.same(game.ai:describe(other).action, "slam")
end)

test("a running cooldown follows tuning and reloads, and outlasts a reload that lacks it", function(new)
  local game = new((boss:gsub("cooldown = 3", 'cooldown = "rest"')))
  game.play(2)
  assert(game.ai:set_tuning(game.agent, "rest", 1.5))
  t.same(game.play(2), "2.51 start slam, 3.51 done slam")
  game.edit('{ "slam" }', "{ --[=[ none ]=] }")
  game.play(0.1)
  game.edit("%-%-%[=%[ none %]=%]", '"slam"')
  t.same(game.play(1), "5.01 start slam")
end)

local function counting(cooldown, actions)
  return (boss:gsub("cooldown = 3", "cooldown = " .. cooldown)
    :gsub("effects = { hit = true }", "effects = { hits = wits.add(1) }")
    :gsub("wants = { hit = true }", "wants = { hits = wits.at_least(3) }"):gsub('{ "slam" }', actions))
end

local function plan_of(game)
  game.play(0.01)
  local names = {}
  for i, step in ipairs(game.ai:describe(game.agent).steps) do names[i] = step.name end
  table.sort(names)
  return table.concat(names, " ")
end

for _, cooldown in ipairs { "3", '"rest"' } do
  t.test("a plan has an action with the cooldown " .. cooldown .. " only once", function()
    t.same(plan_of(start(counting(cooldown, '{ "slam", "jab" }'))), "jab jab slam")
    local game = start(counting(cooldown, '{ "slam" }'))
    t.same(plan_of(game), "")
    t.contains(game.ai:why(game.agent), "a plan can use slam only once, because it has a cooldown")
  end)
end

t.test("a cooldown that is tuned to 0 is none", function()
  t.same(plan_of(start((counting('"rest"', '{ "slam", "jab" }'):gsub("rest = 3", "rest = 0")))), "slam slam slam")
end)

t.test("two arguments do not make two uses", function()
  local game = start [[
    wits.facts { hits = wits.int(0, 9) }
    wits.action "zap" { cooldown = 1, effects = { hits = wits.add(1) }, run = function(agent) agent:wait(1) end,
      choose = function() return { wits.vector(1, 0), wits.vector(2, 0) } end }
    wits.action "jab" { cost = 5, effects = { hits = wits.add(1) }, run = function(agent) agent:wait(1) end }
    wits.goal "fight" { wants = { hits = 2 } }
    wits.character "c" { goals = { "fight" }, actions = { "zap", "jab" } }]]
  t.same(plan_of(game), "jab zap")
end)

-- The least cost of reaching `goal`, by trying every order of actions. A state is one bit for each fact, and `used` has
-- one for each action whose cooldown has started.
local function cheapest(actions, goal)
  local best, least = {}, math.huge
  local function visit(state, used, cost)
    local key = state << 16 | used
    if cost >= least or cost >= (best[key] or math.huge) then return end
    best[key] = cost
    if state & goal == goal then least = cost end
    for i, action in ipairs(actions) do
      if state & action.needs == action.needs and used & 1 << i == 0 then
        visit(state & ~action.clears | action.sets, used | (action.once and 1 << i or 0), cost + action.cost)
      end
    end
  end
  visit(0, 0, 0)
  return least
end

local function facts_in(bits, value)
  local text = ""
  for bit = 0, 3 do text = text .. (bits & 1 << bit ~= 0 and ("f%d = %s, "):format(bit, value) or "") end
  return text
end

t.test("random plans with cooldowns cost what an exhaustive search says", function()
  local mattered = 0
  math.randomseed(5)
  for _ = 1, 300 do
    local actions, unlimited, lines, goal = {}, {}, {}, 15
    for i = 1, 7 do
      local sets, cooldown = 1 << math.random(0, 3), ({ "0", '"none"', "2", '"some"' })[math.random(4)]
      local action = { sets = sets, needs = math.random(0, 15) & math.random(0, 15) & ~sets, cost = math.random(4),
        clears = math.random(0, 15) & math.random(0, 15) & ~sets, once = cooldown == "2" or cooldown == '"some"' }
      actions[i], unlimited[i] = action, setmetatable({ once = false }, { __index = action })
      lines[i] = ("wits.action 'a%d' { cost = %d, cooldown = %s, requires = { %s }, effects = { %s }, run = idle }")
        :format(i, action.cost, cooldown, facts_in(action.needs, true),
          facts_in(sets, true) .. facts_in(action.clears, false))
    end
    local game = start(([[
      local function idle(agent) agent:wait(1) end
      wits.tuning { none = 0, some = 2 } wits.facts { %s } %s
      wits.goal "g" { wants = { %s } }
      wits.character "c" { goals = { "g" }, actions = { "a1", "a2", "a3", "a4", "a5", "a6", "a7" } }]])
      :format(facts_in(15, false), table.concat(lines, "\n"), facts_in(goal, true)))
    assert(game.ai:why_not(game.agent, "a1") and game.ai:think(game.agent))
    local described, least = game.ai:describe(game.agent), cheapest(actions, goal)
    local obstacle = described.goals[1].obstacle
    assert(least == (obstacle and math.huge or described.cost) and (obstacle or {}).kind ~= "gave_up", game.script)
    mattered = mattered + (least ~= cheapest(unlimited, goal) and 1 or 0)
    game.ai:close()
  end
  assert(mattered >= 5, mattered)
end)

-- Needs.

local villager = [[
wits.tuning { appetite = 0.7 }
wits.facts {
  hunger = wits.need { per_second = "appetite" },
  energy = wits.need { per_second = -2, min = 10, max = 50, start = 40 },
  busy = wits.outcome,
}
wits.action "eat" { effects = { hunger = wits.add(-5) }, run = function(agent) agent:wait(1) end }
wits.action "work" { effects = { busy = true }, run = function(agent) agent:wait(math.huge) end }
wits.action "doze" { cost = 0.5, requires = { energy = wits.at_most(30) }, effects = { busy = true },
  run = function(agent) agent:wait(math.huge) end }
wits.goal "feed" { wants = { hunger = wits.at_most(2) },
  priority = { { input = "facts.hunger", to = 7, curve = "step" } } }
wits.goal "live" { wants = { busy = true } }
wits.character "c" { goals = {}, actions = { "eat", "work", "doze" }, think_every = 0.01 }
]]

for _, interval in ipairs { "0.01", "0.37", "3600" } do
  test("a need is exact with a think every " .. interval .. " s", function(new)
    local game = new((villager:gsub("0%.01", interval)))
    for tenths = 1, 200 do
      game.play(0.1)
      t.same({ game.get "hunger", game.get "energy" }, { tenths * 7 // 100, math.max(10, 40 - tenths // 5) })
    end
  end)
end

test("a need drives a goal, and an action satisfies it", function(new)
  local game = new((villager:gsub("goals = {}", 'goals = { "feed" }')))
  t.same(game.play(11.5), "10.00 start eat, 11.00 done eat")
  t.same(game.get "hunger", 3)
end)

test("the agent plans again when a need crosses a precondition", function(new)
  local game = new((villager:gsub("goals = {}", 'goals = { "live" }')))
  t.same(game.play(6), "0.01 start work, 5.00 interrupted work, 5.00 start doze")
  t.same({ game.ai:history(game.agent)[2].woken_by, game.ai:statistics().searches }, { "energy", 2 })
end)

test("a need that the game sets goes on from there, even from its limit", function(new)
  local game = new((villager:gsub("0%.01", "3600")))
  game.play(20)
  game.set("energy", 50)
  game.play(1)
  t.same(game.get "energy", 48)
end)

test("a need's rate changes from the moment of a reload or an override, and keeps the fraction", function(new)
  local game = new((villager:gsub("0%.01", "3600")))
  game.play(5)
  game.edit("appetite = 0.7", "appetite = 0.5")
  game.play(1)
  t.same(game.get "hunger", 4)
  assert(game.ai:set_tuning(game.agent, "appetite", 10))
  game.play(1)
  t.same(game.get "hunger", 14)
end)

t.test("a need starts when its agent is added, or when a reload declares it", function()
  local game = start(villager)
  game.play(10)
  local late = assert(game.ai:add_agent { character = "c" })
  game.edit("busy = wits.outcome", "busy = wits.outcome, age = wits.need { per_second = 1 }")
  game.play(2)
  t.same({ game.ai:fact(late, "energy"), game.get "age" }, { 36, 2 })
end)

t.test("a wrong need is a load error", function()
  for wrong, message in pairs { ["{}"] = "per_second", ["{ per_second = 1, maks = 3 }"] = '"max"', ["(3)"] = "table",
    ["{ per_second = 1, start = 101 }"] = "100", ['{ per_second = "speed" }'] = '"speed"' } do
    t.raises(message, start, "wits.facts { x = wits.need " .. wrong .. " }")
  end
  t.raises("can be shared", start, "wits.facts { x = wits.shared(wits.need { per_second = 1 }) }")
end)

-- Pausing.

local actor = [[
wits.facts { told = wits.outcome, danger = false, safe = wits.outcome, keen = true }
wits.action "tell" {
  effects = { told = true }, timeout = 2,
  run = {
    function(agent) agent:emit("one"); agent:wait(1) end,
    function(agent) agent:animate(agent.resumed and "two again" or "two") end,
    function(agent) agent:emit(agent.resumed and "three again" or "three"); agent:wait_for("cue") end,
    function(agent)
      agent:emit("got " .. tostring(agent.result == true or agent.result.n))
      agent.facts.keen = false
    end,
  },
}
wits.action "hide" { effects = { safe = true }, run = function(agent) agent:wait(math.huge) end }
wits.goal "story" { wants = { told = true }, priority = { { input = "facts.keen" } }, commitment = 0 }
wits.goal "survive" { wants = { safe = true }, priority = { weight = 2, { input = "facts.danger" } } }
wits.character "c" { goals = { "story", "survive" }, actions = { "tell", "hide" }, think_every = 0.01,
  on = { poke = function(agent) agent:emit("ouch") end } }
]]

local function pause_for(game, seconds)
  assert(game.ai:pause(game.agent, true))
  t.same(game.play(seconds), "")
  assert(game.ai:pause(game.agent, false))
end

test("a pause stops a wait and the timeouts of a command and a signal", function(new)
  local game = new(actor)
  game.play(0.5)
  assert(game.ai:pause(game.agent, true))
  game.play(5)
  t.contains(game.ai:why(game.agent), "is paused by the game, since 0.50 s. It is running tell")
  t.contains(game.ai:why(game.agent), "waits another 0.51 s")
  t.refused("paused", game.ai:think(game.agent))
  pause_for(game, 5)
  t.same(game.play(1), "11.01 play two")
  pause_for(game, 10)
  t.same(game.play(1.5), "")
  assert(game.ai:finish(game.command, true))
  t.same(game.play(1), "23.01 emit three")
  pause_for(game, 10)
  t.same(game.play(2), "35.01 failed tell")
end)

test("a paused agent acts on answers, signals and facts only afterwards", function(new)
  local game = new(actor)
  game.play(1.5)
  assert(game.ai:pause(game.agent, true) and game.ai:finish(game.command, true))
  pause_for(game, 1)
  t.same(game.play(0.5), "2.51 emit three")
  assert(game.ai:pause(game.agent, true) and game.ai:signal(game.agent, "cue", { n = 7 }))
  assert(game.ai:signal(game.agent, "poke"))
  game.set("danger", true)
  t.same(game.play(1), "3.01 emit ouch")
  assert(game.ai:pause(game.agent, false))
  t.same(game.play(0.1), "4.01 emit got 7, 4.01 done tell, 4.01 start hide")
end)

test("a pause does not use up a goal's commitment", function(new)
  local game = new((actor:gsub("commitment = 0", "commitment = 0.75")))
  game.play(0.5)
  game.set("danger", true)
  pause_for(game, 10)
  t.same(game.play(0.5), "10.76 interrupted tell, 10.76 start hide")
end)

test("a paused step survives a reload, and ends with the agent's death", function(new)
  local game = new(actor)
  game.play(1.5)
  assert(game.ai:pause(game.agent, true))
  game.edit('"one"', '"first"')
  t.same(game.play(5), "")
  assert(game.ai:set_aspect(game.agent, "body"))
  t.same(game.play(0.1), "6.51 cancel, 6.51 interrupted tell")
end)

t.test("a paused member of a squad refuses an order once its patience is over", function()
  local game = start(actor .. [[
    wits.goal "obey" { ordered = true, wants = { safe = true }, priority = 9 }
    wits.tactic "drill" { priority = 1, roles = { { name = "any" } },
      stages = { { name = "only", orders = { { role = "any", goal = "obey", patience = 1 } } } } }
    wits.character "c" { extends = "c", goals = { "obey" }, tactics = { "drill" } }]])
  assert(game.ai:pause(game.agent, true) and game.ai:set_squad(game.agent, 1))
  t.same(game.play(2), "")
  t.contains(game.ai:describe_squad(game.ai:squad_of(game.agent)).text, "the agent is paused")
end)

-- Resuming.

local function resuming(keys) return (actor:gsub("timeout = 2,", "timeout = 2, " .. keys .. ",")) end

-- Returns what follows the interruption.
local function interrupt(game, seconds)
  game.set("danger", true)
  t.contains(game.play(seconds), "interrupted tell")
  game.set("danger", false)
  return (game.play(0.01):gsub("[%d.]+ ", ""):gsub("interrupted hide, start tell, ", ""))
end

test("an interrupted action starts again, unless it may resume", function(new)
  for keys, expected in pairs { ["resume = false"] = "emit one", ["resume = true"] = "play two again",
    ["resume = 3"] = "play two again", ["resume = 1"] = "emit one",
    ["resume = true, cooldown = math.huge"] = "play two again" } do
    local game = new(resuming(keys))
    game.play(1.5)
    t.same({ keys, interrupt(game, 2) }, { keys, expected })
  end
end)

test("an action resumes as often as it is interrupted, and starts afresh once it is done", function(new)
  local game = new(resuming "resume = true")
  game.play(1.5)
  t.same({ interrupt(game, 1), (interrupt(game, 1)) }, { "play two again", "play two again" })
  assert(game.ai:finish(game.command, true))
  t.contains(game.play(0.1), "emit three")
  game.set("danger", true)
  game.play(0.1)
  t.same(game.ai:describe(game.agent).resumable, { tell = 3 })
  game.set("danger", false)
  t.contains(game.play(0.1), "emit three again")
  assert(game.ai:signal(game.agent, "cue"))
  t.contains(game.play(0.1), "done tell")
  game.set("keen", true)
  t.contains(game.play(0.1), "emit one")
end)

test("a stage that the game has answered is not repeated", function(new)
  local game = new(resuming "resume = true")
  game.play(1.5)
  assert(game.ai:finish(game.command, true) and game.ai:suspend(game.agent, true))
  assert(game.ai:suspend(game.agent, false))
  t.contains(game.play(0.1), "emit three again")
end)

test("an action does not resume for another subject, with other stages, or after a failure", function(new)
  local subject = "subject = function(agent) return wits.vector(agent.vars.to, 0) end"
  local game = new((resuming("resume = true"):gsub("commitment = 0", subject)))
  assert(game.ai:set_var(game.agent, "to", 1))
  game.play(1.5)
  assert(game.ai:set_var(game.agent, "to", 9))
  t.same(interrupt(game, 1), "emit one")
  game.play(1.5)
  game.set("danger", true)
  game.play(0.1)
  game.edit("run = {", "run = { function() end,")
  game.set("danger", false)
  t.contains(game.play(1.5), "emit one")
  assert(game.ai:finish(game.command, false))
  t.contains(game.play(6), "emit one")
end)

-- Early signals.

test("wait_for accepts an early signal only within max_age", function(new)
  for _, case in ipairs { { "nil", 0, false }, { "{ max_age = 0 }", 0, true }, { "{ max_age = 0.5 }", 0.5, true },
    { "{ max_age = 0.5 }", 0.51, false } } do
    local game = new((actor:gsub('wait_for%("cue"%)', 'wait_for("cue", nil, ' .. case[1] .. ")")))
    game.play(1.5)
    assert(game.ai:signal(game.agent, "cue", { n = 1 }) and game.ai:signal(game.agent, "cue", { n = 2 }))
    game.play(case[2])
    assert(game.ai:finish(game.command, true))
    t.same({ case[1], case[2], game.play(0.1):find("emit got 2") ~= nil }, case)
  end
end)

test("a signal ends one wait", function(new)
  for _, delay in ipairs { 0, 1 } do
    local game = new [[
      wits.facts { done = wits.outcome }
      local function listen(agent) agent:emit("listening"); agent:wait_for("cue", 9, { max_age = 9 }) end
      wits.action "listen" { effects = { done = true }, run = { listen, listen, listen } }
      wits.goal "hear" { wants = { done = true } }
      wits.character "c" { goals = { "hear" }, actions = { "listen" } }]]
    local log = game.play(delay)
    assert(game.ai:signal(game.agent, "cue"))
    t.same(select(2, (log .. game.play(1)):gsub("listening", "")), 2)
  end
end)

t.run()
