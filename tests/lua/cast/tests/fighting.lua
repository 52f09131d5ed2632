-- The soldier in the open, against a target who hides, at doors, and when he is hit.
local test = require "wits.test"

local BULLET = { by = "Foe", kind = "bullet" }

test.case("he suppresses a hidden target, throws a grenade, and goes in only after it", function()
  local scene = test.given { level = "crates.txt", cast = { soldier = { items = { clips = 9, grenades = 2 } } } }
  scene:never { who = "Sam", goal = "avoid_danger" }
  scene:within(30, { who = "Foe", hit = true })
  local last_seen = scene:spot "Foe"
  scene:hide "Foe"
  scene:within(30, { who = "Sam", landed = "suppress" })
  local thrown = scene:within(30, { who = "Sam", landed = "throw_grenade" })
  scene:within(30, { who = "Sam", bark = "grenade_out" })
  scene:within(30, { ending = "grenade", after = thrown })
  scene:expect { who = "Sam", far_from = last_seen, metres = 5 }
  scene:in_order(30, { { who = "Sam", action = "chase", after = thrown }, { who = "Sam", goal = "search" } })
  scene:expect { who = "Sam", near = last_seen, metres = 2 }
  scene:times(1, { who = "Sam", landed = "throw_grenade" })
end)

test.case("having lost the target he lies in wait, and opens fire when he returns", function()
  local scene = test.given {
    room = [[
      ....................
      ..a=................
      ....................
      ....s...........f...
    ]],
  }
  scene:within(30, { who = "Foe", hit = true })
  scene:hide "Foe"
  local waiting = scene:within(30, { who = "Sam", action = "lie_in_wait" })
  scene:wait(3)
  scene:times(0, { who = "Sam", move = true, after = waiting })
  scene:move("Foe", { 7.5, 3.5 })
  scene:within(2.98, { who = "Foe", hit = true })
end)

test.case("shot at in the open, he dodges aside", function()
  local scene = test.given()
  scene:within(30, { who = "Sam", action = "shoot" })
  scene:play("Foe", "fire", { 0, 0 })
  scene:within(30, { who = "Sam", action_stop = "dodge" })
  test.check(math.abs(scene:who("Sam").y - 5.5) > 1.5, "he is off the line")
end)

test.case("he strikes a target at arm's length", function()
  local scene = test.given()
  scene:move("Foe", { 9.7, 5.5 })
  scene:never { who = "Sam", shot = true }
  scene:in_order(30, { { who = "Sam", action = "melee" }, { who = "Foe", hit = "blow" } })
end)

test.case("with no weapon he charges", function()
  local scene = test.given { cast = { soldier = { weapon = false } } }
  scene:in_order(30, { { who = "Sam", action = "charge" }, { who = "Foe", hit = "blow" } })
end)

test.case("finding a door blocked, he kicks it and then takes the window", function()
  local scene = test.given {
    room = [[
      ........#...........
      ..s.....b.......f...
      ........#...........
      ........#...........
      ........#.####......
      ........|...........
      ........#...........
    ]],
  }
  scene:tell("Sam", { about = "Foe" })
  local _, kicked = scene:in_order(30, {
    { who = "Sam", landed = "push_door" },
    { who = "Sam", action_stop = "kick_door", reason = "failed", text = "it holds" },
  })
  scene:within(30, { who = "Sam", bark = "door_holds", after = kicked })
  scene:in_order(30, { { who = "Sam", landed = "break_window", after = kicked }, { who = "Foe", hit = true } })
  scene:times(1, { who = "Sam", action = "kick_door" })
end)

test.case("a door that is merely locked gives way to the kick", function()
  local scene = test.given {
    room = [[
      ........#...........
      ..s.....%.......f...
      ........#...........
      ........#####.......
      ........|...#.......
      ........#...........
    ]],
  }
  scene:tell("Sam", { about = "Foe" })
  scene:never { who = "Sam", action = "take_window" }
  scene:in_order(30, { { who = "Sam", landed = "kick_door" }, { who = "Foe", hit = true } })
end)

test.case("having kicked a door in to reach a noise, it goes on to the noise", function()
  local scene = test.given {
    room = [[
      ............#...........
      s...........%...........
      ............#...........
    ]],
  }
  scene:tell("Sam", { type = "noise", kind = "shot", at = { 19.5, 1.5 } })
  scene:in_order(40, {
    { who = "Sam", landed = "kick_door" },
    { who = "Sam", action_stop = "inspect", reason = "done" },
  })
end)

for _, case in ipairs {
  { given = { room = "..s....." }, hit = "startle", death = "crumple" },
  {
    given = { room = "s.........=.........f\n....................." },
    doing = "take_cover", hit = "stumble", death = "tumble",
  },
  { given = { level = "crates.txt" }, doing = "fire_from_cover", hit = "cower", death = "slump" },
  { given = {}, doing = "shoot", hit = "flinch", death = "fall_backward" },
} do
  local function hurt_by(amount)
    local scene = test.given(case.given)
    if case.doing then scene:within(30, { who = "Sam", action = case.doing }) end
    scene:wait(0.6)
    scene:hurt("Sam", amount, case.doing and BULLET or { kind = "bullet" })
    return scene
  end

  test.case(("in %s a hit plays %s, and a death %s"):format(case.doing or "nothing", case.hit, case.death), function()
    hurt_by(5):within(30, { who = "Sam", animate = case.hit })
    hurt_by(100):within(30, { who = "Sam", emit = case.death })
  end)
end

test.case("only the last survivor calls for reinforcements", function()
  local scene = test.given {
    room = [[
      s...................
      ....s...............
      .....s..........f...
    ]],
  }
  scene:wait(3)
  scene:hurt("Max", 100, BULLET)
  scene:within(30, { bark = "ally_down" })
  scene:wait(3)
  scene:times(0, { emit = "reinforcements" })
  scene:hurt("Pat", 100, BULLET)
  scene:within(30, { who = "Sam", emit = "reinforcements" })
end)

test.case("he tells a shot from other noises", function()
  local scene = test.given {
    room = [[
      ............
      ..s.........
      ............
    ]],
  }
  scene:at(1, function() scene:noise { kind = "shot", at = { 9, 1 }, radius = 45 } end)
  scene:within(4, { who = "Sam", bark = "heard_noise", text = "Shots fired!" })
end)

test.case("with unlimited ammunition a soldier reloads with no clips, and spends none that it has", function()
  for clips = 0, 1 do
    local scene = test.given { cast = { soldier = { items = { clips = clips }, facts = { unlimited_ammo = true } } } }
    local first = scene:within(30, { who = "Sam", landed = "reload" })
    local fired = scene:within(30, { who = "Sam", landed = "fire", after = first })
    scene:within(30, { who = "Sam", landed = "reload", after = fired })
    test.equal(scene:who("Sam").items.clips or 0, clips)
  end
end)

test.case("a soldier with a short `shooting_range` closes in before it fires", function()
  local scene = test.given { cast = { soldier = { tuning = { shooting_range = 4 } } } }
  scene:expect { who = "Sam", far_from = "Foe", metres = 8 }
  scene:within(30, { who = "Sam", action = "shoot" })
  scene:expect { who = "Sam", near = "Foe", metres = 4 }
end)
