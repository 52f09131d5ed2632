-- Meetings, with the scripts of their page in the manual.
local t = require "support"
local Crowd = require "crowd"

local SCRIPT = ""
for block in t.read("docs/designers/meetings.md"):gmatch "\n```lua\n(.-\n)```" do SCRIPT = SCRIPT .. block end

local function changed(old, new, script)
  script = script or SCRIPT
  local from, to = script:find(old, 1, true)
  return script:sub(1, assert(from, old) - 1) .. new .. script:sub(to + 1)
end

local VILLAGER = { character = "villager" }

local function pair(script)
  local game = Crowd.new(script or SCRIPT)
  return game, game:add("Ann", 0, 0, VILLAGER), game:add("Bob", 8, 0, VILLAGER)
end

local function until_talking(game)
  assert(game:play(10, function() return #game:playing "talk" > 0 end), game:story())
end

local function endings(game)
  local found = {}
  for i, event in ipairs(game:all "tactic_stop") do found[i] = event.reason .. ": " .. tostring(event.message) end
  return found
end

local function goal_of(game, agent)
  local goals = game:all("goal", nil, agent)
  return goals[#goals].name
end

t.test("two walk up, face each other, speak in turn, and part until their cooldown is over", function()
  local game, ann, bob = pair()
  game:play(30)
  t.same(endings(game), { "done: nil" })
  local host = game:all("tactic")[1].agent
  local speakers = host == ann and "Ann Bob" or "Bob Ann"
  t.same({ game:who("animate", "talk"), game:who "bark" }, { speakers, speakers })
  local talks = game:all("animate", "talk")
  assert(talks[2].time - talks[1].time >= 2 and math.abs(talks[1].values.aim.x - 4) < 1e-6)
  assert(math.abs(game.at[bob][1] - game.at[ann][1] - 1.4) < 1e-6)
  t.same({ game.ai:squad_of(ann), game.ai:list_squads(), goal_of(game, bob) }, { nil, {}, "idle" })
  t.contains(game.ai:why(bob), "it is cooling down")
  game:play(15)
  t.same(#game:all "tactic", 2)
end)

t.test("the first to arrive stands by", function()
  local game, ann, bob = pair(changed("subject = spot", "subject = function() return wits.vector(0, 0) end"))
  game:play(3)
  t.contains(game.ai:why(ann), "Ann stands by for its next order in a meeting")
  until_talking(game)
  t.same({ #game:all("goal", "idle", ann), #game:all("goal", "idle", bob) }, { 1, 1 })
  assert(game.ai:time() > 4)
end)

t.test("an agent with a better goal neither hosts nor joins, and the next nearest is asked", function()
  local game, ann, bob = pair()
  game.ai:set_fact(bob, "scared", true)
  game:play(2)
  t.contains(game.ai:why(ann), "too few suit the role guest: Bob would refuse meet: it is busy with hide")
  t.contains(game.ai:why(bob), "too few suit the role host: Bob would refuse meet: it is busy with hide")
  t.same(game.ai:describe(ann).meetings[1].verdict, "unmanned")
  local cy = game:add("Cy", 9, 0, VILLAGER)
  game:play(1.5)
  t.same({ goal_of(game, ann), goal_of(game, bob), goal_of(game, cy) }, { "meet", "hide", "meet" })
  t.contains(game.ai:why(cy), "The meeting of 2 has followed chat since")
end)

t.test("a goal's own priority and intent say whether the agent is willing", function()
  local shy = "priority = function(agent, at) return not agent.vars.shy and agent:distance(at) < 9 and 0.4 end"
  local game, ann, bob = pair(changed("priority = 0.4", shy))
  game.ai:set_var(bob, "shy", true)
  game:play(3)
  t.contains(game.ai:why(ann), "Bob would refuse meet: the goal's priority is 0")
  game.ai:set_var(bob, "shy", false)
  until_talking(game)

  local script = changed('"idle", "hide", "meet",', '"idle", "hide",') .. [[
    wits.intent "social" { priority = function(agent) return agent.vars.lonely or 0.05 end, goals = { "meet" } }]]
  game, ann, bob = pair(changed('tactics = { "chat" },', 'intents = { "social" }, tactics = { "chat" },', script))
  game.ai:set_var(ann, "lonely", 0.4)
  game:play(2.5)
  t.same(#game:all "tactic", 0)
  game.ai:set_var(bob, "lonely", 0.4)
  until_talking(game)
end)

t.test("enemies, and distant or paused agents, do not meet", function()
  local game = Crowd.new(SCRIPT)
  local ann = game:add("Ann", 0, 0, VILLAGER)
  game:add("Far", 10.5, 0, VILLAGER)
  game:add("Foe", 1, 0, { character = "villager", team = "blue" })
  game.ai:pause(game:add("Stunned", 0, -4, VILLAGER), true)
  game:play(5)
  t.same(#game:all "tactic", 0)
  t.contains(game.ai:why(ann), "it needs 1 more within 10 m, and 0 of those who have it are free")
end)

local departures = {
  ["hide came first"] = function(ai, id) ai:set_fact(id, "scared", true) end,
  ["the agent was removed"] = function(ai, id) ai:remove(id) end,
  ["the agent was suspended"] = function(ai, id) ai:suspend(id, true) end,
  ["the agent is down"] = function(ai, id) ai:set_aspect(id, "body") end,
  ["the agent no longer has the tactic"] = function(ai, id) ai:set_character(id, "regular") end,
  ["the agent was teleported away"] = function(ai, id) ai:set_pose(id, { 900, 0, 0 }) end,
}

t.test("whichever leaves, and for whatever reason, the other is told and released", function()
  local handler = "on = { meeting_ended = function(agent, news, about) agent:emit('told', { news.left, about }) end },"
  for why, depart in pairs(departures) do
    for leaver = 1, 2 do
      local game, ann, bob = pair(changed('tactics = { "chat" },', handler .. 'tactics = { "chat" },'))
      local gone, other = leaver == 1 and ann or bob, leaver == 1 and bob or ann
      until_talking(game)
      depart(game.ai, gone)
      game:play(0.4)
      t.same(endings(game), { ("interrupted: %s left: %s"):format(game.names[gone], why) })
      t.same({ game:playing "talk", game:playing "nod", goal_of(game, other) }, { {}, {}, "idle" })
      t.same(game:all("custom", "told", other)[1].values, { false, gone })
      game:play(1.5)
      t.contains(game.ai:why(other), why)
    end
  end
end)

t.test("an action of several stages never outlives its meeting", function()
  local stages = "run = function(agent) agent:wait(0.01) return agent.meeting.size > 1 and 'again' or nil end"
  local game, ann, bob = pair(changed('run = function(agent) face(agent, "nod") end', stages))
  until_talking(game)
  game.ai:remove(game:playing("talk")[1])
  game:play(1)
  t.same(goal_of(game, game.ai:exists(ann) and ann or bob), "idle")
end)

t.test("an order that fails ends the meeting as failed", function()
  local game = pair(changed('action "speak" {', 'action "speak" { check = function() return false, "hoarse" end,'))
  game:play(5)
  t.same(#endings(game), 1)
  assert(endings(game)[1]:find "^failed: %a+ refused speak: .*hoarse", endings(game)[1])
end)

t.test("a group sits at a table, and goes on without one that it can spare", function()
  local game = Crowd.new(SCRIPT)
  game.ai:add_place { kind = "table", position = { 5, 5, 0 } }
  for i = 1, 5 do game:add("r" .. i, i, 0, { character = "regular" }) end
  assert(game:play(10, function() return #game:playing "nod" == 4 end))
  local meeting = game.ai:describe_squad(game.ai:list_squads()[1])
  t.same({ meeting.is_meeting, #meeting.members }, { true, 4 })
  game.ai:set_fact(meeting.members[3].agent, "scared", true)
  game:play(0.2)
  t.same({ #game:playing "nod", endings(game) }, { 3, {} })
  assert(game:play(30, function() return #endings(game) > 0 end))
  t.same({ endings(game)[1], #game:all("bark", "host") }, { "done: nil", 6 })
end)

local DRILL = changed('tactics = { "chat" },', 'tactics = { "chat", "drill" },') .. [[
wits.tactic "drill" { priority = function(leader) return leader.vars.drill end, roles = { { name = "any", max = 6 } },
  stages = { { name = "stand", lasts = 3, orders = { { goal = "idle_order" } } } }, cooldown = 4 }
wits.goal "idle_order" { ordered = true, wants = { rested = true } }]]
DRILL = changed('goals = { "idle",', 'goals = { "idle_order", "idle",', DRILL)

t.test("members keep their squad, whose tactic comes first", function()
  local game, ann, bob = pair(DRILL)
  until_talking(game)
  local squad = game.ai:squad_of(ann)
  t.same({ game.ai:squad_of(bob), #game.ai:list_squads() }, { assert(squad), 2 })
  for _, id in ipairs { ann, bob } do game.ai:set_var(id, "drill", true) end
  game:play(0.5)
  t.contains(endings(game)[1], "left: its squad is following a tactic")
  t.same({ game.ai:list_squads(), goal_of(game, ann), goal_of(game, bob) }, { { squad }, "idle_order", "idle_order" })
  t.contains(game.ai:why(ann), "It is in no meeting, because its squad's tactic comes first.")
end)

t.test("a meeting carries on through a reload, and ends if its stages change", function()
  local game = pair()
  until_talking(game)
  game:reload(changed('face(agent, "talk")', 'face(agent, "shout")'))
  game:play(5)
  t.same({ endings(game), #game:all("animate", "shout") }, { { "done: nil" }, 1 })

  game = pair()
  until_talking(game)
  local saved = game.ai:save()
  game:reload(changed('name = "reply"', 'name = "answer"'))
  game:play(1.5)
  t.same({ endings(game), #game:all "tactic" }, { { "reload: its roles, stages or orders changed" }, 2 })
  game.commands, game.events = {}, {}
  assert(game.ai:load(saved))
  t.same(game.ai:list_squads(), {})
  game:play(10)
  t.same(endings(game), { "reload: its roles, stages or orders changed", "done: nil" })
end)

-- A village in which the game does everything that can upset a meeting.
local function random_village(seed, each_second)
  math.randomseed(seed)
  local game, ids = Crowd.new(changed("cooldown = 30", "cooldown = 2", DRILL)), {}
  game.ai:add_place { kind = "table", position = { 20, 20, 0 } }
  local function add(i)
    local character = i % 4 == 0 and "regular" or "villager"
    ids[i] = game:add("v" .. i, math.random(40), math.random(40), { character = character })
  end
  for i = 1, 24 do add(i) end
  local upsets = {
    function(id) game.ai:set_fact(id, "scared", true) end,
    function(id) game.ai:set_var(id, "drill", math.random(4) == 1) end,
    function(id) game.ai:suspend(id, math.random(3) == 1) end,
    function(id) game.ai:set_squad(id, math.random(0, 2)) end,
    function(id) game.ai:set_team(id, math.random(4) == 1 and "blue" or "red") end,
    function(id, i) add(i, game.ai:remove(id)) end,
  }
  local most = 0
  for _ = 1, 40 do
    local i, busy, running = math.random(#ids), {}, 0
    upsets[math.random(#upsets)](ids[i], i)
    game:play(1)
    for _, id in ipairs(game.ai:list_squads()) do
      local squad = game.ai:describe_squad(id)
      running = running + (squad.is_meeting and 1 or 0)
      for _, member in ipairs(squad.tactic and squad.members or {}) do
        assert(not busy[member.agent], "an agent follows two tactics")
        busy[member.agent] = true
      end
    end
    for _, id in ipairs(game:playing "talk") do assert(busy[id], "an agent talks alone") end
    most = math.max(most, running)
    if each_second then each_second(game) end
  end
  for _, id in ipairs(ids) do game.ai:remove(id) end
  game:play(0.02)
  t.same({ #game:all "tactic_stop", #game:all "order_stop" }, { #game:all "tactic", #game:all "order" })
  assert(most >= 4, "too few meetings ran at once")
  return game
end

t.test("whatever the game does, every meeting ends once, and a save and a load change nothing", function()
  for seed = 1, 6 do
    local loaded = random_village(seed, function(game) assert(game.ai:load(game.ai:save())) end)
    assert(loaded:story() == random_village(seed):story(), "seed " .. seed)
  end
end)

t.test("a faulty meeting is refused", function()
  local function refuses(part, old, new) t.raises(part, Crowd.new, changed(old, new)) end
  refuses('its first stage needs an order for role "guest"', '{ goal = "meet",', '{ role = "host", goal = "meet",')
  refuses("need a `min` of at least 2 in all", '{ name = "guest" }', '{ name = "guest", min = 0 }')
  refuses('gives role "host" two orders', '{ role = "guest", goal = "listen" }', '{ goal = "listen" }')
  refuses("meet_within", "meet_within = 10", "meet_within = 0")
end)

t.run()
