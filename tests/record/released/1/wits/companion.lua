-- The stock companion: `require "wits.companion"`, then use or extend the character "companion". docs/companions.md
-- says what the game has to do for him.
--
-- He has no modes. Every goal is weighed on every think, so nothing that the player does can leave him stuck in one.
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
