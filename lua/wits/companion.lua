-- The stock companion: `require "wits.companion"`, then use or extend the character "companion".
-- docs/cast/companions.md says what the game has to provide.
--
-- There is no state machine. Every goal is scored on every think, so the player cannot leave it stuck in a state.
local wits = require "wits"
require "wits.companion.aid"
require "wits.companion.barks"
local defending = require "wits.companion.defending"
local following = require "wits.companion.following"
require "wits.companion.supplies"
local orders = require "wits.companion.orders"

following.on_the_run = defending.on_the_run

wits.character "companion" {
  senses = "companion",
  routes = { check = true, avoid = "danger" },
  goals = { "keeping_company", "defending_team", "aiding_team", "obeying", "restock" },
  actions = { "keeping_company", "defending_team", "aiding_team", "obeying", "collect" },
  barks = { "companion" },
  on = { ordered = orders.take },
}
