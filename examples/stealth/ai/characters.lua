-- Who the guards are. Run `wits run examples/stealth --live`, change a number here, and save.
local wits = require "wits"
require "wits.guard" -- the stock guard, whose source is in lua/wits

-- A table changes only the keys that it gives. lua/wits/guard_senses.lua has his zones of sight, to copy and reshape.
wits.senses "depot" {
  extends = "guard",
  sight = { glimpse = 0.4 }, -- try 0.05: they start at every shadow
  hearing = { range = 1 }, -- try 0.3: the lure falls on deaf ears
  reports = { missing_after = 20 }, -- try 200: nobody comes looking for Dunn
}

wits.character "watchman" { extends = "guard", senses = "depot", barks = { "depot" } }
wits.character "lookout" { extends = "sentry", senses = "depot", barks = { "depot" } }

-- The scenario picks the difficulty.
wits.difficulty "perfectionist" { sight = 1.5, detection = 3, hearing = 1.3, reaction = 0.3, calming = 0.5 }
