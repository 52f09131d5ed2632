-- Following, defending and making way.
local test = require "wits.test"
local team = require "team"

for _, exit in ipairs {
  { "sneaks", { { "sneak", to = "a" } } },
  { "shoots his way", { { "fire", at = "b" }, { "run", to = "b" }, { "fire", at = "f" }, { "run", to = "a" } } },
  {
    "shuts the door on his way",
    { { "run", to = "b" }, { "use", thing = "door", animation = "close_door" }, { "run", to = "a" } },
  },
} do
  test.case("they defend inside the safe room and outside it, when the player " .. exit[1] .. " out", function()
    local scene = team.start { { "wait", seconds = 6 }, table.unpack(exit[2]) }
    team.expect_kill_at(scene, { 7.5, 6.5 })
    scene:wait(20)
    scene:expect { who = "Player", near = "a", metres = 1.5 }
    team.expect_together(scene)
    team.expect_kill_at(scene, { 23.5, 1.5 })
  end)
end

test.case("they follow him back into the safe room, and out again", function()
  local scene = team.start {
    { "run", to = "a" }, { "wait", seconds = 4 }, { "run", to = "h" }, { "wait", seconds = 12 }, { "run", to = "f" },
  }
  scene:wait(17)
  for _, name in ipairs(team.names) do test.check(scene:who(name).x < 8, name .. " is inside") end
  team.expect_kill_at(scene, { 7.5, 6.5 })
  scene:wait(20)
  test.check(scene:who("Player").x > 55)
  team.expect_together(scene)
end)

test.case("he says when there is no way to the player", function()
  local scene = team.start()
  scene:move("Ash", "x")
  scene:within(3, { who = "Ash", bark = "cut_off" })
end)

test.case("by sight alone they follow too", function()
  local scene = test.given {
    cast = {
      player = { beacon = false, steps = { { "wait", seconds = 1 }, { "walk", to = "f" } } },
      companion = { beacon = false },
    },
  }
  scene:wait(45)
  test.check(scene:who("Player").x > 55)
  team.expect_together(scene)
end)

test.case("a fight that cannot be won does not keep them from the player", function()
  local scene = team.start { { "wait", seconds = 3 }, { "run", to = "f" } }
  scene:spawn("statue", { 1.5, 1.5 })
  scene:in_order(25, { { who = "Ash", goal = "defend" }, { who = "Ash", goal = "catch_up" } })
  scene:wait(25 - scene.time)
  team.expect_together(scene)
end)

test.case("from 18 m a companion shoots at an enemy who is armed, and at no other", function()
  for _, weapon in ipairs { "rifle", false } do
    local room = "p.................e\nc.................."
    local scene = test.given { room = room, markers = { e = "statue" }, cast = { statue = { weapon = weapon } } }
    scene:wait(3)
    test.equal(#scene:all { who = "Ash", shot = true } > 0, weapon == "rifle")
  end
end)

test.case("he steps out of the line of fire, and stays out", function()
  local scene = team.start()
  scene:move("Ash", { 6.5, 3.5 })
  scene:wait(2)
  scene:expect { who = "Ash", goal = "make_way" }
  scene:never { move = true, after = scene:now() }
  scene:wait(10)
  local ash = scene:who "Ash"
  test.check(ash.x < 4.5 or math.abs(ash.y - 3.5) >= 0.8, "he is behind the player, or to one side")
end)

test.case("he leaves a doorway that the player is near", function()
  local scene = test.given { cast = { player = { facing = "north" } } }
  scene:move("Ash", { 7.6, 3.5 })
  scene:wait(3)
  scene:expect { who = "Ash", goal = "make_way" }
  scene:expect { who = "Ash", far_from = "door@8,3", metres = 1.2 }
end)
