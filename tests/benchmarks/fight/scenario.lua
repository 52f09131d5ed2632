-- Four soldiers against four, alike in everything. The benchmark gives one side its tactics.
local game = require "game"
require "game.common"

game.scenario {
  title = "Four against four",
  level = "field.txt",
  seconds = 120,
  linger = 0,
  friendly_fire = true,
  cover = "cover", rooms = "room", chokepoints = "chokepoint",
  markers = { a = "red_leader", b = "blue_leader", c = "red", d = "blue", ["1"] = "patrol" },
}

-- Both sides patrol the same ground, so they meet, and meet again if they lose each other.
game.thing "patrol" { extends = "patrol", stage = { from = 3, to = 10 } }

game.cast "red_leader" {
  character = "soldier", body = "human", team = "red", group = 1,
  weapon = "rifle", items = { clips = 9, grenades = 2 },
  stage = { from = 12, to = 16 },
}
game.cast "red" { extends = "red_leader", stage = { beside = "red_leader", from = 1, to = 4 } }

game.cast "blue_leader" {
  extends = "red_leader", team = "blue", group = 2, stage = { beside = "red_leader", from = 24, to = 30 },
}
game.cast "blue" { extends = "blue_leader", stage = { beside = "blue_leader", from = 1, to = 4 } }
