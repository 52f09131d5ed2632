local test = require "wits.test"

test.case("the guide fights, walks back, and goes on from the line that was cut short", { seeds = 3 }, function()
  local scene = test.given {
    room = "g..s......x",
    markers = { g = "guide", s = "statue", x = "waypoint" },
    cast = {
      guide = { character = "guide", body = "human", team = "town", names = { "Guide" }, facing = "east" },
      bandit = { body = "human", team = "bandits" },
    },
    thing = { statue = {} },
    animation = { talk = { seconds = 4 } },
  }
  scene:in_order(10, { { who = "Guide", bark = "opening" }, { who = "Guide", bark = "middle", text = "She built" } })
  local bandit = scene:spawn("bandit", "x")
  scene:in_order(30, {
    { who = "Guide", action_stop = "tell_story", reason = "interrupted" },
    { who = bandit, death = true },
    { who = "Guide", bark = "middle", text = "Where was I?" },
  })
  scene:expect { who = "Guide", near = "s" }
  scene:within(10, { who = "Guide", facts = { story_told = true } })
  scene:wait(20)
  scene:times(1, { who = "Guide", bark = "opening" })
  scene:times(1, { who = "Guide", bark = "ending" })
end)
