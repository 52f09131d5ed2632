-- A character for each tactic, who knows that one alone, so that nothing else explains what he does.
local wits = require "wits"
require "wits.tactics"

for _, tactic in ipairs { "get_to_cover", "advance_cover", "base_of_fire", "flush_out", "orderly_advance", "search" } do
  wits.character("drilled_in_" .. tactic) {
    extends = "soldier", tactics = { tactic }, goals = { "squad_orders" }, actions = { "squad_drills" },
    barks = { "squad" },
  }
end
