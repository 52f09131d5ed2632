-- The two sides are the stock "squad_soldier" and the stock "soldier" that he extends.
require "wits.tactics"
local wits = require "wits"
wits.character 'x1' { extends = 'squad_soldier', without = { 'base_of_fire' } }
