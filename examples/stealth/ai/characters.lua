-- The guards' AI. Run `wits run examples/stealth --live`, change a number here, and save.
local wits = require "wits"
require "wits.guard" -- the stock guard, whose source is in lua/wits

-- A table changes only the keys that it gives, except that a list of zones replaces the stock guard's.
wits.senses "depot" {
  extends = "guard",
  sight = {
    zones = {
      { range = 3, angle = 120, seconds = 0.3, dark = 0.7 }, -- try an angle of 360: Dunn senses the intruder behind
      { shape = "coffin", range = 24, width = 14, seconds = { 0.6, 3 }, dark = 0.2 }, -- try a dark of 1: night vision
      { range = 9, angle = 180, seconds = 2, limit = 0.6, dark = 0.2 },
    },
  },
  hearing = { sensitivity = 1 }, -- try 0.3: nobody hears the lure
  reports = { missing_after = 20 }, -- try 200: nobody comes looking for Dunn
}

wits.character "watchman" { extends = "guard", senses = "depot", barks = { "depot" } }
wits.character "lookout" { extends = "sentry", senses = "depot", barks = { "depot" } }

-- The scenario picks the difficulty.
wits.difficulty "perfectionist" { sight = 1.5, detection = 3, hearing = 1.3, reaction = 0.3, calming = 0.5 }
