-- The guards of the heist. Change something here while you play, and save.
local wits = require "wits"
require "wits.guard" -- the stock guard and sentry, whose source is in lua/wits

local WITHOUT = { "dodge" } -- the game has no such animation

wits.character "watchman" { extends = "guard", without = WITHOUT, barks = { "heist" } }
wits.character "doorman" { extends = "sentry", without = WITHOUT, barks = { "heist" } }

wits.barks "heist" {
  -- The game sets the prop `loot` on the thief, and a guard learns it by seeing the thief.
  { on = "saw_enemy", about = { props = { loot = true } }, priority = 6, cooldown = 10, say = "He's got the ledger!" },
  {
    on = "heard_noise", target = false, context = { kind = "coin" },
    priority = 3, cooldown = 10, say = "Who's throwing money about?",
  },
}
