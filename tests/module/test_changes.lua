-- What agents believe after a change of sides, a death, a respawn or a teleport.
local host = require "wits.host"
local t = require "support"
local game = require "walking_game"

local WATCHER = [[
wits.sensor "probe" { every = 0.05, run = function(agent)
  local vars = agent.vars
  vars.fastest = math.max(vars.fastest or 0, agent.target and agent.target.velocity:length() or 0)
  vars.shared = #agent:shared("squad", "contact")
  vars.clear = agent:can_see(wits.vector(0, 20))
  vars.walk = agent:path_cost(wits.vector(0, 20))
end }
wits.character "watcher" {
  senses = { sensors = { "probe" } },
  on = { threat_over = function(agent, context) agent.vars.over = context.dead and "dead" or "peace" end },
}
wits.character "blind" { extends = "watcher", senses = { sight = false, sensors = { "probe" } } }
]]

-- A watcher who has seen an enemy 6 m ahead. Nothing can be seen beyond x = 50.
local function standoff(visible)
  local world = game.new(WATCHER, { visible = visible or function(_, to) return to.x < 50 end })
  local watcher, enemy = world:add("watcher", "red", 0, 0), world:add(nil, "blue", 6, 0)
  world:play(2)
  t.same(world.ai:describe(watcher).awareness, "combat")
  return world, watcher, enemy
end

local function state_of(world, agent)
  local mind = world.ai:describe(agent)
  return { mind.awareness, mind.has_evidence, mind.target, mind.vars.over }
end

local function join_blind(world, watcher)
  local blind = world:add("blind", "red", -3, 0)
  assert(world.ai:set_group(watcher, 1) and world.ai:set_group(blind, 1))
  world:play(3)
  t.same(world.ai:describe(blind).awareness, "alert")
  return blind
end

t.test("a truce calms those who saw the enemy, were told of it or only heard it", function()
  local world, watcher, enemy = standoff()
  local blind, listener = join_blind(world, watcher), world:add("blind", "red", 0, 100)
  world.ai:noise { position = { 0, 105, 0 }, source = enemy }
  world:put(enemy, 60, 0)
  world:play(0.6)
  t.same(world.ai:describe(listener).awareness, "suspicious")
  world.ai:set_relation("red", "blue", "allied")
  world:play(2)
  for _, agent in ipairs { watcher, blind, listener } do
    t.same(state_of(world, agent), { "calm", false, nil, "peace" })
  end
  t.same({ world:memory(watcher, enemy).type, world:memory(blind, enemy).type }, { "ally", "ally" })
  t.same(world.ai:describe(blind).vars.shared, 0)
end)

t.test("a truce with one enemy leaves the agent fighting another", function()
  local world, watcher, enemy = standoff()
  local other = world:add(nil, "green", 7, 1)
  world:play(1)
  world.ai:set_relation("red", "blue", "neutral")
  world:play(1)
  t.same(state_of(world, watcher), { "combat", true, other })
  t.same(world:memory(watcher, enemy).type, "neutral")
end)

t.test("when a truce ends, a hidden ally is an enemy where it was last seen", function()
  local world, watcher, enemy = standoff()
  world.ai:set_relation("red", "blue", "allied")
  world:play(1)
  world:put(enemy, 60, 0)
  world:play(1)
  world.ai:set_relation("red", "blue", "hostile")
  world:play(1)
  t.same({ world.ai:describe(watcher).target, world:memory(watcher, enemy).position.x }, { enemy, 6.0 })
end)

t.test("another's new team counts once it is seen, and is then reported", function()
  local world, watcher, enemy = standoff()
  local blind = join_blind(world, watcher)
  world:put(enemy, 60, 0)
  world.ai:set_team(enemy, "red")
  world:play(2)
  t.same({ world.ai:describe(watcher).target, world.ai:describe(blind).target }, { enemy, enemy })
  world:put(enemy, 6, 0)
  world:play(2)
  t.same({ state_of(world, watcher), world:memory(blind, enemy).type }, { { "calm", false, nil, "peace" }, "ally" })
end)

t.test("a member who changes sides hears no more of its group's reports", function()
  local world, watcher, enemy = standoff()
  local blind = join_blind(world, watcher)
  world.ai:set_team(blind, "blue")
  local third = world:add(nil, "green", 7, 1)
  world:play(3)
  t.same({ world:memory(watcher, third).type, world:memory(blind, third).type }, { "contact" })
  t.same({ world:memory(blind, enemy).type, world.ai:describe(blind).vars.shared }, { "ally", 0 })
end)

t.test("the member who changes sides is the one to leave a squad, fixed or not", function()
  for _, number in ipairs { 0, 7 } do
    local world = game.new 'require "wits.tactics"\nwits.character "c" { tactics = { "search" } }'
    local members = { world:add("c", "red", 0, 0), world:add("c", "red", 0, 1), world:add("c", "red", 0, 2) }
    for _, member in ipairs(members) do assert(world.ai:set_squad(member, number)) end
    world:play(2)
    local squad = world.ai:squad_of(members[1])
    world.ai:set_team(members[1], "blue")
    world:play(2)
    t.same({ world.ai:squad_of(members[2]), world.ai:squad_of(members[3]) }, { squad, squad })
    assert(world.ai:squad_of(members[1]) ~= squad)
  end
end)

