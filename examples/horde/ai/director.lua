-- The pacing of this level. Run `wits run examples/horde --live`, change a number here, and save.
--
-- It is the stock director, whose source is lua/wits/director.lua, with more enemies in the streets.
local wits = require "wits"
require "wits.director"
require "wits.infected"

wits.director "horde" {
  extends = "standard",
  populations = {
    wanderers = { cap = 100, size = { 2, 6 }, ahead = { 15, 170 } },
    mob = { from_behind = 0.75 }, -- try 0: they all come from the front
  },
  phases = {
    relax = { lasts = { 30, 45 } }, -- try 5: there is no rest
  },
}
