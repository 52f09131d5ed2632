-- Sam and Pat are soldiers who face east. Foe stands where he is put, takes any amount of fire and returns none.
local game = require "game.common"

game.scenario {
  level = "open_ground.txt", cover = "cover",
  markers = {
    s = "soldier", f = "foe", a = "ambush", b = "blocked_door", T = "table", t = "table_cover",
    ["1"] = "patrol", ["2"] = "patrol",
  },
}

game.body "dummy" { extends = "human", health = 100000 }
game.cast "soldier" {
  character = "soldier", names = { "Sam", "Pat", "Max", "Kim" }, body = "human", team = "red", group = 1,
  facing = "east", weapon = "rifle", items = { clips = 9 },
}
game.cast "foe" { names = { "Foe" }, body = "dummy", team = "blue", weapon = "pistol", facing = "west" }
