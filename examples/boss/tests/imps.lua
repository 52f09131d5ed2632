local test = require "wits.test"

local imps = { "imp_1", "imp_2", "imp_3", "imp_4", "imp_5", "imp_6" }

local function run(marker) return { "run", to = marker } end
local function wait(seconds) return { "wait", seconds = seconds } end
local again = { "repeat" }

-- The Warden has just summoned its imps, from a spot that the seed picks.
local function summoned(steps, seed)
  local scene = test.given { cast = { knight = { steps = steps } }, body = { knight = { health = 10000 } } }
  scene:move("Warden", { 14 + seed % 5, 6 + seed * 3 % 9 })
  scene:hurt("Warden", 350)
  scene:within(10, { who = "Warden", landed = "summon" })
  return scene
end

-- The widest angle round the Knight with no imp in it, from true positions. The Warden does not count.
local function widest_gap(scene)
  local knight, bearings = scene:spot "Knight", {}
  for i, name in ipairs(imps) do
    local imp = scene:spot(name)
    bearings[i] = math.deg(math.atan(imp.y - knight.y, imp.x - knight.x))
  end
  table.sort(bearings)
  local widest = bearings[1] + 360 - bearings[#bearings]
  for i = 2, #bearings do widest = math.max(widest, bearings[i] - bearings[i - 1]) end
  return widest
end

-- A sudden turn or a dodge opens the ring for a moment. `share` is how much of the time it has to be closed.
for _, way in ipairs {
  { name = "stands", share = 1, steps = { wait(60) } },
  { name = "strafes", share = 0.9, steps = { run "1", run "4", again } },
  { name = "circles", share = 0.9, steps = { run "1", run "2", run "3", run "4", again } },
  { name = "backs off", share = 0.9, steps = { run "1", wait(1), run "3", wait(1), again } },
  { name = "dodges", share = 0.85, steps = { run "1", { "dodge", at = "3" }, run "3", { "dodge", at = "1" }, again } },
} do
  test.case("the widest gap is under 120 degrees round a Knight that " .. way.name, { seeds = 2 }, function(seed)
    local scene = summoned(way.steps, seed)
    scene:never { action_stop = "keep_slot", reason = "failed" }
    scene:wait(3)
    local looks, closed = 150, 0
    for _ = 1, looks do
      scene:wait(0.1)
      if widest_gap(scene) < 120 then closed = closed + 1 end
      for _, imp in ipairs(imps) do test.between(scene:distance(imp, "Knight"), 0, 6) end
    end
    test.between(closed / looks, way.share, 1)
  end)
end

test.case("with the Knight against a wall, no imp tries to stand inside it", function()
  local scene = summoned({ wait(60) }, 1)
  scene:never { action_stop = "keep_slot", reason = "failed" }
  scene:move("Knight", { 13.5, 1.5 })
  scene:wait(10)
  for _, imp in ipairs(imps) do test.between(scene:distance(imp, "Knight"), 0, 4) end
end)

test.case("the imps attack one at a time, and each has a turn before any has another", { seeds = 2 }, function(seed)
  local scene = summoned({ run "1", run "2", run "3", run "4", again }, seed)
  scene:wait(20)
  local starts, stops, last_turn = scene:all { action = "pounce" }, scene:all { action_stop = "pounce" }, {}
  test.check(#starts >= 2 * #imps, "there is time for two rounds")
  for turn, start in ipairs(starts) do
    local who = start.who or ""
    test.check(turn == 1 or start.time >= stops[turn - 1].time, "the turn before has ended")
    test.equal(last_turn[who], turn > #imps and turn - #imps or nil)
    last_turn[who] = turn
  end
  test.check(#scene:all { who = "Knight", hit = "claw" } > #starts / 2, "most claws hit a running Knight")
end)

test.case("the Warden replaces an imp that has died", function()
  local scene = summoned({ wait(60) }, 1)
  scene:hurt("imp_1", 20)
  scene:within(30, { who = "Warden", landed = "summon" })
  scene:expect { who = "imp_7", alive = true }
end)

test.case("the imps die with the Warden", function()
  local scene = summoned({ wait(60) }, 1)
  scene:hurt("Warden", 900)
  for _, imp in ipairs(imps) do scene:within(0.1, { who = imp, alive = false }) end
end)
