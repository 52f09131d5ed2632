-- The stock rat. It has the soldier's goals, and would like to kill the enemy as much as he would. It has no plan for
-- that or for anything else but its round, so it patrols.
local wits = require "wits"
local intents = require "wits.intents"

wits.character "rat" {
  intents = intents,
  actions = { "go_to", "keep_watch" },
}
