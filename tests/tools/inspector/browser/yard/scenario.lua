-- Two people who stay where they are, so that a test can click on them.
local game = require "game"
require "game.common"

game.scenario { title = "The yard", level = "yard.txt", markers = { r = "reader" } }
game.cast "reader" { character = "reader", names = { "Ada", "Bea" }, body = "human", team = "readers" }
