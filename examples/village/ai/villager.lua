-- A villager eats when it is hungry, spends the evening at the tavern, and sleeps at night.
local wits = require "wits"
local common = require "common"

wits.facts {
  hunger    = wits.need { per_second = 0.6 },
  tiredness = wits.need { per_second = 0.8 },
  slept     = wits.outcome,
}

wits.stimulus "footstep" { from_allies = false }

wits.place_kind "store" { capacity = 4 }
wits.place_kind "house" { capacity = 8 }

wits.goal "eat" {
  priority = { { input = "facts.hunger", from = 40, to = 100 } }, -- above 76, it outranks everything else
  wants    = { hunger = wits.at_most(20) },
}

wits.action "eat_bread" (common.use("store", "eat", {
  requires = { bread = wits.at_least(1) },
  effects  = { bread = wits.add(-1), hunger = 0 },
}))

wits.goal "sleep" {
  priority = { weight = 0.6, common.during "night", { input = "facts.tiredness", to = 50, floor = 0.5 } },
  wants    = { slept = true },
}

wits.action "lie_down" (common.use("house", "sleep", {
  claim   = true,
  effects = { tiredness = wits.add(-40), slept = true },
}))

wits.character "villager" {
  goals   = { "eat", "sleep", "relax", "speak", "listen" },
  actions = { "go_to", "eat_bread", "lie_down", "drink", "sit", "speak", "listen" },
  tactics = { "chat" },
  barks   = { "gossip" },
}
