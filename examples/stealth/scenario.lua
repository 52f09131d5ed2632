-- The depot at night: four guards, and an intruder who tries every trick on them before being caught in the open.
--
-- From west to east are the yard, the hall with the office below it, and the dock. A service passage runs along the
-- south. This file is the game; what the guards think is in ai/.
local game = require "game"
require "game.common"

game.scenario {
  title = "The depot at night",
  level = "depot.txt",
  seconds = 360,
  linger = 90, -- time to watch the guards give up after the intruder has gone
  ambient_light = 0.15,
  difficulty = "normal", -- try "easy", "hard", or "perfectionist" from ai/characters.lua
  cover = "cover",
  markers = {
    w = "gate_sentry", n = "second_gate_sentry", d = "dock_sentry", g = "watchman", i = "intruder",
    ["1"] = "patrol", ["2"] = "patrol", ["3"] = "patrol", ["4"] = "patrol", ["5"] = "patrol",
    ["*"] = "lamp", o = "office_lamp",
    a = "waypoint", b = "waypoint", e = "waypoint", k = "waypoint", l = "waypoint", m = "waypoint", x = "exit",
  },
}

game.thing "office_lamp" { extends = "lamp" }
game.thing "exit" { extends = "waypoint", stage = { from = 30, to = 40, unseen = true } }

-- The guards are one group, so they share reports by radio and notice when one is missing.
game.cast "watchman" {
  character = "watchman", names = { "Cole" },
  body = "human", team = "guards", group = 1,
  weapon = "rifle", items = { clips = 4 },
}
game.cast "gate_sentry" { extends = "watchman", character = "lookout", names = { "Adams" }, facing = "south" }
game.cast "second_gate_sentry" {
  extends = "gate_sentry", names = { "Baker" }, facing = "north", stage = { beside = "gate_sentry", from = 2, to = 3 },
}
game.cast "dock_sentry" {
  extends = "gate_sentry", names = { "Dunn" }, facing = "north", stage = { from = 20, to = 26, unseen = true },
}

-- The intruder plays the part of the player, and needs enough health to survive to the end of the story.
game.body "commando" { extends = "human", health = 3000, speed = 1.3 }

game.animation "takedown" {
  extends = "takedown",
  effects = function(world, cause)
    local guard = cause.target
    if not guard then return false, "nobody is within reach" end
    if guard:bearing(cause.actor) < 90 or guard.animation == "fire" then
      world:tell(guard.name .. " fends off the takedown: it works only from behind")
      return false, "the guard is ready for it"
    end
    guard:hurt(1000, cause.actor, "blow")
  end,
}
game.control "strike" { label = "Take down", key = "f", does = { "play", animation = "takedown", on = "enemy" } }

game.cast "intruder" {
  names = { "Intruder" }, symbol = "@",
  body = "commando", team = "intruders", weapon = "pistol",
  stage = { from = 22, to = 28, unseen = true },
  fights = { when = "never" },
  steps = {
    { "wait", seconds = 5, stance = "crouch", tells = "crouches in the dark and watches the gate" },
    { "throw_lure", at = "l" },
    { "wait", seconds = 7 },
    { "sneak", to = "a", tells = "slips by while they look the other way" },
    { "wait", seconds = 10 },
    { "sneak", to = "o", within = 1, tells = "creeps into the office" },
    { "use", thing = "o" },
    { "sneak", to = "a" },
    { "sneak", to = "b", tells = "makes for the dock" },
    { "sneak", to = "k" },
    { "throw_lure", at = "m" },
    { "wait", seconds = 20, tells = "watches Dunn go, and come back" },
    { "sneak", to = "Dunn", tells = "creeps up behind Dunn" },
    { "takedown", at = "Dunn" },
    { "sneak", to = "b", tells = "leaves him where he lies" },
    { "sneak", to = "a" },
    { "wait", seconds = 22 },
    { "sneak", to = "b" },
    { "walk", to = "e", tells = "pushes his luck, and walks out into the light" },
    { "wait", seconds = 2 },
    { "walk", to = "enemy", within = 2 },
    { "fire", at = "enemy" },
    { "wait", seconds = 2 },
    { "run", to = "x", tells = "runs for it" },
    { "leave" },
  },
}
