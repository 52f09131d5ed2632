-- The museum: a level drawn in Tiled. Open museum.tmx there, and save it while this plays.
--
-- An object's class is a cast member, a thing or a terrain, and its properties change that one alone.
local game = require "game"
require "game.common"

game.scenario {
  title = "The museum",
  level = "museum.tmx",
  layers = { Building = "wall" }, -- but for the tiles that have a class of their own
  ambient_light = 0.2,
  cover = "cover",
}

game.cast "guard" {
  character = "guard", body = "human", team = "guards", group = 1, weapon = "rifle", items = { clips = 4 },
}

game.cast "thief" {
  names = { "Thief" }, symbol = "@", body = "human", team = "thieves", fights = { when = "never" },
  steps = {
    { "wait", seconds = 6, stance = "crouch" },
    { "sneak", to = "spotlight", within = 1, tells = "creeps into the gallery" },
    { "use", thing = "spotlight" },
    { "sneak", to = "diamond", tells = "reaches for the diamond" },
  },
}
