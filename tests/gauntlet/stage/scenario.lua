-- The gauntlet's cast. levels.lua draws each round's level and puts the markers on it.
local game = require "game.common"

game.scenario {
  level = "empty.txt", friendly_fire = true, ticks_per_second = 30,
  cover = "cover", rooms = "room", chokepoints = "chokepoint",
  markers = {
    p = "player", l = "leader", c = "companion", s = "soldier", q = "squad_soldier", g = "guard", ["1"] = "patrol",
  },
}

-- As in most games, the player takes far more hits than an enemy does.
game.body "hero" { extends = "human", health = 500 }
game.weapon "players_rifle" { extends = "rifle", damage = 7, magazine = 30, ammunition = false }

game.cast "player" {
  names = { "Player" }, body = "hero", team = "players", weapon = "players_rifle", items = { clips = 3 },
}
game.cast "leader" { extends = "player", props = { leader = true }, beacon = { memory = "teammate" } }
game.cast "companion" {
  character = "companion", body = "human", team = "players", weapon = "rifle", items = { clips = 9 },
  beacon = { memory = "teammate" },
}

game.cast "soldier" {
  character = "soldier", body = "human", team = "enemies", group = 1, weapon = "rifle",
  items = { clips = 9, grenades = 1 },
}
game.cast "squad_soldier" { extends = "soldier", character = "squad_soldier" }
game.cast "guard" { extends = "soldier", character = "guard" }
