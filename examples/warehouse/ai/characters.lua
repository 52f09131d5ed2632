-- The guards' AI. Run `wits run examples/warehouse --live`, change a number here, and save.
--
-- No script sets the order of actions. Each guard plans the cheapest sequence of actions that meets its
-- highest-priority goal, so changing a cost is enough to change what it does.
local wits = require "wits"
require "wits.tactics" -- the stock soldier with squad tactics, whose source is in lua/wits

wits.character "guard" {
  extends = "squad_soldier",
  squad = { join = 40, leave = 60 }, -- metres; they have radios
  without = { "base_of_fire" }, -- between tactics, each guard fights alone
  actions = { "spray" },
  barks = { "warehouse" },
  costs = {
    fire_from_cover = 1, shoot = 1.5, -- try 9 for both: they spray instead
    reload = 2,
    charge = 20, -- try 0, with melee at 0: they run in with their fists
    melee = 1,
  },
}

-- The recruit starts unarmed. Watch it find the rifle, load it and come back. The planner finds that sequence itself.
wits.character "recruit" {
  extends = "guard",
  costs = {
    pick_up_weapon = 1, -- try 50: the recruit ignores the rifle
    melee = 15, -- a last resort
  },
}
