-- A player and two sentries. Nobody moves, fires or dies unless the test does it, so no test races the game's clock.
local game = require "game"
require "game.common"

game.scenario { title = "The range", level = "range.txt", markers = { p = "visitor", s = "sentry" } }
game.body "dummy" { extends = "human", health = 100000 }
game.cast "sentry" { character = "sentry", names = { "Ada", "Bea" }, body = "dummy", team = "sentries" }
game.cast "visitor" {
  names = { "Visitor" }, body = "dummy", team = "visitors", weapon = "pistol", items = { grenades = 2 },
  steps = { { "wait", seconds = 3600 } },
}
