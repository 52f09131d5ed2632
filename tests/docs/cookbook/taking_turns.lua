local test = require "wits.test"

test.case("the bandits strike one at a time, in a fixed round, and taunt in between", function()
  local scene = test.given {
    room = [[
      b......
      b.....@
      b......
    ]],
    markers = { b = "bandit", ["@"] = "player" },
    cast = {
      bandit = { character = "bandit", body = "human", team = "bandits", facing = "east" },
      player = { body = "tough", team = "players" },
    },
    body = { tough = { extends = "human", health = 10000 } },
    animation = { taunt = { seconds = 1 } },
  }
  scene:wait(20)
  local starts, stops = scene:all { action = "strike" }, scene:all { action_stop = "strike" }
  test.check(#starts >= 9, "there is time for three rounds")
  for i = 2, #starts do test.between(starts[i].time - stops[i - 1].time, 0.49, 0.7) end
  for i = 4, #starts do test.equal(starts[i].who, starts[i - 3].who) end
  for i = 1, 3 do
    scene:expect { who = "bandit_" .. i, landed = "melee" }
    scene:expect { who = "bandit_" .. i, action = "taunt" }
  end
end)
