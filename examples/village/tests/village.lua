local test = require "wits.test"

local DAY = 120 -- seconds, from six in the morning
local EVENING, NIGHT = 55, 85

---How many different bodies the matching events belong to.
local function how_many(scene, what)
  local seen, count = {}, 0
  for _, event in ipairs(scene:all(what)) do
    count = count + (seen[event.who] and 0 or 1)
    seen[event.who] = true
  end
  return count
end

-- The game judges all of this: it kills a body that is not fed, and fails a withdrawal from an empty store.
test.case("for ten days nobody starves, gets stuck or fails a withdrawal", { seeds = 3 }, function(seed)
  local scene = test.given {}
  scene:wait(0.5)
  for index, start in ipairs(scene:all { goal = true }) do -- each seed has other mealtimes
    scene:set(start.who, { facts = { hunger = index * (7 * seed + 4) % 60 } })
  end
  scene:never { death = true }
  scene:never { action_stop = true, reason = "failed" }
  for day = 1, 10 do
    local dawn = scene:now()
    scene:wait(day * DAY - scene.time)
    for _, goods in ipairs { "wheat", "flour", "bread", "ale" } do
      scene:within(1, function() return scene:who("Ada").facts[goods] == scene:count("store_1", goods) end)
    end
    scene:expect { landed = "make_bread", after = dawn }
    test.equal(how_many(scene, { action = "sit", after = dawn }), 30)
    test.equal(how_many(scene, { landed = "sleep", after = dawn }), 30)
    test.check(how_many(scene, { landed = "talk", after = dawn }) >= 20, "most villagers talk on day " .. day)
  end
  test.equal(how_many(scene, { landed = "deliver" }), 30)
  test.check(#scene:all { landed = "make_ale" } >= 10, "the brewers get their share of the wheat")
  test.between(scene:count("store_1", "bread"), 20, 99)
end)

test.case("the game does starve a village that cannot bake", function()
  local scene = test.given {
    room = "f.S.x", facts = { Ada = { bread = 1 } }, thing = { store = { items = { bread = 1 } } },
  }
  scene:never { action_stop = "eat_bread", reason = "failed" }
  scene:in_order(4 * DAY, { { who = "Ada", landed = "eat" }, { who = "Ada", death = true } })
end)

test.case("the game does fail a withdrawal of bread that is not there", function()
  local scene = test.given { room = "f.S", facts = { Ada = { hunger = 90 } }, thing = { store = { items = {} } } }
  scene:within(5, { who = "Ada", action_stop = "eat_bread", reason = "failed", text = "there is no bread" })
end)

test.case("of three hungry villagers, only one sets out for the last loaf", function()
  local hungry = { hunger = 90, bread = 1 }
  local scene = test.given {
    room = "fff.......S", facts = { Ada = hungry, Bram = hungry, Cora = hungry },
    thing = { store = { items = { bread = 1 } } },
  }
  scene:wait(10)
  scene:times(1, { action = "go_to" })
  scene:times(1, { landed = "eat" })
end)

test.case("a day is work, then the tavern, then bed, and few walks are wasted", function()
  local scene = test.given {}
  scene:wait(EVENING)
  scene:times(0, { action = "sit" })
  local evening = scene:now()
  scene:wait(NIGHT - EVENING)
  scene:times(0, { action = "lie_down" })
  scene:times(0, { landed = "make_wheat", after = evening })
  test.check(#scene:all { tactic_stop = "chat", reason = "done" } >= 10, "ten conversations come to their end")
  scene:expect { bark = "guest" }
  local turns = #scene:all { action_stop = "go_to", text = "there is a better plan" }
  test.between(turns, 0, #scene:all { action_stop = "go_to", reason = "done" } / 10)
end)

test.case("the guard lets a stranger pass, sees it steal, and knows it days later", function()
  local scene = test.given {}
  scene:within(DAY, { who = "Thief", landed = "steal" })
  scene:times(0, { who = "Guard", goal = "catch_thief" })
  scene:in_order(10, { { who = "Guard", bark = "theft" }, { who = "Guard", landed = "collar" } })
  scene:wait(2 * DAY)
  scene:times(1, { who = "Guard", landed = "collar" })
  scene:within(DAY, { who = "Guard", landed = "collar" })
  scene:times(1, { who = "Thief", landed = "steal" })
end)

test.case("a theft behind a wall is nobody's", function()
  local scene = test.given {
    room = [[
      tS#..
      ..#gG
      .....
    ]],
    cast = { thief = { steps = { { "use", thing = "store" }, { "walk", to = "Guard", within = 1 } } } },
  }
  scene:never { who = "Guard", goal = "catch_thief" }
  scene:within(5, { who = "Thief", landed = "steal" })
  scene:wait(20)
  scene:expect { who = "Thief", near = "Guard", metres = 2 }
end)
