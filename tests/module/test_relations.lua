-- One agent's own relation toward one body, disguises, and changes that are witnessed.
local host = require "wits.host"
local t = require "support"

local script = [[
local wits = require "wits"
wits.stimulus "theft" { witnessed = true }
wits.sensor "recognise" { every = 0.1, run = function(agent)
  for _, other in ipairs(agent:memories("ally", { visible = true, within = 6 })) do
    if other.props.disguised then agent:set_relation(other, "hostile") end
  end
end }
wits.character "guard" { on = {
  treat = function(agent, values)
    agent:set_relation(values.who, values.as)
    agent.vars.now = values.who.type
  end,
  saw_change = function(agent, _, change) agent.vars.doer = change.source and change.source.name or "unknown" end,
  gossip = function(agent) agent:report(agent:recall("change"), "team") end,
} }
wits.character "officer" { extends = "guard", senses = { sensors = { "recognise" } } }
]]

local function open(config)
  config = config or {}
  config.read_scripts = function() return { ["main.lua"] = script } end
  return t.new(config)
end

local function add(ai, character, y, facing)
  return assert(ai:add_agent { character = character, team = "red", position = { 0, y, 0 }, facing = facing })
end

local function memory_of(ai, agent, field, value)
  for _, memory in ipairs(ai:describe(agent).memories) do
    if memory[field] == value then return memory end
  end
  return {}
end

local function type_of(ai, agent, other) return memory_of(ai, agent, "id", other).type end

