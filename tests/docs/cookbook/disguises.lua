local test = require "wits.test"

local function barracks(disguised)
  local function guard(character, name)
    return { character = character, body = "human", team = "guards", names = { name }, facing = "east" }
  end
  return test.given {
    room = [[
      .............n..............
      f...........o..x......@.....
    ]],
    markers = { o = "officer", n = "near", f = "far", x = "waypoint", ["@"] = "spy" },
    cast = {
      officer = guard("officer", "Officer"), near = guard("soldier", "Near"), far = guard("soldier", "Far"),
      spy = { body = "human", team = "guards", names = { "Spy" }, props = { disguised = disguised } },
    },
    animation = { point = { seconds = 1 } },
  }
end

test.case("the uniform fools everyone from afar, and only those out of earshot once the officer is close", function()
  local scene = barracks(true)
  scene:never { who = "Far", action = "challenge" }
  scene:wait(5)
  scene:times(0, { action = "challenge" })
  scene:move("Spy", "x")
  scene:within(3, { who = "Officer", action = "challenge" })
  scene:within(3, { who = "Near", action = "challenge" })
  scene:hide "Spy"
  scene:wait(90)
  scene:move("Spy", { x = 22.5, y = 1.5 })
  scene:within(3, { who = "Near", action = "challenge" })
end)

test.case("a real guard may come as close as it likes", function()
  local scene = barracks(false)
  scene:never { action = "challenge" }
  scene:move("Spy", "x")
  scene:wait(5)
end)
