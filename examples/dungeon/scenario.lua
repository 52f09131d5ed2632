-- The dungeon: a roguelike. Everyone takes one step or strikes one blow a turn, and every time here is in turns.
--
-- This file defines the game. The monsters' AI is in ai/.
local game = require "game"
require "game.common" -- stances and doors

game.scenario {
  title = "The dungeon",
  level = "dungeon.txt",
  turns = true,
  seconds = 300,
  linger = 0,
  markers = { ["@"] = "hero", g = "goblin", k = "kobold", o = "ogre" },
  controls = { "wait", "use" },
}

game.pace "walk" { speed = 1, noise = { kind = "footstep", radius = 6 } }
game.pace "run" { extends = "walk" } -- nobody is faster than anyone else

game.animation "wait" { seconds = 1 }
game.animation "rest" { seconds = 1, effects = { { "heal", amount = 1 } } }
game.animation "strike" {
  seconds = 1, reach = 1.5,
  effects = { { "hurt", to = "target", amount = 3, kind = "claw" }, { "noise", kind = "scuffle", radius = 10 } },
}
game.animation "slash" {
  extends = "strike",
  effects = { { "hurt", to = "target", amount = 10, kind = "sword" }, { "noise", kind = "scuffle", radius = 10 } },
}

-- The player strikes by stepping into a monster.
game.control "wait" { label = "Wait a turn", key = "z", does = { "play", animation = "wait", on = "self" } }

game.body "goblin" { health = 42, stance = "stand", pace = "walk", dead_stance = "prone" }
game.body "kobold" { extends = "goblin", health = 25 }
game.body "ogre" { extends = "goblin", health = 80 }
game.body "hero" { extends = "goblin", health = 300 }

game.cast "goblin" { character = "goblin", body = "goblin", team = "monsters", stage = { from = 6, to = 20 } }
game.cast "kobold" { extends = "goblin", body = "kobold", vars = { afraid_at = 60 } } -- flees after one hit
game.cast "ogre" { extends = "goblin", character = "ogre", body = "ogre", names = { "Ogre" }, vars = { afraid_at = 0 } }

-- The hero plays the part of the player, and attacks the nearest monster.
game.cast "hero" {
  names = { "Hero" }, symbol = "@", body = "hero", team = "heroes",
  stage = { from = 0, to = 2 },
  fights = { when = "sight", melee = "slash", range = 1.5, pause = 0 },
  steps = { { "walk", to = "enemy" }, { "repeat" } },
}
