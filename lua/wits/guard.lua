-- The stock guard: `require "wits.guard"`, then use or extend the character "guard" or "sentry".
--
-- A guard walks a route and a sentry holds a post.
-- Both fight as the stock soldier does. Until then they are slow and talkative, so that the player can read them.
local wits = require "wits"
require "wits.soldier"
require "wits.guard.barks"
require "wits.guard.duty"
require "wits.guard.investigating"
require "wits.guard.senses"
local clues = require "wits.guard.clues"
local search = require "wits.guard.search"

wits.character "guard" {
  extends = "soldier",
  without = { "patrol", "investigate", "search" }, -- the guard has its own versions of these
  senses = "guard",
  goals = { "look_into", "sweep", "keep_guard" },
  actions = { "looking_into", "try_hiding_place", "walk_round" },
  barks = { "guard" },
  on = {
    told = clues.hear_report,
    alarm_rose = search.note_lead, found_body = search.note_lead, threat_over = search.call_off,
  },
}

wits.character "sentry" { extends = "guard", without = { "walk_round" }, actions = { "stand_post" } }
