-- The player's three friends are the stock companion, whose source is in lua/wits. A definition here replaces the stock
-- one of the same name: try a `wits.barks "companion"` of your own.
require "wits.companion"
