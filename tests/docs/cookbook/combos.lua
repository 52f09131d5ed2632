local test = require "wits.test"

local function ring()
  local blow = { seconds = 0.5, effects = { { "hurt", to = "target", amount = 1 } } }
  return test.given {
    room = "b@......x",
    markers = { b = "boxer", ["@"] = "player", x = "waypoint" },
    cast = {
      boxer = { character = "boxer", body = "human", team = "red", facing = "east" },
      player = { body = "human", team = "blue", names = { "Player" } },
    },
    animation = { jab = blow, hook = blow, uppercut = blow },
  }
end

test.case("blows that land make the whole combo, and then there is an opening", function()
  local scene = ring()
  scene:in_order(3, { { landed = "jab" }, { landed = "hook" }, { landed = "uppercut" } })
  local ended = scene.time
  test.between(scene:within(2, { animate = "jab", after = scene:now() }).time - ended, 1, 1.3)
end)

test.case("a blow that misses ends the combo", function()
  local scene = ring()
  scene:never { animate = "uppercut" }
  scene:within(2, { animate = "hook" })
  scene:move("Player", "x")
  scene:within(1, { action_stop = "combo", reason = "done" })
  scene:expect { landed = "hook" }
end)
