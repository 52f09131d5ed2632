-- A player and three companions, in a safe room off a street with a locked shed and a walled-in spot.
local game = require "game.common"

game.scenario {
  level = "street.txt", ticks_per_second = 20,
  markers = {
    p = "player", c = "companion", a = "waypoint", b = "waypoint", f = "waypoint", h = "waypoint", x = "waypoint",
  },
}

game.body "human" { extends = "human", downed = "downed", downed_health = 60 }
game.body "quick" { extends = "human", speed = 1.2 }
game.body "frail" { health = 20, stance = "stand", pace = "walk" }
game.body "immortal" { extends = "frail", health = 1e9 }

game.animation "take_ammo" { extends = "take_clips" }
game.thing "ammo" { extends = "ammunition", uses = { "take_ammo" } }

game.cast "zombie" { body = "frail", team = "dead" }
game.cast "statue" { body = "immortal", team = "dead" }
game.cast "player" {
  names = { "Player" }, body = "human", team = "living", weapon = "rifle", facing = "east", items = { clips = 3 },
  props = { leader = true }, beacon = { memory = "teammate" },
}
game.cast "companion" {
  names = { "Ash", "Bea", "Cal" }, character = "companion", body = "quick", team = "living", weapon = "rifle",
  items = { clips = 9 }, beacon = { memory = "teammate" },
}
