-- The whole vocabulary of tests, which also sees the scripts' members through to their end.
local test = require "wits.test"

test.case("the scripts use every member", { seeds = { 1 } }, function()
  local scene = test.given()
  scene:in_order(15, { { who = "Ada", emit = "used_all" }, { who = "Ada", emit = "read_squad" } })
  scene:within(5, { phase = "fall" })
  scene:wait(0.5)
  for _, key in ipairs {
    "goal", "goal_stop", "action", "action_stop", "bark", "awareness", "tactic", "tactic_stop", "order", "order_stop",
    "emit", "spawn", "move", "animate", "use", "landed",
  } do
    scene:expect { [key] = true }
  end
  local event = scene:expect { who = "Ada", action_stop = "fumble", reason = "failed", text = "fumbles" }
  test.check(event.time and event.index and event.type and event.who and event.name and event.reason and event.text)
  test.check(scene:expect { bark = "boast", about = "Cy" }.values and scene:expect { move = true }.position.x)
  test.check(#scene.log > 0 and #scene:all { bark = true } > 0, "there is a log")
end)

test.case("a test can do everything to a scene", { seeds = 1 }, function()
  local scene = test.given {
    room = "o.x.....@\n.........", markers = { x = "spot" },
    facts = { Bea = { count = 3 } }, vars = { Bea = { n = 1 } },
    scenario = { seconds = 9 }, cast = { walker = { body = "human" } }, body = { human = { health = 50 } },
    thing = { spot = { radius = 1 } }, weapon = { sling = { damage = 2 } }, condition = { dazed = { lasts = 0.2 } },
    animation = { daze = { seconds = 0.1, effects = { { "afflict", condition = "dazed" } } } },
    item = { clips = { most = 9 } }, pace = { walk = { speed = 2 } }, stance = { stand = { speed = 1 } },
  }
  local start = scene:now()
  scene:never { left = true }
  scene:at(0.2, function() scene:noise { at = "x", kind = "thud", radius = 5, by = "Cy" } end)
  scene:set("Bea", { facts = { flag = true }, vars = { n = 2 } })
  scene:tell("Bea", { type = "scent", kind = "smoke", about = "Cy", at = { 1.5, 1.5 } })
  scene:signal("Bea", "waved")
  scene:play("Cy", "daze")
  scene:in_order(1, { { afflicted = "dazed" }, { cured = "dazed" } })
  scene:play("Cy", "fire", "Bea")
  scene:within(1, { shot = true, after = start })
  scene:spawn("stone", "x")
  scene:within(1, { ending = "stone" })
  scene:move("Cy", { 6.5, 1.5 })
  scene:turn("Cy", "x")
  scene:build("wall", { 4.5, 1.5 })
  scene:expect { who = "Bea", facts = { flag = true }, vars = { n = 2 }, alive = true, near = "x", metres = 3 }
  scene:expect { who = "Cy", far_from = "x", hidden_from = { 2.5, 1.5 } }
  test.check(not scene:in_view({ 2.5, 1.5 }, "Cy", 1) and scene:why("Bea"):find("Bea"))
  test.equal(scene:terrain { 4.5, 1.5 }, "wall")
  test.between(scene:distance("Bea", scene:spot("x")), 1.9, 2.1)
  local keys = "name x y facing alive health stance weapon items conditions goal action awareness facts vars"
  for key in keys:gmatch("%S+") do
    test.check(scene:who("Bea")[key], key)
  end
  scene:hide("Cy")
  scene:hurt("Cy", 99, { by = "Bea", kind = "blow" })
  scene:wait(1, function() return scene.time > 99 end)
  scene:times(1, { death = true })
  scene:expect { hit = "blow" }
  scene:remove("Bea")
end)

test.case("a Tiled map's properties are read", function()
  local scene = test.given { level = "level.tmx" }
  scene:expect { who = "Dee", facts = { count = 4 }, vars = { note = "b", route = "round" } }
  test.equal(scene:terrain { 5.5, 0.5 }, "wall")
  test.equal(scene:terrain { 5.5, 1.5 }, "locked_door")
  test.equal(scene:terrain { 5.5, 2.5 }, "open_window")
end)

test.case("each character of a level is its terrain", function()
  local scene = test.given { room = "#. =~|-:/+%" }
  local x = 0.5
  local terrains = "wall floor floor low_cover pit window window open_window open_door closed_door locked_door"
  for terrain in terrains:gmatch("%S+") do
    test.equal(scene:terrain { x, 0.5 }, terrain)
    x = x + 1
  end
end)
