-- A sentry `s` who faces east, perhaps a second `t` who faces him, a guard `g`, and an intruder `i`.
local game = require "game.common"

game.scenario {
  level = "yard.txt",
  markers = {
    s = "sentry", t = "partner", g = "guard", i = "intruder", x = "waypoint", ["*"] = "lamp",
    ["1"] = "patrol", ["2"] = "patrol", ["3"] = "patrol", ["4"] = "outer", ["5"] = "outer",
  },
}

game.thing "outer" { extends = "patrol", kind = "patrol", props = { route = "outer" } }

game.cast "sentry" {
  character = "sentry", names = { "Sentry" }, body = "human", team = "guards", group = 1, weapon = "rifle",
  facing = "east",
}
game.cast "partner" { extends = "sentry", names = { "Partner" }, facing = "west" }
game.cast "guard" { extends = "sentry", character = "guard", names = { "Guard" } }
game.cast "intruder" {
  names = { "Intruder" }, body = "human", team = "intruders", items = { grenades = 1 }, fights = { when = "never" },
}
