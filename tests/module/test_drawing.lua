-- Drawing, from a game that is written in Lua.
local t = require "support"

t.test("a picture is a list of shapes, of the layers asked for", function()
  local ai, guard = t.standoff()
  ai:tick(0.1)
  local shapes = assert(ai:draw { layers = { "bodies" }, selected = guard, selected_layers = { "sight" } })
  local counts = {}
  for _, shape in ipairs(shapes) do
    counts[shape.layer] = (counts[shape.layer] or 0) + 1
    if shape.layer == "sight" then t.same({ shape.type, shape.object }, { "sector", guard }) end
  end
  t.same(counts.bodies, 2)
  t.same(#shapes, counts.bodies + counts.sight)
  assert(#ai:draw() > #shapes)
  t.raises("bodies", ai.draw, ai, { layers = { "bodys" } })
end)

t.test("sight is strong ahead and nothing far behind, and an id has a label", function()
  local ai, guard = t.standoff()
  assert(ai:sight_strength(guard, { 5, 0, 0 }) > ai:sight_strength(guard, { 5, 0, 0 }, 0))
  t.same(ai:sight_strength(guard, { -20, 0, 0 }), 0.0)
  t.same(ai:label(guard, ai:add_entity { name = "Rex", position = { 1, 1, 0 } }), "Rex")
end)

t.run()
