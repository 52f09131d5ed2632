-- Earshot and squads go by rooms, and a waiting line dies with what caused it.
local t = require "support"
local game = require "walking_game"

local TALKERS = [[
wits.barks "talk" {
  { on = "ask", say = "Anyone there?", reply = "answer" },
  { on = "answer", say = "Here." },
  { on = "chat", say = "Well." },
  { on = "warn", say = "Look out!", cooldown = 60 },
}
wits.tactic "idle" { priority = 0, roles = { { name = "any" } }, stages = { { name = "idle", lasts = 1 } } }
wits.character "c" { barks = { "talk" }, tactics = { "idle" } }
]]

-- Two agents, one 3 m above the other. The stairs are `stairs` metres away, if there are any.
local function two_floors(stairs, openness)
  local world = game.new(TALKERS, { room = function(point) return point.z < 2 and 1 or 2 end })
  local portal = stairs and { room_a = 1, room_b = 2, position = { stairs, 0, 1.5 }, openness = openness }
  assert(world.ai:set_rooms(2, { portal }))
  return world, world:add("c", "red", 0, 0), world:add("c", "red", 0, 0, 3)
end

local function what_they_share(world, below, above)
  world.ai:say(below, "ask")
  world:play(3)
  world.ai:say(below, "warn")
  world:play(3)
  world.ai:say(above, "warn")
  world:play(3)
  world.ai:say(below, "ask")
  world.ai:say(above, "chat")
  world:play(0.1)
  return {
    reply = #world:events("bark", "answer") == 1, cooldown = #world:events("bark", "warn") == 1,
    one_voice = #world:events("bark", "chat") == 0, squad = world.ai:squad_of(below) == world.ai:squad_of(above),
  }
end

-- A voice carries 20 m and squads join within 12 m. A shut door uses up half of either.
for _, case in ipairs {
  { "sealed floors", nil, nil, false, false },
  { "stairs close by", 4, 1, true, true },
  { "stairs 16 m there and back", 8, 1, true, false },
  { "stairs 24 m there and back", 12, 1, false, false },
  { "a shut door close by", 4, 0, true, false },
  { "a shut door farther off", 8, 0, false, false },
} do
  local name, stairs, openness, hears, joins = table.unpack(case, 1, 5)
  t.test("earshot and squads with " .. name, function()
    t.same(what_they_share(two_floors(stairs, openness)),
      { reply = hears, cooldown = hears, one_voice = hears, squad = joins })
  end)
end

t.test("shutting a door takes effect on the next line", function()
  local world, below = two_floors(8, 1)
  for _, openness in ipairs { 1, 0, 1 } do
    assert(world.ai:set_portal_openness(1, openness))
    world:clear()
    world.ai:say(below, "ask")
    world:play(3)
    t.same(#world:events("bark", "answer"), openness)
  end
end)

t.test("a squad splits when a member walks into a sealed room", function()
  local world, below, above = two_floors()
  world:put(above, 0, 0, 1.5)
  world:play(2)
  t.same(world.ai:squad_of(below), world.ai:squad_of(above))
  world:put(above, 0, 0, 3)
  world:play(2)
  assert(world.ai:squad_of(below) ~= world.ai:squad_of(above))
end)

local INTERRUPTED = [[
wits.facts { go = wits.external(false), alone = wits.external(false), done = wits.outcome }
wits.action "work" { effects = { done = true }, run = function(agent)
  agent:say("working"); agent:say("fleeting"); agent:wait(100)
end }
wits.goal "obey" { ordered = true, priority = 1, wants = { done = true } }
wits.goal "own" { priority = { weight = 1, { input = "facts.alone" } }, wants = { done = true } }
local function going(leader) return leader.facts.go and 1 end
wits.tactic "push" {
  priority = going, keep = going, roles = { { name = "any" } },
  stages = {
    { name = "go", timeout = 60, start = function(leader) leader:say("starting") end,
      orders = { { role = "any", goal = "obey" } } },
  },
  stop = function(leader) leader:say("stopped") end,
}
wits.barks "talk" {
  expires = 20,
  { on = "speech", say = { { "Listen.", duration = 3 } }, priority = 9 },
  { on = "ordered", say = "Go!" }, { on = "starting", say = "Start!" }, { on = "stopped", say = "Stop." },
  { on = "working", say = "Busy." }, { on = "fleeting", say = "Now!", ends_with_action = true },
  { on = "saw_enemy", say = "There!", reply = "copy" }, { on = "copy", say = "Copy." },
  { on = "enemy_down", say = "Down." },
}
wits.character "c" { barks = { "talk" }, tactics = { "push" }, goals = { "obey", "own" }, actions = { "work" } }
]]

-- The lines that follow a speech, during which `begin` is called and then `finish`.
local function after_a_speech(begin, finish)
  local world = game.new(INTERRUPTED)
  local agent = world:add("c", "red", 0, 0)
  world.ai:say(agent, "speech")
  world:play(0.5)
  world:clear()
  local made = begin(world, agent)
  world:play(1)
  if finish then finish(world, agent, made) end
  world:play(10)
  return world:names("bark")
end

local function set(fact, value)
  return function(world, agent) assert(world.ai:set_fact(agent, fact, value)) end
end

t.test("the lines of a tactic and its orders die with it, but not its last words", function()
  t.same(after_a_speech(set("go", true)), "starting working fleeting ordered")
  t.same(after_a_speech(set("go", true), set("go", false)), "stopped")
end)

t.test("a line dies with the agent's own action only if its rule says so", function()
  t.same(after_a_speech(set("alone", true)), "working fleeting")
  t.same(after_a_speech(set("alone", true), set("alone", false)), "working")
end)

t.test("a line about an enemy dies when that enemy does, or becomes an ally", function()
  local function intrude(world) return world:add(nil, "blue", 5, 0) end
  t.same(after_a_speech(intrude), "saw_enemy")
  t.same(after_a_speech(intrude, function(world, _, enemy) world.ai:set_aspect(enemy, "body") end), "enemy_down")
  t.same(after_a_speech(intrude, function(world) world.ai:set_relation("red", "blue", "allied") end), "")
end)

t.test("nobody replies about an enemy that has died meanwhile", function()
  for aspect, replies in pairs { ordinary = 1, body = 0 } do
    local world = game.new(INTERRUPTED)
    world:add("c", "red", 0, 0)
    world:add("c", "red", 0, 1)
    local enemy = world:add(nil, "blue", 5, 0)
    world:play(0.4)
    t.same(world:names("bark"), "saw_enemy")
    world.ai:set_aspect(enemy, aspect)
    world:play(3)
    t.same(#world:events("bark", "copy"), replies)
  end
end)

t.run()
