local wits = require "wits"

wits.character "guard" {
  goals = { "patrol", "kill_enemy" },
  actions = { "guarding" },
  barks = { "guard" },
}
