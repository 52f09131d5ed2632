-- The boss: a melee fight in three phases. This file is the game's rules, and the AI is in ai/.
--
-- Run `wits play examples/boss` and take control of the Knight. Block the swings, and dodge the slam and the charge.
-- Block the chop that ends a combo, and the Warden is stunned.
local game = require "game"
require "game.common"

game.scenario {
  title = "The Warden",
  level = "arena.txt",
  seconds = 180,
  linger = 1,
  markers = {
    W = "warden", ["@"] = "knight", ["1"] = "waypoint", ["2"] = "waypoint", ["3"] = "waypoint", ["4"] = "waypoint",
  },
  controls = { "strike", "block", "dodge" },
}

game.pace "run" { speed = 3 }

-- The Knight ----------------------------------------------------------------------------------------------------------

local blockable = { swing = true, chop = true, claw = true }

game.body "knight" {
  extends = "human", health = 400, pace = "run", turn_rate = 720,
  on_hurt = function(world, hit)
    local knight, attacker = hit.victim, hit.by
    if knight:has "dodging" then
      world:tell("Knight dodges the " .. hit.kind)
      return 0
    elseif attacker and knight:has "blocking" and blockable[hit.kind] and knight:bearing(attacker) < 70 then
      world:tell("Knight blocks the " .. hit.kind)
      if hit.kind == "chop" then attacker:afflict "stunned" end
      return 0
    end
  end,
}

game.condition "blocking" { lasts = 0.35, speed = 0.4, quiet = true }
game.condition "dodging"  { lasts = 0.4, quiet = true }
game.condition "stunned"  { lasts = 2.5, pauses = true }

game.animation "strike" {
  seconds = 0.5, at = 0.15, reach = 2.2, effects = { { "hurt", to = "target", amount = 20, kind = "sword" } },
}
game.animation "block" { seconds = 0.3, at = 0, effects = { { "afflict", condition = "blocking" } } }
game.animation "dodge" {
  seconds = 0.7, at = 0,
  effects = { { "afflict", condition = "dodging" }, { "dash", direction = "aside", distance = 3, speed = 8 } },
}

game.control "strike" { label = "Strike", key = "mouse1", does = { "play", animation = "strike", on = "enemy" } }
game.control "block"  { label = "Block", key = "shift", does = { "play", animation = "block", repeats = true } }
game.control "dodge"  { label = "Dodge", key = "space", does = { "play", animation = "dodge" } }

-- Until you take control, the Knight fights to a rhythm and does not read the wind-ups.
game.cast "knight" {
  names = { "Knight" }, symbol = "@", body = "knight", team = "knights", facing = "east",
  steps = {
    { "run", to = "warden", within = 2 },
    { "strike", at = "warden" }, { "strike", at = "warden" }, { "strike", at = "warden" },
    { "block", at = "warden" }, { "block", at = "warden" }, { "block", at = "warden" },
    { "dodge", at = "warden" },
    { "repeat" },
  },
}

-- The Warden. The time before an animation's `at` is its wind-up, which `wits play` draws. ----------------------------

game.body "warden" {
  extends = "human", health = 900, radius = 0.6, pace = "run", speed = 0.9,
  dying = function(world)
    for _, imp in ipairs(world:bodies "imp") do imp:hurt(imp.health) end
  end,
}
game.cast "warden" { character = "warden", names = { "Warden" }, body = "warden", team = "fiends", facing = "west" }

game.animation "swing" {
  seconds = 1.1, at = 0.7, reach = 2.8, effects = { { "hurt", to = "target", amount = 10, kind = "swing" } },
}
game.animation "backswing" { extends = "swing", seconds = 0.7, at = 0.5 }
game.animation "chop" {
  seconds = 1.6, at = 0.9, reach = 2.8, effects = { { "hurt", to = "target", amount = 25, kind = "chop" } },
}
game.animation "slam" {
  seconds = 2.2, at = 1.2, tells = "slams the ground",
  effects = { { "hurt", to = "around", radius = 3.5, amount = 35, kind = "slam" } },
}
game.animation "rush" {
  seconds = 0.8, tells = "charges", effects = { { "dash", distance = 12, speed = 14, shoves = true } },
}
game.animation "gore" {
  seconds = 1, at = 0, reach = 1.5, effects = { { "hurt", to = "target", amount = 30, kind = "charge" } },
}
game.animation "roar" { seconds = 1.2, at = 0, tells = "roars" }

-- The imps ------------------------------------------------------------------------------------------------------------

local pack_size = 6

game.animation "summon" {
  seconds = 1.5, tells = "summons imps",
  effects = function(world, cause)
    for i = #world:bodies "imp" + 1, pack_size do
      local angle = 2 * math.pi * i / pack_size
      world:spawn("imp", { x = cause.origin.x + 1.5 * math.cos(angle), y = cause.origin.y + 1.5 * math.sin(angle) })
    end
  end,
}

game.body "imp" {
  extends = "human", health = 20, radius = 0.25, pace = "run", speed = 2, turn_rate = 720, corpse_lasts = 3,
  on_hurt = function(_, hit) if hit.kind == "slam" then return 0 end end, -- imps hop over it
}
game.cast "imp" { character = "imp", body = "imp", team = "fiends", extra = true }

game.animation "claw" {
  seconds = 0.6, at = 0.5, reach = 1.8, effects = { { "hurt", to = "target", amount = 4, kind = "claw" } },
}