local function play(ai, seconds)
  local errors = t.play(ai, seconds).error
  assert(#errors == 0, errors[1] and errors[1].message)
end

local TYPES = { hostile = "contact", neutral = "neutral", allied = "ally" }

for _, side in ipairs { { "red", "ally" }, { "blue", "contact" }, { false, "neutral" } } do
  for _, relation in ipairs { "hostile", "neutral", "allied" } do
    local team, usual, type = side[1], side[2], TYPES[relation]
    t.test(("one agent treats a body of team %s as %s, until that is cleared"):format(team, relation), function()
      local ai = open()
      local one, other = add(ai, "guard", 0), add(ai, "guard", 1)
      local stranger = ai:add_entity { team = team or nil, position = { 5, 0, 0 } }
      play(ai, 2)
      assert(ai:set_agent_relation(one, stranger, relation))
      t.same(type_of(ai, one, stranger), type)
      assert(ai:load(ai:save()) and ai:reload())
      play(ai, 2)
      t.same({ type_of(ai, one, stranger), type_of(ai, other, stranger) }, { type, usual })
      local described = ai:describe(one)
      t.same({ described.target, memory_of(ai, one, "id", stranger).visible, described.relations },
        { type == "contact" and stranger or nil, true, { { subject = stranger, relation = relation } } })
      t.same(described.alarm > 0, type == "contact")
      t.contains(ai:why(one), " as " .. relation .. ".")
      assert(ai:clear_agent_relation(one, stranger))
      t.same({ type_of(ai, one, stranger), ai:describe(one).relations }, { usual, {} })
      play(ai, 2)
      t.same(ai:describe(one).target, usual == "contact" and stranger or nil)
    end)
  end
end

t.test("a script sets and clears a relation, and sees the memory follow in the same callback", function()
  local ai = open()
  local guard, thief = add(ai, "guard", 0), ai:add_entity { team = "red", position = { 5, 0, 0 } }
  local who = host.id(thief)
  play(ai, 1)
  for _, step in ipairs { { "hostile", "contact" }, { nil, "ally" } } do
    assert(ai:signal(guard, "treat", { who = who, as = step[1] }))
    play(ai, 0.05)
    t.same(ai:var(guard, "now"), step[2])
  end
  assert(ai:signal(guard, "treat", { who = who, as = "hostil" }))
  t.contains(t.play(ai, 0.05).error[1].message, 'did you mean "hostile"')
  t.refused("itself", ai:set_agent_relation(guard, guard, "hostile"))
  t.refused("place", ai:set_agent_relation(guard, ai:add_place { kind = "door" }, "hostile"))
end)

t.test("a relation outlasts the memory, but not forgetting everything", function()
  local ai = open()
  local guard, thief = add(ai, "guard", 0), ai:add_entity { team = "red", position = { -500, 0, 0 } }
  assert(ai:set_agent_relation(guard, thief, "hostile"))
  play(ai, 100)
  t.same(type_of(ai, guard, thief), nil)
  assert(ai:set_pose(thief, { 5, 0, 0 }))
  play(ai, 2)
  t.same(ai:describe(guard).target, thief)
  assert(ai:forget(guard))
  play(ai, 1)
  t.same(type_of(ai, guard, thief), "ally")
end)

t.test("forgiving one enemy leaves its team's other attacks standing", function()
  local ai = open()
  local guard = add(ai, "guard", 0)
  local seen = ai:add_entity { team = "blue", position = { 5, 0, 0 } }
  local hidden = ai:add_entity { team = "blue", position = { -9, 0, 0 } }
  play(ai, 2)
  for _, source in ipairs { seen, hidden } do
    assert(ai:noise { kind = "shot", source = source, position = ai:describe(source).position, radius = 30 })
  end
  play(ai, 0.5)
  assert(ai:set_agent_relation(guard, seen, "neutral"))
  t.same({ memory_of(ai, guard, "source", seen).dismissed, memory_of(ai, guard, "source", hidden).dismissed },
    { true, false })
  assert(ai:describe(guard).alarm > 0.5)
end)

t.test("a late ray does not make a new enemy harmless again", function()
  local tickets = {}
  local ai = open { world = { visible = function(_, _, _, ticket)
    tickets[#tickets + 1] = ticket
    return host.later
  end } }
  local guard, thief = add(ai, "guard", 0), ai:add_entity { team = "red", position = { 5, 0, 0 } }
  local function answer()
    for _, ticket in ipairs(tickets) do assert(ai:answer_ray(ticket, true)) end
    tickets = {}
  end
  while #tickets == 0 or not type_of(ai, guard, thief) do
    answer()
    play(ai, 0.05)
  end
  assert(ai:set_agent_relation(guard, thief, "hostile"))
  for _ = 1, 20 do
    answer()
    play(ai, 0.05)
    t.same(type_of(ai, guard, thief), "contact")
  end
end)

t.test("a disguise fools the guard, whatever the officer that sees through it reports", function()
  local ai = open()
  local guard, officer = add(ai, "guard", 0), add(ai, "officer", 1)
  assert(ai:set_group(guard, 1) and ai:set_group(officer, 1))
  local spy = ai:add_entity { team = "red", position = { 10, 0, 0 }, props = { disguised = true } }
  play(ai, 2)
  t.same(type_of(ai, officer, spy), "ally")
  assert(ai:set_pose(spy, { 5, 0, 0 }))
  play(ai, 3)
  t.same({ ai:describe(officer).target, type_of(ai, guard, spy), ai:describe(guard).alarm }, { spy, "ally", 0.0 })
end)

-- A guard faces a chest, with a thief beside it or behind the guard.
local function theft(case)
  local ai = open()
  local guard = add(ai, "guard", 0)
  local chest = ai:add_place { kind = "chest", position = { case.chest or 5, 0, 0 } }
  local thief = ai:add_entity { name = "Tam", team = case.team, position = { case.thief or 5, 1, 0 } }
  play(ai, 3)
  assert(ai:mark_change(chest, case.kind or "theft", thief))
  assert(ai:load(ai:save()))
  if case.after then case.after(ai, guard, thief) end
  play(ai, 2)
  return ai:var(guard, "doer"), ai, guard, thief
end

t.test("a witness knows the doer, of whatever team", function()
  for _, team in ipairs { "red", "blue", false } do t.same(theft { team = team or nil }, "Tam") end
  t.contains(select(2, theft {}):why(select(3, theft {})), "by Tam")
end)

t.test("a kind of change that is not `witnessed` names nobody, and an ally's is ignored", function()
  t.same({ (theft { kind = "opened" }), (theft { kind = "opened", team = "red" }) }, { "unknown" })
end)

t.test("an agent that did not see the doer at the time does not know who it was", function()
  t.same(theft { thief = -5, team = "red" }, "unknown")
  t.same(theft { thief = -5, after = function(ai, _, thief) ai:set_pose(thief, { 5, 1, 0 }) end }, "unknown")
end)

t.test("an agent that finds the change later does not know who it was", function()
  t.same(theft { chest = -5, after = function(ai, guard)
    play(ai, 5)
    assert(ai:set_pose(guard, { 0, 0, 0 }, { -1, 0, 0 }))
  end }, "unknown")
end)

t.test("a witness's report names the doer, and one that does not leaves the name", function()
  local _, ai, guard, thief = theft {}
  local latecomer = add(ai, "guard", 1)
  play(ai, 1)
  t.same({ ai:var(latecomer, "doer"), memory_of(ai, latecomer, "type", "change").source }, { "unknown" })
  for _, teller in ipairs { latecomer, guard } do
    assert(ai:signal(teller, "gossip"))
    play(ai, 1)
    t.same(memory_of(ai, guard, "type", "change").source, thief)
  end
  t.same(memory_of(ai, latecomer, "type", "change").source, thief)
end)

t.run()
