-- The horde: four survivors cross a town from one safe room to the next, and a director decides what they meet.
--
-- This file defines the game: bodies, weapons and damage. The pacing and the agents' AI are in ai/.
local game = require "game"
require "game.common"

game.scenario {
  title = "The horde",
  level = "town.txt",
  seconds = 600,
  linger = 1,
  ticks_per_second = 20,
  markers = { S = "start", F = "finish", p = "player", c = "companion" },
  director = { name = "horde", from = "start", to = "finish", safe = 6 },
}

-- With --map the finish is a long walk from the start, and the survivors stand round the start.
game.thing "start"  { role = "hidden", stage = { from = 0, to = 3 } }
game.thing "finish" { role = "hidden", stage = { beside = "start", from = 250, to = 350 } }

-- The survivors -------------------------------------------------------------------------------------------------------

-- Reviving, healing and handing things over are in game.common. Define any of them here to change its numbers.
game.body "survivor" { extends = "human", speed = 0.65, downed = "downed", downed_health = 60 }

game.weapon "rifle" {
  extends = "rifle", damage = 20, range = 25, spread = 5, magazine = 30, noise = { kind = "shot", radius = 30 },
}

game.item "clips" { most = 20 }
game.animation "take_ammo" {
  seconds = 0.8, tells = "takes", effects = { { "give", item = "clips", amount = 8 }, { "vanish" } },
}
game.thing "ammo"   { kind = "ammo", symbol = "$", stop_at = 0.6, uses = { "take_ammo" } }
game.thing "medkit" { extends = "medkit", kind = "medkit" }
game.animation "take_pills" {
  seconds = 0.5, spends = { pills = 1 }, tells = "takes pills", effects = { { "heal", amount = 25 } },
}

game.control "pills" { label = "Take pills", key = "v", does = { "play", animation = "take_pills", on = "self" } }

game.cast "player" {
  names = { "Player" }, symbol = "@", player = true,
  body = "survivor", team = "survivors", weapon = "rifle", items = { clips = 20 },
  props = { leader = true }, beacon = { memory = "teammate" }, -- the survivors see each other through walls
  stage = { beside = "start", from = 0, to = 3 },
  fights = { when = "sight", range = 9, attack = "fire", reload = "reload", melee = "melee", pause = 0 },
  steps = {
    { "wait", seconds = 0.5 },
    { "order", what = "break_door", who = "Ash", at = "door", tells = "tells Ash to break the door" },
    { "wait", seconds = 3.5 },
    { "run", to = "finish", within = 1, seconds = 2 },
    { "use", thing = "medkit", within = 6 },
    { "use", thing = "ammo", within = 6 },
    { "take_pills" },
    { "repeat", from = 4 },
  },
}

-- The stock companion, in ai/companions.lua. It is a little faster than the player, so that it can catch up.
game.body "companion" { extends = "survivor", speed = 0.8 }

game.cast "companion" {
  extends = "player", names = { "Ash", "Bea", "Cal" }, symbol = false,
  character = "companion", body = "companion", items = { clips = 20, medkits = 1, pills = 1 },
  props = false, steps = false, fights = false,
}

-- The infected --------------------------------------------------------------------------------------------------------

game.pace "shamble" { speed = 0.8, stance = "stand" }
game.pace "sprint"  { speed = 4.6, stance = "stand" }

game.animation "sway"  { seconds = 3, stance = "stand" }
game.animation "slump" { seconds = 8, stance = "crouch" }
game.animation "stir"  { seconds = 1, stance = "stand" }
game.animation "claw" {
  seconds = 1.4, at = 0.5, reach = 1.7, effects = { { "hurt", to = "target", amount = 1, kind = "claw" } },
}
game.animation "pounce" {
  seconds = 0.7, at = 0.2, tells = "pounces", effects = { { "dash", direction = "toward", distance = 7, speed = 12 } },
}
game.animation "pin" { extends = "claw", at = 0.1, effects = { { "hurt", to = "target", amount = 10, kind = "bite" } } }
game.animation "smash" {
  seconds = 1.6, at = 0.7, reach = 2.2, effects = { { "hurt", to = "target", amount = 10, kind = "blow" } },
}

game.body "infected" { health = 35, stance = "stand", pace = "shamble", dead_stance = "prone", corpse_lasts = 4 }
game.body "stalker"  { extends = "infected", health = 150, speed = 1.2 }
game.body "brute"    { extends = "infected", health = 400, speed = 0.8, radius = 0.45 }

-- The story does not follow an `extra`: there are too many.
game.cast "infected" { character = "infected", body = "infected", team = "infected", symbol = "z", extra = true }
game.cast "stalker"  { character = "stalker", body = "stalker", team = "infected", symbol = "Z" }
game.cast "brute"    { character = "brute", body = "brute", team = "infected", symbol = "Z" }
