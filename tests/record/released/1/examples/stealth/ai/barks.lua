-- Lines for this level. Each has one condition more than the stock guard's line for the same thing, and so wins.
local wits = require "wits"

wits.barks "depot" {
  {
    on = "saw_change", target = false, context = { kind = "light_off" }, about = { props = { marker = "o" } },
    say = "The office light's out. I left that on.",
  },
  {
    on = "ally_missing", target = false, about = { props = { name = "Dunn" } },
    priority = 2, cooldown = 10, scope = "squad",
    say = "Dunn, report. Dunn? Nothing from the dock.",
  },
}
