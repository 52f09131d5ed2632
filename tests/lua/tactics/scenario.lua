-- A squad, and an enemy who stands where he is put.
local game = require "game.common"

game.scenario {
  level = "yard.txt", cover = "cover", rooms = "room", chokepoints = "chokepoint",
  markers = { s = "soldier", e = "enemy" },
}

game.body "dummy" { extends = "human", health = math.huge }
game.cast "enemy" { body = "dummy", team = "blue", names = { "Enemy" } }
game.cast "soldier" {
  character = "squad_soldier", body = "human", team = "red", facing = "east", weapon = "rifle",
  names = { "A", "B", "C", "D" },
}
