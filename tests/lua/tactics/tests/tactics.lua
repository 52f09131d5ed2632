-- The stock tactics, each by itself.
local test = require "wits.test"

local function drill(level, tactic, grenades)
  local soldier = { character = "drilled_in_" .. tactic, items = { clips = 9, grenades = grenades } }
  return test.given { level = level, cast = { soldier = soldier } }
end

-- Plays a mover's order out, and holds that it was done while someone else, the gunner, fired.
local function expect_move_under_fire(scene, called, order)
  local gunner = scene:expect({ order = "lay_fire", after = called }).who
  local ordered = scene:within(30, { order = order, after = called })
  local arrived = scene:within(30, { who = ordered.who, order_stop = order, after = ordered })
  test.check(ordered.who ~= gunner, "the gunner stays")
  test.equal(arrived.reason, "done")
  test.between(scene:expect({ who = gunner, shot = true, after = ordered }).index, ordered.index, arrived.index)
  return ordered.who
end

local function expect_hidden_if_crouching(scene, who)
  test.check(not scene:in_view("Enemy", who, 0.9), who .. " is behind cover")
end

test.case("get_to_cover has one fire while the others reach cover of their own", { seeds = 3 }, function()
  local scene = drill("yard.txt", "get_to_cover")
  local called = scene:within(30, { tactic = "get_to_cover" })
  scene:times(1, { order = "lay_fire", after = called })
  expect_move_under_fire(scene, called, "run_for_cover")
  test.equal(scene:within(30, { tactic_stop = true, after = called }).reason, "done")
  scene:expect { bark = true, after = called }
  local first = scene:expect { order = "run_for_cover", after = called }
  local second = scene:expect { order = "run_for_cover", after = first }
  expect_hidden_if_crouching(scene, first.who)
  expect_hidden_if_crouching(scene, second.who)
  scene:expect { who = first.who, far_from = second.who, metres = 2 }
end)

test.case("advance_cover has one fire while others reach cover nearer the enemy", { seeds = 3 }, function()
  local scene = drill("yard.txt", "advance_cover")
  local mover = expect_move_under_fire(scene, scene:within(30, { tactic = "advance_cover" }), "move_up")
  scene:expect { who = mover, near = "Enemy", metres = 10 }
  expect_hidden_if_crouching(scene, mover)
end)

test.case("a gunner dives from a grenade in the middle of his order", function()
  local scene = drill("yard.txt", "base_of_fire")
  scene:in_order(30, { { who = "B", action = "covering_fire" }, { who = "B", shot = true } })
  local gunner = scene:spot "B"
  scene:spawn("grenade", { gunner.x + 1.5, gunner.y })
  local dived = scene:within(0.98, { who = "B", action = "dive" })
  test.check(scene:within(0, { who = "B", goal_stop = "lay_fire" }).text:find("avoid_danger"))
  scene:within(30, { who = "B", action = "covering_fire", after = dived })
end)

test.case("flush_out throws one grenade at a camper while the rest cover it", { seeds = 3 }, function()
  local scene = drill("yard.txt", "flush_out", 1)
  local called = scene:within(30, { tactic = "flush_out" })
  local thrower = scene:expect({ order = "flush", after = called }).who
  test.check(scene:expect({ order = "lay_fire", after = called }).who ~= thrower, "another covers him")
  test.equal(scene:within(15, { who = thrower, order_stop = "flush", after = called }).reason, "done")
  test.equal(scene:within(15, { who = "Enemy", hit = "blast", after = called }).about, thrower)
  scene:times(1, { landed = "throw_grenade" })
end)

test.case("orderly_advance is a file in which each watches a different side", function()
  local scene = drill("hall.txt", "orderly_advance")
  scene:noise { kind = "shot", radius = 200, at = { 34.5, 4.5 } }
  local called = scene:within(20, { tactic = "orderly_advance" })
  scene:times(1, { order = "lead_file", after = called })
  scene:times(3, { order = "keep_in_file", after = called })
  scene:wait(5.5)
  local file = { scene:who "A", scene:who "B", scene:who "C", scene:who "D" }
  for number, one in ipairs(file) do
    test.between(one.y, 3.5, 5.5)
    test.check(one.x > 10, "he has set out")
    for _, other in ipairs { table.unpack(file, 1, number - 1) } do
      test.check(math.abs(one.x - other.x) > 1, "they are one behind the other")
      test.check(one.facing.x * other.facing.x + one.facing.y * other.facing.y < 0.5, "they face different ways")
    end
  end
  test.equal(scene:within(30, { tactic_stop = true, after = called }).reason, "done")
  scene:expect { bark = "moving_out", after = called }
end)

-- The enemy is seen in the second room, and then is in a closed cell. Returns a digest of where the soldiers went.
local function search_for_enemy_in(hideout)
  local scene = drill("offices.txt", "search")
  local lost_at = scene:spot "Enemy"
  scene:within(30, { bark = "saw_enemy" })
  scene:move("Enemy", hideout)
  scene:wait(45 - scene.time)

  local rooms, farthest = scene:all { order = "clear_room" }, 0
  test.between(#rooms, 4, math.huge)
  for number, room in ipairs(rooms) do
    local distance = scene:distance(room.position, lost_at)
    test.between(distance, farthest, number == 1 and 0.5 or math.huge)
    farthest = distance
  end
  local called = scene:times(1, { tactic = "search" })
  local over = scene:expect { tactic_stop = "search", after = called }
  local guard = scene:expect { order = "guard_room", after = called }
  test.check(scene:expect({ order = "guard_room", after = guard }).who ~= guard.who, "each pair has a guard")
  test.equal(over.reason, "done")
  test.check(over.time - called.time < 26, "they give up in time")
  scene:expect { bark = "room_clear", after = called }
  scene:expect { bark = "search_over", after = over }

  local digest, is_guarded = 0, false
  for _, move in ipairs(scene:all { move = true }) do
    digest = digest + move.time * (move.position.x + 3 * move.position.y)
    is_guarded = is_guarded or (move.about or ""):find("^chokepoint")
  end
  test.check(is_guarded, "someone guards a doorway")
  return digest
end

test.case("search sweeps outward in pairs from where he was lost, wherever he is, and gives up", function()
  test.equal(search_for_enemy_in { 1.5, 9.5 }, search_for_enemy_in { 35.5, 9.5 })
end)
