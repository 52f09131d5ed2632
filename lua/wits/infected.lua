-- The infected. They stand about until they hear or see something, and then run at it.
local wits = require "wits"
require "wits.infected.idling"
require "wits.infected.hunting"

local SIGHT = 14 -- metres
local THINK_EVERY = 0.2 -- seconds; they may react slowly, and there are many of them

wits.senses "infected" {
  every = THINK_EVERY,
  capacity = 8,
  sight = {
    zones = {
      { range = SIGHT, angle = 140, seconds = { 0.3, 2.5 } },
      { range = 2, angle = 360, seconds = 0.3 }, -- nobody brushes past unnoticed
    },
    attention = 4,
    glance = 5,
    changes = false,
  },
  reports = false,
}

wits.character "infected" {
  senses = "infected",
  think_every = THINK_EVERY,
  routes = { check = true }, -- they know no fear of hazards
  goals = { "loiter", "follow_noise", "maul", "glare" },
  actions = { "idling", "seek_noise", "rush", "claw", "glare_at_prey" },
}

-- Leaps the last few metres.
wits.character "stalker" { extends = "infected", actions = { "creep_up", "pounce" } }

-- Slow, and hits hard.
wits.character "brute" { extends = "infected", actions = { "smash" }, without = { "claw" } }
