-- The stock cast, unchanged. Add a patch here and save while the game runs: docs/designers/godot.md has some.
require "wits.tactics" -- squad_soldier
require "wits.guard" -- sentry
