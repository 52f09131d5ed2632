-- { when = TESTS, FUNCTION }: each test agrees with the Lua that it stands for, and a function runs only if they pass.
local t = require "support"
local game = require "walking_game"
local host = require "wits.host"

-- Each is a `when`, and the same in Lua.
local PAIRS = {
  { '"target_visible"', "a.target and a.target.visible" },
  { '{ "target_visible", is = false }', "not (a.target and a.target.visible)" },
  { '{ "target_distance", min = 4, max = "far" }', "a.target and between(a:distance(a.target), 4, 9)" },
  { '{ "target_age", min = 0.22 }', "a.target and a.target.age >= 0.22" },
  { '{ "target_confidence", min = 0.999 }', "a.target and a.target.confidence >= 0.999" },
  { '"has_post"', "a.post" },
  { '"facts.count"', "a.facts.count ~= 0" },
  { '{ "facts.count", min = 2 }', "a.facts.count >= 2" },
  { '{ "facts.mood", is = "glad" }', 'a.facts.mood == "glad"' },
  { '"facts.spot"', "a.facts.spot" },
  { '"at.spot"', "a:is_at(a.facts.spot)" },
  { '{ "facts.odd", "vars.word" }', "a.facts.count % 2 == 1 and a.vars.word" },
  { '{ any = { "vars.word", { "facts.odd", "has_post" } } }', "a.vars.word or a.facts.odd and a.post" },
  { '{ "since.then", max = 0.12 }', 'a.time - (a.vars["then"] or -math.huge) <= 0.12' },
  { '"goal.fidget"', 'a.goal == "fidget"' },
  { '"action.fidget"', 'a.action == "fidget"' },
  { '"clear_shot.wide"', "a.target and is_clear(a, a.target)" },
  { '{ "clear_shot.wide", to = "vars.aim", level_only = true }', "a.vars.aim" },
  { '{ "clear_shot.wide", to = "vars.aim", is = false }', "not (a.vars.aim and is_clear(a, a.vars.aim))" },
  { '{ "memories.note.big", min = 2, max_age = 0.32 }', '#a:memories("note", { kind = "big", max_age = 0.32 }) >= 2' },
  { '{ "memories.contact", visible = true, within = 7 }', 'a:recall("contact", { visible = true, within = 7 })' },
  { '{ "memories.note", within = 1, radius = 2, max_age = 0.2 }', "any(a, 'note', 0.2, is_near)" },
  { '{ "memories.note", props = { radius = true }, max_age = 0.07 }', "any(a, 'note', 0.07, has_radius)" },
  { '{ "memories.note", props = { radius = false, tint = "red" }, max_age = 0.07 }', "any(a, 'note', 0.07, is_red)" },
  { '{ "memories.note", props = { count = 2 }, max_age = 0.07 }', "any(a, 'note', 0.07, has_two)" },
  { '{ "memories.note.big", min_confidence = 0.87 }', 'a:recall("note", { kind = "big", min_confidence = 0.87 })' },
  { '{ "memories.note", min_height = 0.5, max_height = 1, max_age = 0.1 }', "any(a, 'note', 0.1, is_raised)" },
  { '{ "memories.note", unmarked = { "x", "y" }, max_age = 0.1 }', "any(a, 'note', 0.1, is_unmarked)" },
  { '{ "memories.contact", clear_shot = "wide" }', "any(a, 'contact', math.huge, is_clear)" },
}

