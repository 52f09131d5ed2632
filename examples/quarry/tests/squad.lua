local test = require "wits.test"

test.case("the sniper fires twice from a tower, and then moves to another", { seeds = 3 }, function()
  local scene = test.given { cast = { intruder = { fights = false } } }
  scene:within(15, { who = "Sato", bark = "relocating" })
  test.check(scene:distance("Sato", "tower_2") < 1.5, "it starts on the tower farthest from the intruder")
  scene:times(2, { who = "Sato", shot = true })
  while #scene:all { who = "Sato", shot = true } < 3 and scene.time < 30 do scene:wait(0.1) end
  scene:times(3, { who = "Sato", shot = true })
  test.check(scene:distance("Sato", "tower_2") > 4, "its third shot is from another tower")
end)

test.case("a shot from a tower passes over an ally on the ground", function()
  local scene = test.given { cast = { intruder = { fights = false } }, body = { human = { speed = 0.01 } } }
  scene:move("Sato", "tower_2")
  scene:move("Adams", { x = 8.5, y = 8.5 })
  scene:play("Sato", "fire", "Intruder")
  scene:within(0.5, { who = "Intruder", hit = "bullet" })
  test.equal(scene:who("Adams").health, 100)
end)

test.case("the shotgunner closes in before it fires", { seeds = 3 }, function()
  local scene = test.given { body = { human = { health = 1000 } } }
  scene:within(25, { who = "Grant", shot = true })
  test.between(scene:distance("Grant", "Intruder"), 0, 7.5)
end)

test.case("the medic treats an ally who is hurt", { seeds = 3 }, function()
  local scene = test.given { cast = { intruder = { fights = false } } }
  scene:hide "Intruder"
  scene:hurt("Baker", 50)
  scene:in_order(10, { { who = "Moss", bark = "first_aid" }, { who = "Moss", landed = "heal" } })
  test.equal(scene:who("Baker").health, 100)
end)

test.case("one of the squad goes round to the intruder's side, and never the medic", { seeds = 3 }, function()
  local scene = test.given { cast = { intruder = { fights = false } } }
  scene:never { who = "Moss", order = "go_round" }
  local flanker = scene:within(15, { order = "go_round" }).who or ""
  scene:within(12, { who = flanker, order_stop = "go_round" })
  test.between(math.abs(scene:who(flanker).y - scene:who("Intruder").y), 4, 7)
end)
