-- The gauntlet's own parts: that the judge finds each kind of miss, and that the players and levels are what they say.
package.path, package.loaded["wits.host"] = package.path .. ";tests/module/?.lua", {}
local support = require "support"
local hosts = require "hosts"
local judge = require "judge"
local players = require "players"
local test, same = support.test, support.same

local function at(x, y) return { x = x, y = y, z = 0 } end

-- A shooter, a friend beside it, and an enemy 10 m ahead, in a made-up world that a test may change.
local function stage()
  local scene = { clear = true, seen = true, mind = { text = "why", memories = {} }, now = 0, bodies = {} }
  for id, place in ipairs { at(0, 0), at(0, 5), at(10, 0) } do
    scene.bodies[id] = {
      id = id, name = "body " .. id, team = id < 3 and "red" or "blue", agent = id == 1, alive = true, position = place,
      chest = 1.4, armed = true, busy = false,
    }
  end
  local referee = judge.new {
    ray = function() return scene.clear end, route = function() return not scene.cut_off and {} or nil end,
    sees = function() return scene.seen end, describe = function() return scene.mind end,
  }
  referee:sample(0, scene.bodies)
  function scene.wait(seconds)
    for _ = 1, math.floor(seconds * 10 + 0.5) do
      scene.now = scene.now + 0.1
      referee:sample(scene.now, scene.bodies)
    end
  end
  function scene.tell(event)
    event.time, event.agent = scene.now, event.agent or 1
    referee:event(event)
  end
  return scene, referee:finish()
end

local function tenths(seconds) return math.floor(seconds * 10 + 0.5) end