local SHUFFLER = [[
local function between(x, low, high) return x >= low and x <= high end
local function is_near(a, it) return a:distance(it) <= (it.props.radius or 2) + 1 end
local function is_unmarked(a, it) return not a:marked("x", it) and not a:marked("y", it) end
local function has_radius(_, it) return it.props.radius end
local function is_red(_, it) return not it.props.radius and it.props.tint == "red" end
local function has_two(_, it) return it.props.count == 2 end
local function is_raised(a, it) return between(a:height_of(it), 0.5, 1) end
local function is_clear(a, it) return a:has_clear_shot(it, "wide") end
local function any(a, type, max_age, test)
  for _, it in ipairs(a:memories(type, { max_age = max_age })) do if test(a, it) then return true end end
end
local function coin() return math.random() < 0.5 end
local function somewhere(a) return a.position + a.facing:turned(math.random(360)) * (6 * math.random()) end
wits.tuning { far = 9 }
wits.shot "wide" { spread = 15 }
wits.memory "note" { lasts = 1 }
wits.facts { count = wits.int(0, 3), spot = wits.ref, fidgeted = wits.outcome }
wits.facts { mood = wits.enum { "sad", "glad", "mad" } }
wits.facts { odd = function(a) return a.facts.count % 2 == 1 end }
wits.action "fidget" { effects = { fidgeted = true }, run = function(a) a:wait(1) end }
wits.goal "fidget" { wants = { fidgeted = true }, priority = { { input = "facts.odd" } } }
wits.sensor "shuffle" { every = 0.05, run = function(a)
  a.facts.count, a.facts.spot, a.vars.word = math.random(0, 3), coin() and somewhere(a), coin() and "yes" or nil
  a.facts.mood = ({ "sad", "glad", "mad" })[math.random(3)]
  if coin() and coin() then a.vars["then"] = a.time end
  if coin() then a:hold_post(nil, 3) else a:leave_post() end
  a.vars.aim = coin() and somewhere(a) or nil
  local props = { radius = coin() and 0.5 or nil, tint = coin() and "red" or "blue", count = math.random(3) }
  local position = somewhere(a) + wits.up * (1.5 * math.random())
  a:remember("note", { kind = coin() and "big" or "small", position = position, props = props })
  a:mark(coin() and "x" or "y", somewhere(a), { radius = 5, lasts = 0.2 })
  local seen = {}
  COMPARE
  a:emit("seen", seen)
end }
wits.character "shuffler" { senses = { sensors = { "shuffle" } }, goals = { "fidget" }, actions = { "fidget" } }
]]

t.test("each test agrees with the Lua that it stands for, both when it passes and when it fails", function()
  local facts, compare = {}, {}
  for i, pair in ipairs(PAIRS) do
    facts[i] = ("wits.facts { test%d = { when = %s } }"):format(i, pair[1])
    compare[i] = ("seen.c%d, seen.lua%d = a.facts.test%d, not not (%s)"):format(i, i, i, pair[2])
  end
  local world = game.new(SHUFFLER:gsub("COMPARE", function() return table.concat(compare, "\n") end) ..
    table.concat(facts, "\n"))
  world:add("shuffler", "red", 0, 0)
  world:add(nil, "red", 3, 1)
  local enemy = world:add(nil, "blue", 10, 0)
  world:play(20, function(time) world:put(enemy, 3 + 9 * math.sin(time), 5 * math.cos(1.7 * time)) end)
  for i, pair in ipairs(PAIRS) do
    local outcomes = {}
    for _, event in ipairs(world:events("custom", "seen")) do
      assert(event.values["c" .. i] == event.values["lua" .. i], pair[1] .. " differs at " .. event.time)
      outcomes[event.values["c" .. i]] = true
    end
    assert(outcomes[true] and outcomes[false], pair[1] .. " always gives the same")
  end
end)

local WORKER = [[
local function only_when_open(result)
  return function(agent)
    assert(agent.facts.open, "called although the test fails")
    return result or agent.position
  end
end
wits.facts { open = false, ready = { when = { "facts.open", why = "it is shut" }, only_when_open(true) } }
wits.facts { worked = wits.outcome, idled = wits.outcome }
wits.action "work" {
  requires = { ready = true }, effects = { worked = true }, choose = { when = "facts.open", only_when_open() },
}
wits.goal "work" { wants = { worked = true }, subject = { when = "facts.open", only_when_open() }, cooldown = 9 }
wits.action "idle" {
  effects = { idled = true },
  run = function(agent) agent:wait(60) end,
  update = { when = "facts.open", only_when_open("done") },
}
wits.goal "idle" {
  wants = { idled = true },
  priority = { weight = 0.5, { name = "open", input = { when = "facts.open", only_when_open(1) }, floor = 0.5 } },
}
wits.character "worker" { goals = { "work", "idle" }, actions = { "work", "idle" } }
]]

