-- The player's orders.
local test = require "wits.test"
local team = require "team"

local TO_THE_SHED, PAUSE = { "run", to = "a" }, { "wait", seconds = 2 }
local BREAK_IT, WATCH = { "order", what = "break_door", who = "Bea", at = "door@14,5" }, { "wait", seconds = 6 }

test.case("he goes where he is sent, stays there, and comes when called", function()
  local scene = team.start {
    { "order", what = "go_there", who = "Ash", at = "a" }, { "wait", seconds = 15 }, { "order", what = "follow" },
  }
  scene:in_order(14, { { who = "Ash", bark = "will_do" }, { who = "Ash", emit = "order_done" } })
  scene:wait(14 - scene.time)
  scene:expect { who = "Ash", near = "a" }
  scene:times(0, { who = "Bea", emit = true })
  scene:wait(8)
  team.expect_together(scene)
end)

test.case("he holds and defends until the player is too far, and then says so and comes", function()
  local scene = team.start {
    { "order", what = "hold", who = "Ash" }, { "run", to = "a" }, { "wait", seconds = 10 }, { "run", to = "f" },
  }
  local post = scene:spot "Ash"
  scene:wait(6)
  team.expect_kill_at(scene, { 2.5, 6.5 })
  scene:expect { who = "Ash", near = post }
  scene:wait(25)
  test.check(scene:expect({ who = "Ash", bark = "cannot" }).text:find("Wait up"))
  team.expect_together(scene)
end)

test.case("he breaks the locked door that he is shown", function()
  local scene = team.start { TO_THE_SHED, PAUSE, BREAK_IT, WATCH }
  scene:in_order(12, { { who = "Bea", landed = "kick_door" }, { who = "Bea", emit = "order_done" } })
  test.equal(scene:terrain "door@14,5", "open_door")
end)

for _, case in ipairs {
  { "I can't get there.", { TO_THE_SHED, PAUSE, { "order", what = "go_there", who = "Bea", at = "x" } } },
  { "too far", { { "wait", seconds = 1 }, { "order", what = "go_there", who = "Bea", at = "f" } } },
  { "I can't do that.", { { "order", what = "dance", who = "Bea" } } },
  { "What door?", { { "order", what = "break_door", who = "Bea", at = "a" } } },
  { "already open", { TO_THE_SHED, PAUSE, BREAK_IT, WATCH, BREAK_IT, WATCH } },
  {
    "won't budge", { TO_THE_SHED, PAUSE, BREAK_IT, WATCH },
    { kick_door = { seconds = 1, at = 1, effects = { { "fail", reason = "steel" } } } },
  },
} do
  local words, steps, animations = table.unpack(case)
  table.insert(steps, PAUSE)
  table.insert(steps, { "run", to = "f" })

  test.case(('he says "%s" and goes on following'):format(words), function()
    local scene = test.given { cast = { player = { steps = steps } }, animation = animations }
    scene:wait(40)
    local line = scene:expect({ who = "Bea", bark = "cannot" }).text
    test.check(line:find(words, 1, true), line)
    scene:times(1, { who = "Bea", emit = "order_refused" })
    team.expect_together(scene)
  end)
end

test.case("one who is down refuses to go anywhere", function()
  local scene = team.start { { "wait", seconds = 0.5 }, { "order", what = "go_there", who = "Cal", at = "a" } }
  scene:hurt("Cal", 100)
  test.check(scene:within(2, { who = "Cal", bark = "cannot" }).text:find("I'm down"))
end)

test.case("one who is knocked down on the way goes on when he is up", function()
  local scene = team.start { { "order", what = "go_there", who = "Ash", at = "a" } }
  scene:never { who = "Ash", emit = "order_refused" }
  scene:wait(1)
  scene:hurt("Ash", 100)
  scene:in_order(12, { { who = "Ash", cured = "downed" }, { who = "Ash", emit = "order_done" } })
  scene:wait(13 - scene.time)
end)
