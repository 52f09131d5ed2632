-- A thousand stock soldiers in two armies, for the inspector's benchmarks. They are too tough to thin out.
local game = require "game"
require "game.common"

game.scenario {
  title = "A thousand soldiers", level = "field.txt", cover = "cover", markers = { b = "blue", r = "red" },
}

game.body "tough" { extends = "human", health = 100000 }
game.cast "blue" {
  character = "soldier", body = "tough", team = "blue", facing = "east", weapon = "rifle", items = { clips = 9 },
}
game.cast "red" { extends = "blue", team = "red", facing = "west" }
