-- The soldier's use of cover.
local test = require "wits.test"

local function crates() return test.given { level = "crates.txt" } end

test.case("he takes cover, fires from it, ducks and reloads there", function()
  local scene = crates()
  local covered, _, fired = scene:in_order(30, {
    { who = "Sam", action = "take_cover" }, { who = "Sam", action = "fire_from_cover" }, { who = "Foe", hit = true },
  })
  test.equal(covered.about, "cover@9,5")
  scene:within(30, { who = "Sam", animate = "crouch", after = fired })
  scene:in_order(30, { { who = "Sam", action = "reload", after = fired }, { who = "Sam", bark = "reloading" } })
  scene:times(1, { who = "Sam", action = "take_cover" })
  scene:never { who = "Sam", action = "shoot" }
end)

test.case("he steps out from high cover to fire, and back again", function()
  local scene = test.given {
    room = [[
      ....................
      ....s...............
      ......#.........f...
      ......#.............
      ......#.............
    ]],
  }
  scene:in_order(30, { { who = "Sam", action = "fire_from_cover" }, { who = "Foe", hit = true } })
  test.check(scene:who("Sam").y < 2, "he is out")
  scene:within(30, { who = "Sam", action_stop = "fire_from_cover", after = scene:now() })
  test.check(scene:who("Sam").y > 2.2, "he is back")
end)

test.case("flanked, he says so and finds cover that faces the new way", function()
  local scene = test.given {
    room = [[
      ..................
      ....s.............
      ......=.........f.
      ..................
      ..===.............
      ..................
      ..................
      ..................
      ..................
      ..................
      ..................
      ..................
    ]],
  }
  scene:within(30, { who = "Sam", action_stop = "fire_from_cover" })
  scene:wait(3)
  scene:move("Foe", { 4.5, 11.5 })
  scene:hurt("Sam", 1, { by = "Foe", kind = "bullet" })
  local line = scene:within(30, { who = "Sam", bark = "left_cover" }).text
  test.check(line:find("flanking") or line:find("round the side"), line)
  local cover = scene:within(30, { who = "Sam", action = "take_cover" }).about
  test.check(cover:find(",3"), cover)
  scene:within(30, { who = "Foe", hit = true, after = scene:now() })
end)

test.case("with nowhere to go he says so, and shoots where he stands", function()
  local scene = test.given()
  scene:in_order(30, { { who = "Sam", action = "shoot" }, { who = "Foe", hit = true } })
  scene:within(30, { who = "Sam", bark = "no_cover" })
end)

test.case("four soldiers share out three covers, and the fourth fights in the open", function()
  local scene = test.given {
    room = [[
      ..s...~=............
      ......~~............
      ..s.....=...........
      ....................
      ....................
      ..s.....=.......f...
      ....................
      ....................
      ..s.....=...........
    ]],
  }
  scene:wait(8)
  local names, covered = { "Sam", "Pat", "Max", "Kim" }, 0
  for number, name in ipairs(names) do
    scene:within(30, { who = name, shot = true })
    covered = covered + math.min(#scene:all { who = name, action = "fire_from_cover" }, 1)
    for other = 1, number - 1 do scene:expect { who = name, far_from = names[other] } end
  end
  test.equal(covered, 3)
end)

test.case("he flips a table and then fires from behind it", function()
  local scene = test.given {
    room = [[
      ....................
      ..s.................
      .....tT.........f...
      ....................
    ]],
  }
  scene:in_order(30, {
    { who = "Sam", action = "take_cover" },
    { who = "Sam", use = "flip_table" },
    { who = "Sam", action = "fire_from_cover" },
    { who = "Foe", hit = true },
  })
  scene:wait(5)
  scene:times(1, { who = "Sam", use = true })
end)

test.case("hit in cover he cowers and fires blind, and hit again he moves", function()
  local scene = crates()
  scene:within(30, { who = "Sam", action_stop = "fire_from_cover" })
  scene:hurt("Sam", 5, { by = "Foe", kind = "bullet" })
  scene:in_order(30, { { who = "Sam", animate = "cower" }, { who = "Sam", landed = "blind_fire" } })
  scene:wait(1.5)
  scene:hurt("Sam", 5, { by = "Foe", kind = "bullet" })
  test.check(scene:within(30, { who = "Sam", action = "take_cover" }).about ~= "cover@9,5", "it is other cover")
  test.check(scene:within(30, { who = "Sam", bark = "left_cover" }).text:find("zeroed"))
end)

test.case("badly wounded, he falls back to cover farther off", function()
  local scene = crates()
  scene:within(30, { who = "Sam", action_stop = "fire_from_cover" })
  local before = scene:distance("Sam", "Foe")
  scene:hurt("Sam", 70, { by = "Foe", kind = "bullet" })
  scene:in_order(30, { { who = "Sam", action_stop = "fall_back" }, { who = "Sam", action = "fire_from_cover" } })
  scene:expect { who = "Sam", far_from = "Foe", metres = before + 5 }
  scene:within(30, { who = "Sam", bark = "falling_back" })
end)

test.case("where no cover is marked, he falls back out of sight", function()
  local scene = test.given()
  for y = 1, 3 do scene:build("wall", { 7.5, y + 0.5 }) end
  scene:within(30, { who = "Sam", action = "shoot" })
  scene:hurt("Sam", 70, { by = "Foe", kind = "bullet" })
  scene:within(30, { who = "Sam", action_stop = "get_out_of_sight" })
  test.check(not scene:in_view("Foe", "Sam", 1), "he is hidden")
end)

test.case("cover is of use only within the agent's own `cover_min_range` and `cover_max_range`", function()
  local function start(tuning) return test.given { level = "crates.txt", cast = { soldier = { tuning = tuning } } } end
  start({}):within(10, { who = "Sam", action = "take_cover" })
  for _, tuning in ipairs { { cover_max_range = 1 }, { cover_min_range = 100, cover_max_range = 200 } } do
    local scene = start(tuning)
    scene:never { who = "Sam", action = "take_cover" }
    scene:wait(10)
  end
end)
