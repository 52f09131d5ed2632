-- Misspelt names, on the scripts' side and the game's, and the contract.
local t = require "support"
local host = require "wits.host"

-- Line 2 is `top`, line 3 the stage's body, and line 5 the character's own keys.
local function script(parts)
  return ([[local wits = require "wits"
%s
local function stage(agent) %s end
wits.facts { done = wits.outcome }; wits.goal "g" { wants = { done = true } }
wits.character "c" { goals = { "g" }, actions = { "a" }, %s }
wits.action "a" { effects = { done = true }, run = { stage, function(agent) agent:wait(9) end }, %s }]]):format(
    parts.top or "", parts.stage or "", parts.character or "", parts.action or "")
end

-- The runtime, its agent, and the list that its log fills.
local function start(parts)
  local log = {}
  local ai = assert(host.new {
    scripts = "ai",
    read_scripts = function() return { ["main.lua"] = script(parts) } end,
    log = function(_, message) log[#log + 1] = message end,
  })
  local agent = assert(ai:add_agent { character = "c" })
  if parts.game then parts.game(ai, agent) end
  return ai, agent, log
end

local function places(...)
  local kinds = { ... }
  return function(ai)
    for _, kind in ipairs(kinds) do assert(ai:add_place { kind = kind }) end
  end
end

local function props(values) return function(ai) assert(ai:add_entity { props = values }) end end
local function noise(kind) return function(ai) assert(ai:noise { kind = kind, position = { 500, 0, 0 } }) end end
local function signal(name) return function(ai, agent) assert(ai:signal(agent, name)) end end

local GREETING = 'wits.barks "b" { { on = "greet", say = "Hi." } }'

-- Each is: the line or false, what was typed, what was meant, and the scripts and the game.
local typos = {
  handler = { 5, "lost_enemmy", "lost_enemy", character = "on = { lost_enemmy = function() end }" },
  ["stock function as a handler"] = { 5, "hrut", "hurt", top = 'local reactions = require "wits.common.reactions"',
    character = "on = { hrut = reactions.hurt }" },
  ["declared notice"] = { 5, "smelt_smok", "smelt_smoke", top = 'wits.memory "smell" { notice = "smelt_smoke" }',
    character = "on = { smelt_smok = function() end }" },
  concept = { 3, "gret", "greet", top = GREETING, stage = 'agent:say "gret"' },
  ["concept in a constant"] = { 3, "Greet", "greet", top = GREETING .. '; local HI = "Greet"',
    stage = "agent:say(HI)" },
  ["concept given to a helper"] = { 3, "gerret", "gerrit", stage = 'tell(agent, "gerret")',
    top = 'wits.barks "b" { { on = "gerrit", say = "Hi." } }; local function tell(who, what) who:say(what) end' },
  ["computed concept"] = { 3, "gret", "greet", top = GREETING, stage = 'agent:say("gr" .. "et")' },
  rule = { 2, "found_bdoy", "found_body", top = 'wits.barks "b" { { on = "found_bdoy", say = "Oh." } }' },
  ["game's concept"] = { 2, "greet", "greett", top = GREETING, game = function(ai, agent) ai:say(agent, "greett") end },
  place = { 3, "chiar", "chair", stage = 'agent:places("chiar")', game = places "chair" },
  ["declared place"] = { 3, "bnech", "bench", top = 'wits.place_kind "bench" {}', stage = 'agent:places("bnech")' },
  ["query's place"] = { 2, "benches", "benchs", top = 'wits.query "q" { from = { places = "benches" } }',
    game = places "benchs" },
  ["game's place"] = { false, "chiar", "chair", stage = 'agent:places("chair")', game = places("chair", "chiar") },
  ["game's place for the stock cast"] = { false, "patorl", "patrol", top = 'require "wits.soldier"',
    game = places "patorl" },
  noise = { 3, "whisle", "whistle", stage = 'agent:recall("noise", { kind = "whisle" })', game = noise "whistle" },
  stimulus = { 2, "whisle", "whistle", top = 'wits.stimulus "whisle" { alarm = 1 }', game = noise "whistle" },
  ["game's noise"] = { false, "shott", "shot", top = 'require "wits.soldier"', game = noise "shott" },
  kind = { 3, "barel", "barrel", stage = 'return agent.kind == "barel" and "done" or nil', game = places "barrel" },
  prop = { 3, "helth", "health", stage = "local _ = agent.props.helth", game = props { health = 1 } },
  ["prop in a filter"] = { 3, "lokced", "locked", stage = "agent:places(nil, { props = { lokced = true } })",
    game = props { locked = true } },
  ["game's prop"] = { false, "Locked", "locked", top = 'require "wits.soldier"',
    game = function(ai, agent) ai:set_prop(agent, "Locked", true) end },
  ["awaited signal"] = { 3, "relase", "release", stage = 'agent:wait_for("relase", 5)', game = signal "release" },
  ["game's signal"] = { false, "deid", "died", top = 'require "wits.soldier"', game = signal "deid" },
  ["agent's signal"] = { 3, "wavee", "wave", stage = 'agent:signal(agent, "wavee")',
    character = "on = { wave = function() end }" },
  value = { 3, "secnods", "seconds", stage = 'agent:animate("x", { secnods = 1 })' },
  ["value in a constant"] = { 3, "witin", "within", top = "local NEAR = { witin = 1 }",
    stage = "agent:move_to(agent, NEAR)" },
  ["computed value"] = { 3, "aimm", "aim", stage = 'local v = {}; v.aimm = 1; agent:animate("x", v)' },
  pace = { 3, "wlak", "walk", stage = 'agent:move_to(agent, { pace = agent.target and "run" or "wlak" })' },
}

local innocent = {
  ["a kind that the level lacks"] = { stage = 'agent:places("bench")', game = places "table" },
  ["a kind that is like another that the script knows"] = {
    stage = 'agent:places("cart"); agent:places("card")', game = places "cart" },
  ["an optional prop"] = { stage = "local _ = agent.props.key or agent.props.keys", game = props { key = 1 } },
  ["a series"] = { stage = 'agent:places("gate2"); agent:places("exit_b")', game = places("gate1", "exit_a") },
  ["opposites"] = { character = "on = { switch_off = function() end }", game = signal "switch_on" },
  ["a real word"] = { top = 'require "wits.soldier"', game = noise "shout" },
  ["values of the game's own"] = { stage = "agent:move_to(agent, { place = 1, race = 2, gait = 3 })" },
  ["a name that is only compared"] = { top = GREETING,
    stage = 'agent:say(agent.goal == "greets" and "greet" or "bye")' },
  ["comments and strings"] = { top = GREETING,
    stage = [==[local _ = 'agent:say("gret")' --[[ agent:say("gret") ]]]==] },
  ["an accepted name"] = { top = "-- not a typo: step, aims", stage = 'agent:animate("x", { step = 1, aims = 2 })' },
  ["a check that refuses"] = { action = 'check = function() return false, "no" end' },
  ["a function inside a stage"] = { stage = 'agent:places("x", { score = function()\nreturn false, "no" end })' },
  ["a plain false"] = { stage = 'return agent.target ~= nil and "done"' },
  ["a token per team"] = { top = 'wits.token "t" { per = "team" }', action = 'token = "t"' },
  ["a token in the game's own squad"] = { top = 'wits.token "t" {}', action = 'token = "t"',
    game = function(ai, agent) assert(ai:set_squad(agent, 1)) end },
}

local function in_order(cases)
  local names = {}
  for name in pairs(cases) do names[#names + 1] = name end
  table.sort(names)
  return ipairs(names)
end

local function play(ai)
  for _ = 1, 30 do assert(ai:tick(0.05)) end
  t.same(ai:errors(), {})
end

for _, name in in_order(typos) do
  t.test("a misspelt " .. name .. " is warned of once", function()
    local line, typed, meant = table.unpack(typos[name])
    local ai <close>, _, log = start(typos[name])
    play(ai)
    local warnings = ai:warnings()
    assert(#warnings == 1, table.concat(warnings, "\n"))
    t.same(warnings[1]:match "^(.-)warning: ", line and ("ai/main.lua:%d: "):format(line) or "")
    t.same({ warnings[1]:match '"(.-)".*did you mean "(.-)"' }, { typed, meant })
    t.same(log, warnings)
  end)
end

for _, name in in_order(innocent) do
  t.test("no warning for " .. name, function()
    local ai <close>, _, log = start(innocent[name])
    play(ai)
    t.same({ ai:warnings(), log }, { {}, {} })
  end)
end

t.test("a stage that returns false and a reason is found in its text, or else as it runs", function()
  local written <close> = start { stage = '\nif agent.target then return false, "busy" end' }
  t.contains(written:warnings()[1], "ai/main.lua:4: warning: a.run.1 returns false and a reason")
  local ai <close>, _, log = start { top = 'local function no() return false, "busy" end', stage = "return no()" }
  t.same(ai:warnings(), {})
  play(ai)
  t.contains(ai:warnings()[1], "ai/main.lua:3: warning: a.run.1 returns false and a reason")
  t.same(log, ai:warnings())
end)

t.test("a token that no action names, or that no squad shares, can never apply", function()
  local unnamed <close> = start { top = 'wits.token "t" { per = "team" }' }
  t.contains(unnamed:warnings()[1], 'ai/main.lua:2: warning: token "t" can never apply: no action')
  local alone <close> = start { top = 'wits.token "t" {}', action = 'token = "t"' }
  t.contains(alone:warnings()[1], 'ai/main.lua:2: warning: token "t" can never apply: it is per squad')
end)

t.test("the game's names outlast a reload and come with a save, and a name that is answered is forgiven", function()
  local parts = { game = places "chair" }
  local ai <close> = start(parts)
  parts.stage, parts.game = 'agent:places("chairs")', nil
  assert(ai:reload())
  t.same(#ai:warnings(), 1)
  local other <close> = start(parts)
  t.same(other:warnings(), {})
  assert(other:load(ai:save()))
  t.same(other:warnings(), ai:warnings())
  places "chairs" (ai)
  t.same(#ai:warnings(), 1)
  t.contains(ai:warnings()[1], 'kind "chair", which the game gave')
end)

t.test("names that do nothing leave no trace in a save", function()
  local plain <close> = start { top = GREETING }
  local misspelt <close>, agent, log = start { top = GREETING }
  assert(misspelt:say(agent, "gret"))
  play(plain)
  play(misspelt)
  t.same({ #log, misspelt:save() == plain:save() }, { 1, true })
end)

t.test("the list is bounded, and too many names turn the check off", function()
  local ai <close>, agent, log = start { stage = "local _ = agent.props.hitpoints" }
  ai:set_prop(agent, "hitpoints", 1)
  for at = 2, 8 do
    for letter in ("abcdefgjklm"):gmatch "." do
      assert(ai:add_entity { props = { [("hitpoints"):sub(1, at) .. letter .. ("hitpoints"):sub(at + 1)] = 1 } })
    end
  end
  play(ai)
  t.same({ #ai:warnings(), #log }, { 65, 64 })
  for number = 1, 8192 do ai:say(agent, "n" .. number) end
  t.same(ai:warnings(), { "warning: spelling is not checked, since the scripts or the game use 8192 names or more" })
end)

local function names(rows)
  local list = {}
  for i, row in ipairs(rows) do list[i] = row.name end
  return table.concat(list, " ")
end

t.test("the contract follows helpers, factories and tables, and says where it cannot", function()
  local ai <close> = start {
    top = [[local kit = { MOVES = { a = "jab", b = "hook" } }
      function kit.play(who, clip) who:animate(clip) end
      function kit.unused(who) who:animate("never") end
      function kit:pick(n) if n > 0 then return kit.pick(self, n - 1) end return "feint" end
      local function sitter(kind) return function(who) return who:places(kind) end end
      wits.place_kind "stool" { animation = "sit" }
      wits.facts { tired = wits.external(false), mood = false, ready = function(who) return who.facts.tired end }]],
    stage = [[kit.play(agent, "bow"); kit.play(agent, kit.MOVES[agent.goal]); agent:animate(kit.pick(nil, 2))
      agent:animate("walk_" .. agent.goal); agent.facts.mood = not agent.facts.mood
      agent:recall("noise", { kind = "bell" }); agent:wait_for "cue"; agent:emit(wits.game.name() and "on" or "off")]],
    action = 'choose = sitter "stool", requires = { ready = true }',
    character = "on = { hurt = function() end, fall = function() end }",
  }
  local got = ai:contract().characters.c
  t.same(names(got.animations), "bow feint hook jab sit")
  t.same({ names(got.facts), names(got.own_facts), names(got.places) }, { "tired", "mood", "stool" })
  t.same({ names(got.noises), names(got.signals) }, { "bell", "cue fall" })
  t.same({ names(got.functions), names(got.events) }, { "name", "off on" })
  t.same(got.noises[1], { name = "bell", file = "ai/main.lua", line = 11, stock = false })
  t.same(got.computed, { "ai/main.lua:10: agent:animate" })
end)

t.run()
