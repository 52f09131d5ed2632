-- What the whole squad has in common: the stock soldier and its tactics, one more tactic, and lines in two languages.
local wits = require "wits"
require "wits.tactics"

-- These replace the stock tables of the same names, whose lines are in English only.
wits.barks "soldier" { sheet = "lines.csv", placeholders = true }
wits.barks "squad" {}
wits.language "en" {}
wits.language "fr" { sheet = "lines.csv" }

wits.character "rifleman" {
  extends = "squad_soldier", tactics = { "flank" }, goals = { "go_round" }, without = { "patrol" },
}
