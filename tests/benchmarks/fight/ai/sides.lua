-- The two sides are the stock "squad_soldier" and the stock "soldier" that he extends.
local wits = require "wits"
require "wits.tactics"

-- To show how much of the win rate is owed to sharing out targets.
wits.character "without_base_of_fire" { extends = "squad_soldier", without = { "base_of_fire" } }
