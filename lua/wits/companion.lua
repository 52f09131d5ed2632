-- The stock companion: `require "wits.companion"`, then use or extend the character "companion".
-- docs/cast/companions.md says what the game has to provide.
--
-- There is no state machine. Every goal is scored on every think, so the player cannot leave it stuck in a state.
local wits = require "wits"
require "wits.companion_aid"
require "wits.companion_barks"
require "wits.companion_defending"
require "wits.companion_following"
require "wits.companion_supplies"
local orders = require "wits.companion_orders"

wits.character "companion" {
  senses = "companion",
  goals = { "keeping_company", "defending_team", "aiding_team", "obeying", "restock" },
  actions = { "keeping_company", "defending_team", "aiding_team", "obeying", "collect" },
  barks = { "companion" },
  on = { ordered = orders.take },
}
