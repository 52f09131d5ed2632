-- What has to stay true of the guards. `wits test` runs every file in this folder.
local test = require "wits.test"

test.case("the guard calls out, shoots, and reloads when empty", function()
  local scene = test.given { room = "g.......@" }
  scene:within(2, { who = "Adams", bark = "saw_enemy" })
  scene:in_order(12, {
    { who = "Adams", action = "shoot" },
    { who = "Intruder", hit = true },
    { who = "Adams", action = "reload" },
  })
end)

test.case("the guard keeps patrolling when a wall hides the intruder", { seeds = 3 }, function()
  local scene = test.given {
    room = [[
      g..1...2..#...
      ..........#.@.
    ]],
  }
  scene:never { goal = "kill_enemy" }
  scene:within(10, { who = "Adams", near = "2" })
end)
