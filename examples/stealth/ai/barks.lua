-- Lines for this level. Each has one more condition than the matching stock line, so it is chosen first.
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
