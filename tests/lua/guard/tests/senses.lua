-- What a player can and cannot get away with in front of the stock guard.
local test = require "wits.test"

local CROUCHES = { { "wait", seconds = 99, stance = "crouch" } }
local NIGHT = { ambient_light = 0 }

local function stage(room, steps, settings)
  return test.given { room = room, cast = { intruder = { steps = steps } }, scenario = settings }
end

-- The scene is played for half a minute whatever happens, so that a script's error in the fight is found too.
local function time_to(level, seconds, ...)
  local scene = stage(...)
  local reached = scene:within(seconds, { who = "Sentry", awareness = level })
  scene:wait(30 - scene.time)
  return reached.time
end

local function expect_unnoticed(...)
  local scene = stage(...)
  scene:never { who = "Sentry", awareness = true }
  scene:wait(30)
end

test.case("he takes longer over someone farther off, or crouching", function()
  local close_by = time_to("combat", 6, "s.....i")
  local distant = time_to("combat", 6, "s...............i")
  local crouching = time_to("combat", 5.98, "s...............i", CROUCHES)
  test.check(close_by > 0.5 and close_by + 0.5 < distant and distant + 0.5 < crouching,
    ("%g, %g and %g s"):format(close_by, distant, crouching))
end)

test.case("low cover hides someone who crouches, and not someone who stands", function()
  expect_unnoticed("s.......=i", CROUCHES)
  time_to("combat", 4.98, "s.......=i")
end)

test.case("darkness hides someone until he is lit or at arm's length", function()
  expect_unnoticed("s.......i", nil, NIGHT)
  time_to("combat", 3.98, "s.......i*", nil, NIGHT)
  time_to("combat", 1.98, "s.i", nil, NIGHT)
end)

test.case("the corner of his eye makes him turn, and his back is blind", function()
  time_to("suspicious", 3.98, "s..\n.\n.\n.\n.i")
  expect_unnoticed("is..")
end)

test.case("a harder difficulty sees sooner and farther", function()
  local times = {}
  for number, difficulty in ipairs { "hard", "normal", "easy" } do
    times[number] = time_to("combat", 5.98, "s...........i", nil, { difficulty = difficulty })
  end
  test.check(times[1] + 0.3 < times[2] and times[2] + 0.3 < times[3], table.concat(times, ", "))
  local distant = "s...........................i"
  time_to("combat", 5.98, distant, nil, { difficulty = "hard" })
  expect_unnoticed(distant, nil, { difficulty = "normal" })
end)

test.case("asked why, he gives his meter, his awareness and what he half saw", function()
  local scene = stage("is..")
  scene:wait(1)
  test.check(not scene:why("Sentry"):find("Its awareness is"))
  scene = stage("s...............i")
  scene:wait(1.6)
  for _, words in ipairs {
    "Its awareness is suspicious, with the alarm at ", "meter for Intruder: ", "glimpse at (16.5, 0.5, 0.0): ",
  } do
    test.check(scene:why("Sentry"):find(words, 1, true), words)
  end
end)

test.case("a closed door muffles a lure that an open one lets through", function()
  local rooms = [[
    ........#.......
    ..x.....%s....s..
    ........#.......
    i.......#.......
  ]]
  local lure = { { "throw_lure", at = "x" }, { "leave" } }
  time_to("suspicious", 1.98, rooms:format "/", lure)
  expect_unnoticed(rooms:format "+", lure)
end)

test.case("a grenade behind a wall means nothing to him until it goes off", function()
  local scene = stage([[
    ......./...
    .......#...
    .......#...
    .......#...
    .......#...
    i.....x#s..
  ]], { { "throw_grenade", at = "x" }, { "leave" } })
  scene:wait(10)
  local blast = scene:expect { ending = "grenade" }
  test.check(scene:expect({ who = "Sentry", awareness = true }).index > blast.index, "he was calm until then")
  test.check(scene:expect({ who = "Sentry", move = true }).index > blast.index, "he stood still until then")
  scene:expect { who = "Sentry", awareness = "alert", after = blast }
end)
