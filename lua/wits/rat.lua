-- The stock rat. It has the soldier's goals, including killing the enemy, but its actions can only achieve patrolling.
-- So it patrols.
local wits = require "wits"
local intents = require "wits.common.intents"

wits.character "rat" {
  intents = intents,
  actions = { "go_to", "keep_watch" },
}