t.test("a function runs only once its tests pass, and until then explanations give their reason", function()
  local world = game.new(WORKER)
  local worker = world:add("worker", "red", 0, 0)
  world:play(1)
  t.same(world:names("action_start"), "idle")
  local text = world.ai:why_not(worker, "work").text
  assert(text:find("ready is false: it is shut", 1, true), text)
  text = world.ai:trace(worker, "work.subject").text
  assert(text:find("returns false, since its `when` fails: facts.open is false", 1, true), text)
  assert(world.ai:set_fact(worker, "open", true))
  world:play(0.05)
  t.same(world:events("action_stop", "idle")[1].reason, "done")
  t.same(#world:events("action_start", "work"), 1)
end)

t.test("an action starts only if its check and the inherited one pass, however each is written", function()
  local forms = {
    'function(agent) return agent.facts.X, "no X" end',
    '{ when = { "facts.X", why = "no X" } }',
    '{ when = { "facts.X", why = "no X" }, function(agent) return assert(agent.facts.X) end }',
    '{ when = { "has_post", is = false }, function(agent) return agent.facts.X, "no X" end }',
  }
  for _, parent in ipairs(forms) do
    for _, child in ipairs(forms) do
      local world = game.new(([[
        wits.facts { key = wits.external(false), lamp = wits.external(false), worked = wits.outcome }
        wits.action "work" { effects = { worked = true }, run = function(agent) agent:wait(9) end, check = %s }
        wits.action "work" { extends = "work", check = %s }
        wits.goal "work" { wants = { worked = true } }
        wits.character "worker" { goals = { "work" }, actions = { "work" } }
      ]]):format(parent:gsub("X", "key"), (child:gsub("X", "lamp"))))
      local workers = {}
      for i, facts in ipairs { { "key" }, { "lamp" }, { "key", "lamp" } } do
        workers[i] = world:add("worker", "red", 5 * i, 0)
        for _, fact in ipairs(facts) do assert(world.ai:set_fact(workers[i], fact, true)) end
      end
      world:play(1)
      t.same(#world:events("action_start", "work"), 1)
      t.contains(world.ai:why_not(workers[1], "work").text, "no lamp")
      t.contains(world.ai:why_not(workers[2], "work").text, "no key")
      t.same(world.ai:warnings(), {})
    end
  end
end)

t.test("a tactic starts only once the tests of its check pass", function()
  local world = game.new [[
    wits.facts { open = wits.external(false), worked = wits.outcome }
    wits.action "work" { effects = { worked = true }, run = function(agent) agent:wait(9) end }
    wits.goal "work" { ordered = true, wants = { worked = true } }
    wits.tactic "shift" {
      check = { when = "facts.open" },
      roles = { { name = "hand" } },
      stages = { { name = "work", orders = { { role = "hand", goal = "work" } } } },
    }
    wits.character "worker" { goals = { "work" }, actions = { "work" }, tactics = { "shift" } }]]
  local workers = { world:add("worker", "red", 0, 0), world:add("worker", "red", 2, 0) }
  world:play(2)
  t.same(#world:events("action_start"), 0)
  for _, worker in ipairs(workers) do assert(world.ai:set_fact(worker, "open", true)) end
  world:play(2)
  t.same(#world:events("action_start", "work"), 1)
end)

t.test("tests alone can be traced, and alternatives give all their reasons", function()
  local world = game.new [[
    wits.facts { open = false, near = { when = { any = { "facts.open", { "target_distance", max = 3 } } } } }
    wits.character "idler" {}]]
  local idler = world:add("idler", "red", 0, 0)
  t.contains(world.ai:trace(idler, "facts.near").text,
    "fails: facts.open is false, and target_distance is out of range, or there is no target")
  assert(world.ai:set_fact(idler, "open", true))
  t.contains(world.ai:trace(idler, "facts.near").text, "returns true, since its `when` passes")
end)

t.test("a wrapper runs whatever the inherited tests say, and the inherited function only if they pass", function()
  local patch = [[
    wits.action "idle" { extends = "idle", update = wits.wrap(function(inherited, agent)
      local result, why = inherited(agent)
      agent:emit("wrapped", { why = why })
      return result, why
    end) }
    wits.goal "work" { extends = "work", subject = wits.wrap(function(inherited, agent) return inherited(agent) end) }
  ]]
  local world = game.new(WORKER .. patch .. patch)
  local worker = world:add("worker", "red", 0, 0)
  world:play(1)
  t.same(world:events("custom", "wrapped")[2].values.why, "facts.open is false")
  t.same(world:names("action_start"), "idle")
  t.same(world.ai:warnings(), {})
  assert(world.ai:set_fact(worker, "open", true))
  world:play(0.05)
  t.same(world:events("action_stop", "idle")[1].reason, "done")
  t.same(#world:events("action_start", "work"), 1)
end)

t.test("a wrapper of tests alone is given their result, and the contract still lists their facts", function()
  local world = game.new [[
    wits.facts { open = wits.external(false), seen = wits.outcome }
    wits.action "see" { effects = { seen = true }, run = function(agent) agent:wait(9) end }
    wits.goal "see" { wants = { seen = true }, priority = { { name = "open", input = { when = "facts.open" } } } }
    wits.goal "see" { extends = "see", priority = wits.merge {
      open = { input = wits.wrap(function(inherited, agent) return not inherited(agent) end) } } }
    wits.character "contrary" { goals = { "see" }, actions = { "see" } }]]
  local shut, open = world:add("contrary", "red", 0, 0), world:add("contrary", "red", 5, 0)
  assert(world.ai:set_fact(open, "open", true))
  world:play(1)
  t.same(world:names("action_start"), "see")
  t.same(world:events("action_start")[1].agent, shut)
  t.same(world.ai:contract().characters.contrary.facts[1].name, "open")
end)

t.test("tests that a patch puts before wits.inherited are added to the parent's", function()
  local world = game.new(WORKER .. [[
    wits.facts { keen = false }
    wits.action "idle" { extends = "idle", update = { when = "facts.keen", wits.inherited } }
    wits.character "idler" { goals = { "idle" }, actions = { "idle" } }]])
  local both
  for x, facts in ipairs { { "open" }, { "keen" }, { "open", "keen" } } do
    both = world:add("idler", "red", x, 0)
    for _, fact in ipairs(facts) do assert(world.ai:set_fact(both, fact, true)) end
  end
  world:play(1)
  assert(#world:events("action_stop") > 0)
  for _, event in ipairs(world:events("action_stop")) do t.same(event.agent, both) end
end)

t.test("a patch that gives a `cost` does not inherit the `min_cost` of the old one", function()
  local function chosen(patch)
    local world = game.new([[
      wits.facts { fed = wits.outcome }
      wits.action "cook" { effects = { fed = true }, cost = function() return 9 end, min_cost = 5 }
      wits.action "snack" { effects = { fed = true }, cost = 3 }
      wits.goal "eat" { wants = { fed = true }, cooldown = 9 }
      wits.character "eater" { goals = { "eat" }, actions = { "cook", "snack" } }
      wits.action "cook" { extends = "cook", ]] .. patch .. " }")
    world:add("eater", "red", 0, 0)
    world:play(0.5)
    return world:names("action_start")
  end
  t.same(chosen "cost = function() return 1 end", "cook")
  t.same(chosen "cost = wits.wrap(function(inherited) return inherited() / 9 end)", "cook")
  t.same(chosen "cost = function() return 1 end, min_cost = 4", "snack")
end)

t.test("a name in a `when` that is one slip from a used one gets a warning at its line", function()
  local warnings = table.concat(game.new([[
    wits.facts {
      dug = function(agent) agent:mark("trench", agent); return agent.vars.dug_at and agent.target.props.buried end,
      a = { when = {
        { "since.dgu_at", min = 1 },
        { "memories.contact", unmarked = "trnech" },
        { "memories.contact", unmarked = "trench" }, "vars.dug_at", "vars.set_by_the_game",
      } },
      b = wits.shared,
    }]]).ai:warnings())
  for _, wanted in ipairs {
    'main.lua:5: warning: no function uses the var "dgu_at" (did you mean "dug_at"',
    'main.lua:6: warning: nothing makes the mark "trnech" (did you mean "trench"',
    "warning: facts.b is wits.shared without its arguments",
  } do
    assert(warnings:find(wanted, 1, true), warnings)
  end
  t.same(select(2, warnings:gsub("warning:", "")), 3)
end)

t.test("a move that cannot follow gets a warning", function()
  for move, wanted in pairs {
    ['agent.target, { follow = "yes" }'] = "main.lua:4: warning: this move does not follow: `follow` has to be true",
    ["agent.target.position, { follow = true }"] = "its destination is a point",
    ["agent.target, { follow = 2 }"] = false,
    ["agent.target.position, { follow = false }"] = false,
  } do
    local world = game.new([[
      wits.facts { met = wits.outcome }
      wits.goal "meet" { wants = { met = true }, subject = function(agent) return agent.target end }
      wits.action "meet" { effects = { met = true }, run = function(agent) agent:move_to(]] .. move .. [[) end }
      wits.character "greeter" { goals = { "meet" }, actions = { "meet" } }]])
    world:add("greeter", "red", 0, 0)
    world:add(nil, "blue", 8, 0)
    world:play(3)
    assert(#world:events("move") > 0)
    local warnings = table.concat(world.ai:warnings())
    assert(wanted and warnings:find(wanted, 1, true) or not wanted and warnings == "", move .. ": " .. warnings)
  end
end)

t.test("a mistake in a `when` is a load error that says what is wrong", function()
  for source, wanted in pairs {
    ['a = { when = "target_visble" }'] = 'unknown test "target_visble" in its `when` (did you mean "target_visible"?)',
    ['a = { when = "fact.open" }'] = '(did you mean "facts.open"?)',
    ['a = { when = "open" }'] = '(did you mean "facts.open"?)',
    ['a = { when = "tuning.far" }'] = "; it takes target_distance, ",
    ["a = { when = { open = true } }"] = 'needs a test, such as "facts.armed"',
    ['a = { when = { "target_age", min = 2, max = 1 } }'] = "`min` is more than its `max`",
    ['a = { when = "facts.b" }, b = require("wits").enum { "x", "y" }'] = "which is an enum",
    ['a = { when = { "facts.b", is = "z" } }, b = require("wits").enum { "x", "y" }'] = '"z"',
    ['} require("wits").action "a" { stop = { when = "facts.open", print }'] = "has a `when` in `stop`, but only",
    ['} require("wits").action "a" { check = { wehn = "facts.open", print }'] = '(did you mean "when"?)',
    ['} require("wits").action "a" { choose = { When = "facts.open", print }'] = '(did you mean "when"?)',
    ['a = { whn = "facts.open" }'] = '(did you mean "when"?)',
    ['a = { when = { "memories.noise", prop = "loud" } }'] = '(did you mean "props"?)',
    ['a = { when = { "memories.noise", props = { "loud" } } }'] = "write `name = value`",
    ['a = { when = { "memories.noise", props = { loud = {} } } }'] = "a number or a string",
    ['} require("wits").action "a" { lazy = true'] = "no `choose` to put off",
    ['} require("wits").action "a" { cost = 1, min_cost = 2'] = "its `cost` is no function",
    ['a = { when = "facts.opne" }'] = 'did you mean "open"',
    ['a = { when = "goal.nothing" }'] = 'tests unknown goal "nothing"',
    ['a = { when = "at.open" }'] = "is no wits.ref",
    ['a = { when = "since.x" }'] = "with no `min` or `max`",
    ['a = { when = { "vars.x", within = 3 } }'] = "within",
    ['a = { when = { "vars.x", "vars.y", max = 3 } }'] = "max",
    ['a = { when = { "memories.contact", clear_shot = "none" } }'] = 'unknown shot "none"',
    ['a = { when = "clear_shot.none" }'] = 'tests unknown shot "none"',
    ["a = { when = { any = {} } }"] = "an empty list",
    ["a = { when = true }"] = "a list of tests",
    ['a = { when = { { { { { { { "vars.x" } } } } } } } }'] = "6 lists deep",
    ['a = { when = "facts.b" }, b = { when = "facts.a" }'] = "a circle of facts",
  } do
    local files = { ["main.lua"] = 'require("wits").facts { open = false, ' .. source .. " }" }
    local ai, problem = host.new { scripts = "ai", read_scripts = function() return files end }
    assert(not ai and problem:find("main.lua:1:", 1, true) and problem:find(wanted, 1, true), problem or source)
  end
end)

t.run()
