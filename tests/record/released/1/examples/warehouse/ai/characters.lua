-- Who the guards are. Run `wits run examples/warehouse --live`, change a number here, and save.
--
-- Nobody is told what to do in what order. For his most pressing goal, each guard takes the cheapest list of actions
-- that meets it, so a cost is all that it takes to change his mind.
local wits = require "wits"
require "wits.tactics" -- the stock soldier with his squad's tactics, whose source is in lua/wits

wits.character "guard" {
  extends = "squad_soldier",
  squad = { join = 40, leave = 60 }, -- metres; they have radios
  without = { "base_of_fire" }, -- between tactics, each fights in his own way
  actions = { "spray" },
  barks = { "warehouse" },
  costs = {
    fire_from_cover = 1, shoot = 1.5, -- try 9 for both: they spray instead
    reload = 2,
    charge = 20, -- try 0, with melee at 0: they run in with their fists
    melee = 1,
  },
}

-- He starts with empty hands. Watch him find the rifle, load it and come back: no script says so.
wits.character "recruit" {
  extends = "guard",
  costs = {
    pick_up_weapon = 1, -- try 50: he does not bother
    melee = 15, -- he is no boxer
  },
}
