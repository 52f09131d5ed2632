-- Points, ids and nested tables on their way in and out.
local host = require "wits.host"
local t = require "support"

t.test("a point goes in as a list, a record or a game's own type, and comes out as both", function()
  local ai <close>, guard = t.standoff()
  local own = setmetatable({}, { __index = { x = 1, y = 2, z = 3 } })
  for _, given in ipairs { { 1, 2, 3 }, { x = 1, y = 2, z = 3, w = 4 }, own } do
    assert(ai:set_pose(guard, { 0, 0, 0 }) and ai:set_pose(guard, given))
    t.same(ai:describe(guard).position, { x = 1.0, y = 2.0, z = 3.0 })
  end
  local point = ai:describe(guard).position
  t.same({ #point, point[4], tostring(point), table.unpack(point) }, { 3, nil, "(1.0, 2.0, 3.0)", 1.0, 2.0, 3.0 })
  point[2] = 9.0
  assert(ai:set_pose(guard, point))
  t.same(ai:describe(guard).position.y, 9.0)
end)

t.test("a fact's own type tells an id from an integer", function()
  local ai <close>, guard, player = t.standoff()
  for _, case in ipairs {
    { "clips", 2, 2 }, { "clips", 99, 5 }, { "armed", true, true }, { "armed", false, false },
    { "stance", "crouch", "crouch" }, { "carrying", player, player }, { "carrying", nil, nil },
    { "carrying", host.id(guard), guard }, { "carrying", { 1, 2, 3 }, { x = 1.0, y = 2.0, z = 3.0 } },
  } do
    assert(ai:set_fact(guard, case[1], case[2]))
    t.same(table.pack(ai:fact(guard, case[1])), { case[3], n = 1 })
  end
end)

t.test("scripts see host.id as a reference, x, y and z as a vector, and the rest as it is", function()
  local ai <close> = t.new {
    read_scripts = function()
      return { ["cast.lua"] = t.cast:gsub("wits.game.ask%b()", [[{
        agent.vars.who == agent, agent.vars.number == agent, agent.vars.list[3], agent.vars.where.z,
        agent.vars.by[agent], agent,
      }]]) }
    end,
  }
  local asker = ai:add_agent { character = "asker" }
  for name, value in pairs {
    who = host.id(asker), number = asker, list = { 1, 2, 3 }, where = { x = 1, y = 2, z = 3 },
    by = { [host.id(asker)] = "me" },
  } do
    assert(ai:set_var(asker, name, value))
  end
  t.same(t.play(ai, 0.5).error, {})
  t.same(ai:var(asker, "answer"), { true, false, 3, 3.0, "me", asker })
end)

local function random_value(depth)
  local kind = math.random(depth > 0 and 7 or 5)
  if kind == 1 then return math.random(2) == 1 end
  if kind == 2 then return math.random(0) end
  if kind == 3 then return math.random() end
  if kind == 4 then return utf8.char(math.random(0x7FF)):rep(math.random(0, 30)) end
  if kind == 5 then return { x = math.random(), y = -1.0, z = 0.0 } end
  local value = {}
  for i = 1, math.random(0, 4) do
    value[({ i, math.random(-9, 9), "key" .. i, "x" })[math.random(4)]] = random_value(depth - 1)
  end
  return value
end

t.test("random nested tables come back as they went in", function()
  local ai <close>, guard = t.standoff()
  math.randomseed(2)
  for _ = 1, 2000 do
    local value = random_value(5)
    assert(ai:set_var(guard, "kept", value))
    t.same(ai:var(guard, "kept"), value)
  end
  assert(ai:set_var(guard, "kept", nil))
  t.same(ai:var(guard, "kept"), nil)
end)

t.test("a value that cannot be kept raises an error that gives its path", function()
  local ai <close>, guard = t.standoff()
  local loop = {}
  loop.self = loop
  t.raises("props.list[2] must be", ai.add_entity, ai, { props = { list = { 1, print } } })
  t.raises("value.a has a key that is a boolean", ai.set_var, ai, guard, "v", { a = { [true] = 1 } })
  t.raises("value has a key that is a fraction", ai.set_var, ai, guard, "v", { [0.5] = 1 })
  t.raises("inside itself", ai.set_var, ai, guard, "v", loop)
  t.raises("values must be a table", ai.signal, ai, guard, "s", 1)
  local deep = {}
  for _ = 2, 8 do deep = { deep } end
  assert(ai:add_entity { props = deep })
  t.raises("inside 8 others", ai.add_entity, ai, { props = { deep } })
end)

t.run()
