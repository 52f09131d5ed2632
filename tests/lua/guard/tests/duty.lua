-- How the stock guard follows up a clue, and walks his round.
local test = require "wits.test"

test.case("he shuts a door that the intruder left open", function()
  local scene = test.given {
    room = [[
      ...................#....
      s..................+...i
      ...................#....
    ]],
    cast = { intruder = { steps = { { "use", thing = "door" }, { "leave" } } } },
    scenario = { ambient_light = 0.1 },
  }
  scene:in_order(40, { { who = "Sentry", bark = "saw_change" }, { who = "Sentry", landed = "close_door" } })
  scene:wait(40 - scene.time)
  scene:expect { who = "Sentry", near = { 0.5, 1.5 }, metres = 0.5 }
end)

test.case("he gives up on a noise that he cannot reach", function()
  local scene = test.given {
    room = [[
      i..x.~..s..
      .....~.....
    ]],
    cast = { intruder = { steps = { { "throw_lure", at = "x" }, { "leave" } } } },
  }
  scene:in_order(30, { { who = "Sentry", goal = "look_into" }, { who = "Sentry", awareness = "calm" } })
  scene:wait(30 - scene.time)
  scene:times(1, { who = "Sentry", goal = "look_into" })
end)

test.case("he who waits does not know that his colleague was taken down out of sight", function()
  local scene = test.given {
    room = [[
      s..t......#....
      ..........#....
      ........../....
      ..........#....
      ..........#x..i
    ]],
    cast = { intruder = { steps = { { "wait", seconds = 1 }, { "throw_lure", at = "x" }, { "leave" } } } },
  }
  scene:wait(9)
  local goer, waiter = scene:expect({ bark = "confer" }).who, scene:expect({ action = "stand_by" }).who
  scene:move(goer, { 14.5, 0.5 })
  scene:hurt(goer, 1000)
  local missed = scene:within(60, { who = waiter, bark = "ally_missing" })
  test.check(scene:within(69 - scene.time, { who = waiter, move = true }).index > missed.index, "he waited till then")
  scene:wait(69 - scene.time)
end)

local function expect_round(scene, seconds, points)
  scene:wait(seconds)
  local walks = scene:all { who = "Guard", action = "walk_round" }
  for number, point in ipairs(points) do test.equal(walks[number] and walks[number].about, point) end
end

test.case("he passes over a point that he cannot reach", function()
  expect_round(test.given(), 40, { "patrol_1", "patrol_3", "patrol_1", "patrol_3" })
end)

test.case("he keeps to his own route", function()
  local scene = test.given { vars = { Guard = { route = "outer" } } }
  expect_round(scene, 30, { "outer_1", "outer_2", "outer_1", "outer_2" })
end)
