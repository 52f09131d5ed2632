local test = require "wits.test"

test.case("a fireball follows the first spark that ends after its cooldown", function()
  local scene = test.given {
    room = "m....@",
    markers = { m = "mage", ["@"] = "player" },
    cast = {
      mage = { character = "mage", body = "human", team = "mages", facing = "east" },
      player = { body = "human", team = "players" },
    },
    animation = { spark = { seconds = 0.8 }, fireball = { seconds = 1 } },
  }
  scene:never { action_stop = "spark", reason = "interrupted" }
  scene:wait(19)
  local starts, stops = scene:all { action = "fireball" }, scene:all { action_stop = "fireball" }
  test.equal(#starts, 3)
  for i = 2, #starts do test.between(starts[i].time - stops[i - 1].time, 5, 5.9) end
  test.between(#scene:all { landed = "spark" }, 17, 21)
end)
