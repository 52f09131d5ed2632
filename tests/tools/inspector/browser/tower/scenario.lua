-- A sniper who only looks for a perch, so that the candidates of its query stay as they are.
local game = require "game"
require "game.common"

game.scenario {
  title = "The tower", level = "tower.txt", markers = { s = "sniper", d = "dummy", p = "step", t = "tower" },
}
game.cast "sniper" { character = "sniper", names = { "Ada" }, body = "human", team = "snipers" }
game.thing "dummy" {}
game.thing "step" { kind = "perch", height = 1 }
game.thing "tower" { kind = "perch", height = 6 }
