-- The warehouse: three guards, one of them unarmed, and an intruder who comes in through the office.
--
-- This file defines the game: the level, who is in it, and what their weapons do. The guards' AI is in ai/.
local game = require "game"
require "game.common" -- human bodies, rifles, doors, cover and so on

game.scenario {
  title = "The warehouse",
  level = "warehouse.txt",
  scripts = "ai",
  seconds = 120,
  cover = "cover", rooms = "room", chokepoints = "chokepoint",
  markers = {
    g = "guard", r = "recruit", i = "intruder",
    w = "rifle", ["$"] = "ammunition",
    ["1"] = "patrol", ["2"] = "patrol", ["3"] = "patrol", ["4"] = "patrol", ["5"] = "patrol",
    a = "waypoint", b = "waypoint", c = "waypoint", d = "waypoint", e = "waypoint",
  },
}

-- `stage` says where --map puts something: a range of walking distance from the centre, or from someone else.
game.thing "rifle" { extends = "rifle", stage = { beside = "recruit", from = 3, to = 6 } }

game.cast "guard" {
  character = "guard", names = { "Adams", "Baker" },
  body = "human", team = "guards", group = 1,
  weapon = "rifle", items = { clips = 4, grenades = 1 },
}

game.cast "recruit" { extends = "guard", character = "recruit", names = { "Cole" }, weapon = false, items = false }

-- The intruder plays the part of the player, so it has a lot of health.
game.body "armoured" { extends = "human", health = 1000 }
game.weapon "pistol" { extends = "pistol", damage = 6, spread = 7 }

game.cast "intruder" {
  names = { "Intruder" }, symbol = "@",
  body = "armoured", team = "intruders",
  weapon = "pistol", items = { clips = 9, grenades = 2 },
  stage = { from = 22, to = 28, unseen = true },
  fights = { when = "hurt", attack = "fire", reload = "reload", melee = "melee", pause = 0.6 },
  steps = {
    { "wait", seconds = 6 },
    { "walk", to = "d" },
    { "fire", at = "enemy", tells = "takes a shot through the office window" },
    { "wait", seconds = 2 },
    { "sneak", to = "e", tells = "slips away" },
    { "wait", seconds = 12, stance = "prone" },
    { "sneak", to = "a", tells = "creeps in" },
    { "throw_grenade", at = "enemy" },
    { "walk", to = "b", tells = "walks out into the open" },
    { "throw_firebomb", at = "enemy" },
    { "hide", seconds = 7, stance = "crouch", tells = "looks for somewhere to hide" },
    { "run", to = "c", tells = "makes a dash for it" },
    { "walk", to = "enemy", within = 5, tells = "goes after the guards" },
    { "wait", seconds = 2 },
    { "repeat", from = 9 },
  },
}
