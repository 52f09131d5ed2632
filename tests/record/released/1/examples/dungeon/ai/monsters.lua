-- Who lives in the dungeon. Run `wits run examples/dungeon --live --speed 4`, change something here, and save.
local wits = require "wits"
require "wits.monster" -- the stock monster, whose source is in lua/wits

wits.character "goblin" { extends = "monster" }

-- He is slow on the uptake: someone at the edge of his sight takes him three turns to notice.
wits.character "ogre" {
  extends = "monster",
  senses = { extends = "monster", sight = { zones = { { range = 7, angle = 360, seconds = { 1, 3 }, edge = 1 } } } },
  on = { hurt = function(agent) agent:say("enraged") end },
  barks = { "ogre" },
}

wits.barks "ogre" { { on = "enraged", cooldown = 20, say = { "Little thing stings!" } } }
