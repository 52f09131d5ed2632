-- Firing on the run, and waiting for a token.
local test = require "wits.test"

test.case("a soldier fires on its way to cover", function()
  local scene = test.given {
    room = "s.........=.........e\n.....................",
    cast = { soldier = { character = "soldier", items = { clips = 9 } } },
  }
  scene:move("A", { x = 2.5, y = 0.5 })
  local started = scene:within(5, { who = "A", action = "take_cover" })
  scene:within(1, { who = "A", shot = true, after = started })
  test.equal(scene:who("A").action, "take_cover")
  test.between(scene:who("A").x, 3, 8)
end)

test.case("a member that has no token watches the enemy, and does not search for it", function()
  local scene = test.given {
    room = ("s...........\n............\n"):rep(3) .. "s..........e\n" .. ("............\ns...........\n"):rep(2),
    cast = { soldier = { character = "drilled_in_search", items = { clips = 9 } } },
  }
  scene:within(5, { action = "watch_target" })
  scene:wait(5)
  scene:never { goal = "search" }
  scene:never { goal = "investigate", after = scene:expect { shot = true } }
end)