t.test("an enemy that falls behind a low wall is seen to die, and its death is reported", function()
  local world, watcher, enemy = standoff(function(_, to) return to.z > 0.9 end)
  local blind = join_blind(world, watcher)
  world.ai:set_aspect(enemy, "body")
  world:play(2)
  t.same(world:memory(watcher, enemy).type, "body")
  t.same(state_of(world, watcher), { "wary", true, nil, "dead" })
  t.same(state_of(world, blind), { "wary", true, nil, "dead" })
end)

t.test("an enemy that is removed is forgotten, but not taken for dead", function()
  local world, watcher, enemy = standoff()
  world.ai:remove(enemy)
  world:play(1)
  t.same(state_of(world, watcher), { "combat", true })
end)

t.test("a late ray does not bring back an enemy that a truce has made an ally", function()
  local tickets, is_late = {}, false
  local world, watcher, enemy = standoff(function(_, _, _, ticket)
    if is_late then table.insert(tickets, ticket) end
    return not is_late or host.later
  end)
  is_late = true
  world:play(0.5)
  is_late = false
  world.ai:set_relation("red", "blue", "allied")
  world:play(0.5)
  assert(#tickets > 0)
  for _, ticket in ipairs(tickets) do assert(world.ai:answer_ray(ticket, true)) end
  world:play(0.5)
  t.same({ state_of(world, watcher), world:memory(watcher, enemy).type }, { { "calm", false, nil, "peace" }, "ally" })
end)

t.test("a death out of sight changes nothing", function()
  local world, watcher, enemy = standoff()
  world:put(enemy, 60, 0)
  world.ai:set_aspect(enemy, "body")
  world:play(2)
  t.same(state_of(world, watcher), { "combat", true, enemy })
end)

t.test("an enemy that respawns is believed dead until it is seen again", function()
  local world, watcher, enemy = standoff()
  world.ai:set_aspect(enemy, "body")
  world:play(1)
  world.ai:set_aspect(enemy, "ordinary")
  world:put(enemy, 60, 0)
  world:play(2)
  t.same({ world:memory(watcher, enemy).type, world.ai:describe(watcher).awareness }, { "body", "wary" })
  world:put(enemy, 5, 2)
  world:play(2)
  t.same({ world.ai:describe(watcher).target, world.ai:describe(watcher).vars.fastest }, { enemy, 0 })
end)

t.test("a jump gives no believed velocity, and a sprint does", function()
  local world, watcher, enemy = standoff()
  world:put(enemy, 12, 3)
  world:play(1)
  t.same({ world:memory(watcher, enemy).position.x, world.ai:describe(watcher).vars.fastest }, { 12.0, 0 })
  world:play(0.5, function() world:put(enemy, world.at[enemy][1] + 0.6, 3) end)
  assert(math.abs(world.ai:describe(watcher).vars.fastest - 12) < 0.01)
end)

t.test("after a teleport, no ray or path cost from the old position is used", function()
  local answers = true
  local world = game.new(WATCHER, {
    visible = function() return answers or host.later end,
    path_cost = function() return answers and 90 or host.later end,
  })
  local watcher = world:add("blind", "red", 0, 0)
  world:play(1)
  t.same({ world.ai:describe(watcher).vars.clear, world.ai:describe(watcher).vars.walk }, { true, 90.0 })
  answers = false
  world:put(watcher, 0, 4)
  world:play(0.2)
  t.same({ world.ai:describe(watcher).vars.clear, world.ai:describe(watcher).vars.walk }, { false, 16.0 })
end)

t.test("a member who is teleported away leaves its squad, even in a tactic", function()
  local world = game.new [[
    wits.tactic "wait" { roles = { { name = "any", max = 3 } }, stages = { { name = "wait", lasts = 20 } } }
    wits.character "c" { tactics = { "wait" } }]]
  local first, second, third = world:add("c", "red", 0, 0), world:add("c", "red", 0, 1), world:add("c", "red", 0, 2)
  world:play(2)
  local squad = world.ai:squad_of(first)
  world:put(first, 200, 0)
  world:play(2, function() world:put(third, 0, world.at[third][2] + 1) end)
  t.same({ world.ai:squad_of(second), world.ai:squad_of(third) }, { squad, squad })
  assert(world.ai:squad_of(first) ~= squad)
end)

t.test("a prolonged memory outlasts its type's time, and then fades", function()
  local world = game.new [[
    wits.sensor "hold" { run = function(agent)
      local noise = agent:recall("noise")
      agent.vars.knows = noise ~= nil
      if noise and agent.time < 30 then agent:prolong(noise, 2) end
    end }
    wits.character "c" { senses = { sensors = { "hold" } } }]]
  local agent = world:add("c", "red", 0, 0)
  world.ai:noise { position = { 1, 0, 0 } }
  world:play(31)
  t.same(world.ai:describe(agent).vars.knows, true)
  world:play(2)
  t.same(world.ai:describe(agent).vars.knows, false)
end)

t.run()
