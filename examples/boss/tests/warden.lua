local test = require "wits.test"

local standing = { { "wait", seconds = 600 } }
local blocking = { { "block", at = "warden" }, { "repeat" } }

-- The Knight is within the Warden's reach, and faces it.
local function duel(steps)
  local scene = test.given { cast = { knight = { steps = steps } }, body = { knight = { health = 10000 } } }
  scene:move("Knight", { 15.5, 10.5 })
  return scene
end

test.case("each third of its health begins a phase, which adds an attack", function()
  local scene = duel(standing)
  scene:hurt("Warden", 290)
  scene:wait(10)
  scene:times(0, { action = "roar" })
  scene:times(0, { action = "summon" })
  scene:hurt("Warden", 20)
  scene:in_order(8, { { bark = "roar", text = "little ones" }, { landed = "summon" } })
  scene:wait(8)
  scene:expect { who = "Warden", facts = { phase = 2 } }
  scene:times(0, { action = "charge" })
  scene:hurt("Warden", 300)
  scene:in_order(8, { { bark = "roar", text = "trample" }, { who = "Knight", hit = "charge" } })
  scene:hurt("Warden", 289)
  scene:wait(5)
  scene:times(2, { action = "roar" })
end)

test.case("the axe has a wind-up of half a second or more, and no attack is cut short", function()
  local scene = duel(standing)
  scene:never { action_stop = true, who = "Warden", reason = "interrupted" }
  scene:wait(20)
  local wind_ups, hits = scene:all { who = "Warden", animate = true }, scene:all { who = "Knight", hit = true }
  test.check(#hits >= 12, "the Warden keeps attacking")
  for i, hit in ipairs(hits) do test.between(hit.time - wind_ups[i].time, 0.47, 1.3) end
end)

test.case("the slam and the combo wait for their cooldowns, and swings fill the time between", function()
  local scene = duel(standing)
  scene:wait(30)
  for action, cooldown in pairs { slam = 9, combo = 4 } do
    local starts, stops = scene:all { action = action }, scene:all { action_stop = action }
    test.check(#starts >= 3, action .. " is used again and again")
    for i = 2, #starts do test.between(starts[i].time - stops[i - 1].time, cooldown - 0.01, cooldown + 4) end
  end
  scene:expect { action = "swing" }
end)

test.case("the combo is three blows, unless the Knight gets away", function()
  local scene = duel(standing)
  scene:in_order(6, { { action = "combo" }, { landed = "swing" }, { landed = "backswing" }, { landed = "chop" } })
  scene:within(8, { action = "combo", after = scene:now() })
  scene:move("Knight", "1")
  scene:within(1.5, { action_stop = "combo", reason = "done" })
  scene:times(1, { animate = "backswing" })
end)

test.case("the shield stops the axe but not the slam, and a blocked chop stuns the Warden", function()
  local scene = duel(blocking)
  scene:never { who = "Knight", hit = "swing" }
  scene:never { who = "Knight", hit = "chop" }
  scene:in_order(6, { { who = "Knight", hit = "slam" }, { who = "Warden", afflicted = "stunned" } })
  local next_blow = scene:within(4, { who = "Warden", animate = true, after = scene:now() })
  test.between(next_blow.time - scene:all { afflicted = "stunned" }[1].time, 2.5, 3.5)
end)

test.case("the shield is no help from behind", function()
  local scene = duel { { "block", at = "1" }, { "repeat" } }
  scene:within(5, { who = "Knight", hit = "swing" })
end)

test.case("a dodge late in the wind-up avoids the slam", function()
  local scene = duel(standing)
  scene:never { who = "Knight", hit = "slam" }
  scene:within(1, { animate = "slam" })
  scene:wait(1)
  scene:play("Knight", "dodge", "Warden")
  scene:within(0.5, { told = "Knight dodges the slam" })
end)

test.case("the charge goes to where the Knight stood, so a step aside avoids it", function()
  local scene = duel(standing)
  scene:never { who = "Knight", hit = "charge" }
  scene:set("Warden", { facts = { phase = 3 } })
  scene:move("Knight", { 8.5, 10.5 })
  scene:within(4, { animate = "rush" })
  scene:move("Knight", { 8.5, 13.5 })
  scene:within(3, { landed = "gore" })
  scene:expect { who = "Warden", near = { 8.5, 10.5 } }
end)

test.case("the scripted Knight's fight goes through all three phases", function()
  local scene = test.given {}
  scene:in_order(90, { { afflicted = "stunned" }, { landed = "summon" }, { action = "charge" } })
end)
