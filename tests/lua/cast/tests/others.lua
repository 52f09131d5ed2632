-- The assassin and the rat, who have the soldier's goals and actions of their own, and a hound that follows.
local test = require "wits.test"

test.case("the assassin cloaks, lunges, runs for hiding and comes again", function()
  local scene = test.given {
    cast = { soldier = { character = "assassin", weapon = false } },
    room = [[
      ......................
      ..s...............f...
      ......................
      ......................
      ...........##.........
      ...........##.........
      ......................
      ......................
      ......................
    ]],
  }
  scene:in_order(30, {
    { who = "Sam", afflicted = "cloaked" },
    { who = "Sam", action = "stalk" },
    { who = "Foe", hit = "blade" },
    { who = "Sam", animate = "crouch" },
  })
  test.check(not scene:in_view("Foe", "Sam", 0.9), "he is hidden")
  scene:in_order(30, { { who = "Sam", afflicted = "cloaked", after = scene:now() }, { who = "Foe", hit = "blade" } })
  scene:times(#scene:all { who = "Sam", goal = "kill_enemy" }, { who = "Sam", goal = true })
end)

test.case("the rat would like to kill, but can only patrol", function()
  local scene = test.given {
    room = "1..s.......2....f...", cast = { soldier = { character = "rat", body = "rat", weapon = false } },
  }
  scene:wait(25)
  test.equal(scene:expect({ who = "Sam", goal_stop = "kill_enemy" }).reason, "no_plan")
  test.between(#scene:all { who = "Sam", action = "keep_watch" }, 3, 10)
  scene:times(#scene:all { who = "Sam", goal = "patrol" }, { who = "Sam", goal = true })
end)

test.case("a move that follows ends beside a target that has moved on", function()
  local scene = test.given {
    cast = { soldier = { character = "hound", weapon = false } },
    room = [[
      ......................
      ..s.......f...........
      ......................
      ......................
      ......................
    ]],
  }
  scene:within(5, { who = "Sam", action = "heel" })
  for step = 1, 6 do
    scene:wait(0.7)
    scene:move("Foe", { 10 + step, 1 + step // 2 })
  end
  scene:within(20, { who = "Sam", action_stop = "heel" })
  test.check(scene:distance("Sam", "Foe") < 2, "the hound is beside it")
  scene:times(1, { who = "Sam", action = "heel" })
end)
