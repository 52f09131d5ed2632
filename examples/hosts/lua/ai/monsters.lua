-- The crypt's monsters. Change something here between two moves, and save.
local wits = require "wits"
require "wits.monster" -- the stock monster, whose source is in lua/wits

wits.character "goblin" { extends = "monster" }

-- The mummy sees only two steps ahead, and hunts by sound.
wits.character "mummy" {
  extends = "monster",
  senses = { extends = "monster", sight = { zones = { { range = 2, angle = 360, seconds = 0, dark = 1 } } } },
  barks = { "mummy" },
}

wits.barks "mummy" { { on = "heard_noise", cooldown = 20, say = "Whooo goes there?" } }
