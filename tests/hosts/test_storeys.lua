-- The stock cast where the ground is not flat, and z is not up.
local support = require "support"

local STOREY = 3.5

local function armed_soldier(world)
  local ai = support.new {
    up = "y", world = world, read_scripts = function() return { ["cast.lua"] = 'require "wits.soldier"' } end,
  }
  local soldier = assert(ai:add_agent { character = "soldier", team = "red" })
  assert(ai:set_fact(soldier, "armed", true) and ai:set_fact(soldier, "loaded", true))
  return ai
end

-- What he does in the first second after a grenade comes to rest, in his hearing, at a point.
local function meet_grenade(position)
  local ai <close> = armed_soldier()
  local grenade = assert(ai:add_entity { kind = "grenade", position = position, props = { landed = true } })
  assert(ai:set_aspect(grenade, "hazard") and ai:noise { kind = "clink", position = position, source = grenade })
  local done = {}
  local events = support.play(ai, 1, function(event)
    if event.type == "action_start" then done[event.name] = true end
    if event.type == "animate" then ai:finish(event.command, true) end
  end)
  return done, events.move[1]
end

support.test("he runs along the floor from a grenade a few steps up or down", function()
  for _, height in ipairs { -1, 0, 1 } do
    local done, move = meet_grenade { 4, height, 0 }
    assert(done.run_clear, "he does not run from a height of " .. height)
    assert(move.position.x < -2 and move.position.y == 0, "he runs to a height of " .. move.position.y)
  end
end)

support.test("he does not flee a grenade on another storey", function()
  for _, height in ipairs { -STOREY, STOREY } do
    local done = meet_grenade { 1, height, 0 }
    assert(not done.run_clear and not done.dive, height)
  end
end)

support.test("he waits for a grenade in flight to land", function()
  local ai <close> = armed_soldier()
  local grenade = assert(ai:add_entity { kind = "grenade", position = { 5, 1.5, 0 } })
  assert(ai:set_aspect(grenade, "hazard"))
  for frame = 1, 30 do
    assert(ai:set_pose(grenade, { 5 - frame / 10, 1.5, 0 }) and ai:tick(1 / 60))
    for event in ai:events() do assert(event.name ~= "avoid_danger", "he flees on frame " .. frame) end
  end
end)

support.test("he runs for cover on another storey only if the stairs are near", function()
  for stairs, wanted in pairs { [4] = true, [40] = false } do
    local ai <close> = armed_soldier {
      visible = function(_, to) return to.y < STOREY or to.y > STOREY + 1 end,
      path_cost = function(from, to) return math.abs(to.x - from.x) + (to.y ~= from.y and stairs or 0) end,
    }
    assert(ai:add_entity { team = "blue", position = { 12, 0, 0 } })
    assert(ai:add_place { kind = "cover", position = { 1, STOREY, 0 }, props = { low = true } })
    local climbs = false
    support.play(ai, 2, function(event)
      if event.type == "move" then climbs = event.position.y == STOREY end
      if event.type == "cancel" then climbs = false end
    end)
    support.same({ stairs, climbs }, { stairs, wanted })
  end
end)

support.run()
