-- The game: the level, who is on it, and what they carry. What the guards think is in ai/.
local game = require "game"
require "game.common" -- human bodies, rifles, doors, grenades and the player's controls

game.scenario {
  title = "The yard",
  level = "level.txt",
  seconds = 120,
  -- In the level, # is a wall, = is low cover, and + and / are doors. Any other character needs a meaning here.
  markers = {
    g = "guard", ["@"] = "intruder",
    ["1"] = "patrol", ["2"] = "patrol", ["3"] = "patrol", ["4"] = "patrol",
    ["$"] = "ammunition", ["&"] = "medkit", f = "flank", h = "waypoint",
  },
}

game.thing "flank" { stop_at = 0.5 }

-- Nothing runs out for good, so that there is always a fight to try an edit on.
game.animation "patch_up" { extends = "patch_up", effects = { { "heal", amount = 50 } } } -- the medkit stays
game.animation "issue_clips" {
  seconds = 1,
  effects = function(world)
    for _, guard in ipairs(world:bodies "guard") do
      if guard:count "clips" == 0 then guard:give "clips" end
    end
  end,
}

game.cast "guard" {
  character = "guard", names = { "Adams", "Baker" }, facing = "east",
  body = "human", team = "guards", weapon = "rifle", items = { clips = 1 },
}

-- You control this body in `wits play`. Otherwise it follows these steps.
game.body "armoured" { extends = "human", health = math.huge }
game.cast "intruder" {
  names = { "Intruder" }, symbol = "@",
  body = "armoured", team = "intruders", weapon = "pistol", items = { clips = 9, grenades = 2 },
  steps = {
    { "wait", seconds = 8 },
    { "walk", to = "f", tells = "walks into the yard" },
    { "issue_clips" },
    { "wait", seconds = 20 },
    { "run", to = "h", tells = "runs off" },
    { "repeat" },
  },
}
