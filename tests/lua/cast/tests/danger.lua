-- The soldier among grenades and fire.
local test = require "wits.test"

local function drop_by_sam(scene, thing, east)
  local sam = scene:spot "Sam"
  scene:spawn(thing, { sam.x + east, sam.y })
end

test.case("he dives from a near grenade even while firing, and lives", function()
  local scene = test.given()
  scene:never { who = "Sam", hit = true }
  scene:within(30, { who = "Sam", action = "shoot" })
  drop_by_sam(scene, "grenade", 1)
  scene:within(0.58, { who = "Sam", action = "dive" })
  scene:within(30, { ending = "grenade" })
  scene:within(30, { who = "Sam", bark = "danger" })
end)

test.case("he only looks at a far grenade, and knows nothing of one behind him", function()
  local scene = test.given()
  scene:never { who = "Sam", move = true }
  scene:within(30, { who = "Sam", action = "shoot" })
  drop_by_sam(scene, "grenade", 8)
  scene:within(30, { ending = "grenade" })
  scene:times(1, { who = "Sam", action = "look_at_danger" })
  drop_by_sam(scene, "grenade", -4.5)
  scene:within(30, { ending = "grenade" })
  scene:times(1, { who = "Sam", goal = "avoid_danger" })
end)

test.case("he backs away from a fire, and does not run back into it", function()
  local scene = test.given { cast = { soldier = { weapon = false } } }
  scene:never { who = "Sam", afflicted = true }
  scene:within(30, { who = "Sam", action = "charge" })
  drop_by_sam(scene, "fire", 2.2)
  scene:in_order(30, { { who = "Sam", action = "run_clear" }, { who = "Foe", hit = "blow" } })
  test.between(#scene:all { who = "Sam", action = "run_clear" }, 1, 3)
end)

test.case("its route leads round a fire that it has seen", function()
  local scene = test.given { cast = { soldier = { weapon = false } } }
  scene:never { who = "Sam", afflicted = true }
  scene:never { who = "Sam", action = "run_clear" }
  drop_by_sam(scene, "fire", 5)
  scene:within(5.5, { who = "Foe", hit = "blow" }) -- while the fire still burns
end)

for _, company in ipairs { "with an enemy", "alone" } do
  test.case("on fire he drops a weapon, and later picks it up, " .. company, function()
    local scene = test.given()
    if company == "alone" then scene:hide "Foe" end
    scene:wait(1.5)
    drop_by_sam(scene, "fire", 0.1)
    scene:in_order(30, {
      { who = "Sam", landed = "drop" },
      { who = "Sam", action = "beat_flames" },
      { who = "Sam", cured = "burning" },
      { who = "Sam", landed = "pick_up" },
    })
    test.equal(scene:who("Sam").weapon, "rifle")
    scene:times(1, { who = "Sam", afflicted = "burning" })
  end)
end

test.case("one ally runs over and pats out a burning man", function()
  local scene = test.given {
    room = [[
      ....................
      ........s...........
      ....................
      ....................
      ....................
      ....s.......s.......
    ]],
  }
  drop_by_sam(scene, "fire", 1.5)
  scene:within(30, { who = "Sam", afflicted = "burning" })
  scene:in_order(4.98, { { landed = "pat_out", about = "Sam" }, { who = "Sam", cured = "burning" } })
  scene:wait(3)
  scene:times(1, { landed = "pat_out" })
end)
