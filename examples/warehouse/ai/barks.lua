-- Lines for this level, in addition to the stock soldier's. The matching rule with the most conditions is chosen. When
-- its lines are used up or on cooldown, the next best rule is chosen.
local wits = require "wits"

wits.barks "warehouse" {
  {
    on = "saw_enemy", context = { again = false }, when = { armed = true }, about = { distance = wits.at_most(12) },
    priority = 5, cooldown = 8, reply = "copy",
    say = { "Contact, by the crates!", "He's right here!" },
  },
  { on = "reloading", when = { clips = 1 }, priority = 2, say = { "Last clip!" } },
  { on = "hurt", when = { armed = false }, priority = 2, once = true, say = { "It's only my first week!" } },
  { on = "spraying", cooldown = 6, say = { "Keep his head down!", "Light it up!" } },
}
