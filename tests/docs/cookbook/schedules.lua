local test = require "wits.test"

local function bakery()
  return test.given {
    room = "b...o..B....t",
    markers = { b = "bed", o = "oven", t = "tavern", B = "baker" },
    cast = { baker = { character = "baker", body = "human", names = { "Baker" } } },
    thing = { bed = { uses = { "sleep" } }, oven = { uses = { "bake" } }, tavern = { uses = { "drink" } } },
    animation = { sleep = { seconds = 2 }, bake = { seconds = 2 }, drink = { seconds = 2 } },
  }
end

test.case("the baker is where the hour says, all day", function()
  local scene = bakery()
  for _, entry in ipairs { { 4, "sleep" }, { 5, "bake" }, { 16, "bake" }, { 17, "drink" }, { 21, "sleep" } } do
    scene:set("Baker", { facts = { hour = entry[1] } })
    scene:within(12, { who = "Baker", landed = entry[2] })
  end
  scene:times(4, { who = "Baker", action = "spend_time" })
end)

test.case("skipped hours are not made up for", function()
  local scene = bakery()
  scene:never { who = "Baker", landed = "bake" }
  scene:within(10, { who = "Baker", landed = "sleep" })
  scene:set("Baker", { facts = { hour = 19 } })
  scene:within(12, { who = "Baker", landed = "drink" })
end)