test("a hesitation is timed from the last attack, without the time spent reloading", function()
  local scene, counts, misses = stage()
  scene.wait(1.9)
  scene.tell { type = "attack", aim = at(10, 0) }
  scene.wait(1.5)
  scene.bodies[1].busy = true
  scene.wait(3)
  same(#misses, 0)
  scene.bodies[1].busy = false
  scene.wait(1.5)
  same({ tenths(counts.longest_hesitation), #misses, misses[1].agent, misses[1].why }, { 30, 1, "body 1", "why" })
end)

test("only a clear shot at a known enemy runs the clock", function()
  for change, expected in pairs {
    [function() end] = 30,
    [function(scene) scene.clear = false end] = 0,
    [function(scene) scene.bodies[1].armed = false end] = 0,
    [function(scene) scene.bodies[2].position = at(5, 0.3) end] = 0,
    [function(scene) scene.bodies[2].position = at(15, 0) end] = 0,
    [function(scene) scene.bodies[2].position = at(-1, 0) end] = 30,
    [function(scene) scene.bodies[3].position = at(25, 0) end] = 0,
    [function(scene) scene.bodies[3].position, scene.cut_off = at(25, 0), true end] = 30,
    [function(scene) scene.seen = false end] = 30, -- turning away is no excuse
  } do
    local scene, counts = stage()
    change(scene)
    scene.wait(3)
    same(tenths(counts.longest_hesitation), expected)
  end
end)

test("a short break in the line of fire does not reset the clock", function()
  for pause, expected in pairs { [0.3] = 30, [0.5] = 15 } do
    local scene, counts = stage()
    scene.wait(1.5)
    scene.clear = false
    scene.wait(pause)
    scene.clear = true
    scene.wait(1.5)
    same(tenths(counts.longest_hesitation), expected)
  end
end)

test("an attack on an enemy that moved unseen is a miss, and one on its last known position is not", function()
  local scene, counts = stage()
  scene.clear, scene.bodies[3].position = false, at(10, 9)
  scene.wait(1)
  scene.tell { type = "attack", aim = at(10, 0) }
  same(counts.unperceived, 0)
  scene.tell { type = "attack", aim = at(10, 9) }
  same(counts.unperceived, 1)
end)

test("lines, tactics, moves and deaths are counted", function()
  local scene, counts = stage()
  scene.tell { type = "bark", name = "lost_enemy", subject = 3, text = "" }
  scene.tell { type = "order", name = "lay_fire" }
  scene.tell { type = "bark", name = "ordered", text = "" }
  same(counts.contradictions, 0)
  scene.mind.memories[1] = { type = "body", about = 3 }
  scene.tell { type = "bark", name = "lost_enemy", subject = 3, text = "" }
  scene.tell { type = "order_stop" }
  scene.tell { type = "bark", name = "ordered", text = "" }
  for _, seconds in ipairs { 0.9, 1.1, 61 } do
    scene.tell { type = "move_failed" }
    scene.tell { type = "tactic", values = { squad = 1 } }
    scene.wait(seconds)
    scene.tell { type = "tactic_stop", name = "t", reason = "done", values = { squad = 1 } }
  end
  scene.tell { type = "move_failed" }
  scene.tell { type = "death", victim = 2 }
  scene.tell { type = "death", victim = 3 }
  same({ counts.contradictions, counts.tactics, counts.short_tactics, counts.failed_moves, counts.most_failed_moves,
    counts.deaths, counts.friendly_deaths }, { 2, 3, 1, 4, 3, 2, 1 })
end)

-- A pillar, a doorway, and an enemy at (20.5, 6.5) who is only a point.
local HALL = [[
###############################
#...#.........................#
#...#.........................#
#.............................#
#...#.......#.................#
#...#.........................#
#...#.....p...................#
]] .. ("#...#.........................#\n"):rep(8) .. ("#"):rep(31)
local ENEMY = at(20.5, 6.5)

-- Where the player is, ten times a second from 5 s to 15 s.
local function trail_of(name)
  local game <close> = hosts.playground(HALL, 1, 0)
  local think = players.new(name, {
    position = function() return game.bodies()[1].position end, enemies = function() return { ENEMY } end,
    ray = function(from, to) return game.ray(from, to, "fire") end, route = game.route,
  }, 1)
  local trail = { walked = 0, turns = 0, exposures = 0, nearest = math.huge, farthest = 0 }
  for tenth = 0, 150 do
    game.control(think(tenth / 10))
    for _ = 1, 3 do game.step() end
    local here = game.bodies()[1].position
    local is_exposed = game.ray(players.raised(here, 1.4), players.raised(ENEMY, 1.4), "fire")
    if tenth >= 50 then
      trail.walked = trail.walked + players.distance(here, trail.last)
      trail.exposures = trail.exposures + (is_exposed and not trail.is_exposed and 1 or 0)
      trail.turns = trail.turns + ((here.x < 4.5) ~= (trail.last.x < 4.5) and 1 or 0)
      trail.nearest = math.min(trail.nearest, players.distance(here, ENEMY))
      trail.farthest = math.max(trail.farthest, players.distance(here, ENEMY))
    end
    trail.last, trail.is_exposed = here, is_exposed
  end
  return trail
end

test("each player plays as its name says", function()
  for name, holds in pairs {
    stand = function(trail) return trail.walked == 0 end,
    sidestep = function(trail) return trail.walked > 12 and trail.walked < 16 and trail.nearest > 9 end,
    circle_strafe = function(trail) return trail.walked > 35 and trail.nearest > 6 and trail.farthest < 10 end,
    zigzag = function(trail) return trail.walked > 35 and trail.farthest < 6 end,
    rush = function(trail) return trail.farthest < 2 end,
    kite = function(trail) return trail.nearest >= 15 end,
    camp_corner = function(trail) return trail.walked == 0 and trail.last.x < 6 end,
    peek = function(trail) return trail.exposures >= 3 end,
    doorway_dance = function(trail) return trail.turns >= 6 end,
  } do
    local trail = trail_of(name)
    assert(holds(trail), ("%s walks %.1f m, from %.1f to %.1f m away"):format(name, trail.walked, trail.nearest,
      trail.farthest))
  end
end)

local BOOTH = "############\n#p.|......s#\n############"

test("glass stops shots but not sight", function()
  local game <close> = hosts.playground(BOOTH, 1, 0)
  local from, to = { x = 1.5, y = 1.5, z = 1.4 }, { x = 10.5, y = 1.5, z = 1.4 }
  same({ game.ray(from, to, "sight"), game.ray(from, to, "fire") }, { true, false })
  game.control { stance = "walk", aim = to, fire = true }
  for _ = 1, 30 do
    for _, event in ipairs(select(2, game.step())) do assert(event.type ~= "hit") end
  end
end)

test("late answers delay what an agent sees", function()
  local function ticks_to_see(late_ticks)
    local game <close> = hosts.playground(BOOTH, 1, late_ticks)
    local bodies = game.bodies()
    local soldier, player = bodies[bodies[1].agent and 1 or 2], bodies[bodies[1].agent and 2 or 1]
    for tick = 1, 300 do
      game.step()
      if game.sees(soldier.id, player.id) then return tick end
    end
  end
  assert(ticks_to_see(9) >= ticks_to_see(0) + 9)
end)

support.run()
