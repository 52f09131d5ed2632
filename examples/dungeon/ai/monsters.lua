-- The dungeon's monsters. Run `wits run examples/dungeon --live --speed 4`, change something here, and save.
local wits = require "wits"
require "wits.monster" -- the stock monster, whose source is in lua/wits

wits.character "goblin" { extends = "monster" }

-- The ogre is slow to react: it takes three turns to notice someone at the edge of its sight.
wits.character "ogre" {
  extends = "monster",
  senses = { extends = "monster", sight = { zones = { { range = 7, angle = 360, seconds = { 1, 3 }, edge = 1 } } } },
  on = { hurt = function(agent) agent:say("enraged") end },
  barks = { "ogre" },
}

wits.barks "ogre" { { on = "enraged", cooldown = 20, say = { "Little thing stings!" } } }
