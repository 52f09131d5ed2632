local test = require "wits.test"

test.case("Adams walks the route that is drawn in the map, and Baker stays in the vault", function()
  local scene = test.given { cast = { thief = { steps = false } } }
  scene:hide "Thief"
  scene:never { who = "Baker", far_from = scene:spot "Baker" }
  scene:in_order(60, {
    { who = "Adams", near = "patrol_2" }, { who = "Adams", near = "patrol_3" }, { who = "Adams", near = "patrol_4" },
  })
end)

test.case("the thief is caught in the spotlight", { seeds = 3 }, function()
  test.given():within(40, { who = "Adams", awareness = "combat" })
end)
