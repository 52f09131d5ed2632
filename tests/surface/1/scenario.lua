-- Every kind of definition of a scenario, with every key, verb and step.
local game = require "game"

game.scenario {
  title = "The first release", level = "level.txt", scripts = "ai", seconds = 15, linger = 15, controls = { "play" },
  markers = { u = "user", o = "onlooker", ["@"] = "walker", c = "crate", p = "post", a = "spot", z = "spot" },
  layers = { Stone = "wall" }, ignore = { "tree" }, cover = "shelter", rooms = "spot", chokepoints = false,
  ambient_light = 1, difficulty = "odd", friendly_fire = false, cell_size = 1, ticks_per_second = 20, turns = false,
  director = { name = "reader", from = "a", to = "z", safe = 2, breadth = 20 },
}

game.stance "stand" { height = 1.8, speed = 1 }
game.stance "crouch" { extends = "stand", height = 1 }
game.pace "walk" { speed = 3, stance = "stand", noise = { kind = "footstep", radius = 2 } }
game.pace "run" { extends = "walk", stance = false, noise = false }
game.pace "sneak" { extends = "walk" }
game.item "clips" { most = 5 }
game.condition "dazed" {
  lasts = 1, pulse = { { "heal", amount = 1 } }, every = 1, speed = 1, visibility = 1, spread = 1, quiet = true,
}
game.weapon "sling" {
  damage = 1, damage_kind = "stone", range = 20, spread = 0, magazine = 9, burst = 1, interval = 0.1,
  ammunition = "clips", pickup = "sling", pins = "dazed", near_miss = 1, noise = { kind = "shot" },
}
game.body "human" {
  stance = "stand", pace = "walk", dead_stance = "crouch", health = 100, radius = 0.3, speed = 1, turn_rate = 720,
  stride = 1, opens_doors = true, corpse_lasts = 60, dying = { { "drop" } },
}
game.body "hardy" { extends = "human", downed = "dazed", downed_health = 10 }

game.animation "wave" { seconds = 0.2, effects = { { "signal", name = "waved" } } }
game.animation "rummage" { seconds = 0.2, tells = "rummages in" }
game.animation "fire" { seconds = 0.2, effects = { { "shoot", rounds = 1, spread = 1, height = 1.4 } } }
game.animation "every_key" {
  seconds = 1, at = 0.5, reach = 2, stance = "crouch", needs_target = true, spends = { clips = 1 }, tells = "does all",
  effects = {
    { "reload" }, { "take" }, { "drop" }, { "throw", thing = "stone", distance = 5, speed = 5 },
    { "dash", direction = "toward", distance = 1, speed = 5 }, { "dash", direction = "away", distance = 1 },
    { "dash", direction = "aside", distance = 1 },
    { "hurt", to = "around", radius = 2, amount = 1, kind = "blast", fades = true },
    { "heal", to = "target", amount = 1 }, { "give", to = "self", item = "clips", amount = 1 },
    { "afflict", condition = "dazed" }, { "cure", condition = "dazed" }, { "stance", stance = "stand" },
    { "noise", kind = "thud", radius = 1 }, { "spawn", thing = "stone" },
    { "become", thing = "crate", change = "moved" }, { "vanish" }, { "fail", reason = "it must" },
  },
}

game.thing "crate" {
  kind = "crate", role = "place", props = { full = true }, radius = 1.5, stop_at = 1, uses = { "rummage" },
  facing = "north", symbol = "c", light = { radius = 3, brightness = 1, height = 2 },
  stage = { from = 1, to = 9, beside = "user", unseen = false },
}
game.thing "stone" {
  role = "hazard", landing = { { "noise", kind = "thud" } }, pulse = { { "noise", kind = "thud" } }, every = 1,
  lasts = 0.5, ending = { { "noise", kind = "thud" } }, tells = "It crumbles", facing = "south",
}
game.thing "sling" { role = "entity", weapon = "sling", facing = "east" }
game.thing "spot" { role = "hidden", facing = "west" }
game.thing "post" {}
game.thing "shelter" {}
game.thing "door" { terrain = "closed_door", generated = true, bump = "rummage", resists = "it holds" }
for _, terrain in ipairs { "floor", "wall", "low_cover", "pit", "window", "open_window", "open_door", "locked_door" } do
  game.thing("of_" .. terrain) { terrain = terrain }
end

game.cast "user" {
  character = "user", body = "human", team = "red", group = 1, names = { "Ada" }, kind = "soldier", weapon = "sling",
  loaded = true, items = { clips = 2 }, facts = { count = 1 }, vars = { note = "a" }, props = { rank = 1 },
  facing = "east", symbol = "A", player = false, extra = false, stage = { from = 1 },
}
game.cast "onlooker" { extends = "user", character = "onlooker", names = { "Bea" } }
game.cast "extra" { body = "human", extra = true }
game.cast "walker" {
  body = "hardy", team = "blue", names = { "Cy" }, weapon = "sling", player = true,
  beacon = { memory = "scent", every = 1 },
  fights = { when = "never", attack = "fire", reload = "wave", melee = "wave", range = 9, pause = 1 },
  steps = {
    { "wait", seconds = 5, stance = "stand", tells = "waits" }, { "fire", at = "enemy" }, { "wait", seconds = 60 },
    { "walk", to = "a", within = 1, seconds = 1 }, { "sneak", to = "crate" }, { "run", to = "Ada" },
    { "hide", at = "a", seconds = 1, stance = "crouch" }, { "use", thing = "crate", animation = "rummage", within = 9 },
    { "fight", when = "hurt" }, { "fight", when = "sight" }, { "order", what = "hold", who = "Ada", at = "a" },
    { "repeat", from = 1 }, { "leave" },
  },
}

game.control "play" {
  label = "Play", key = "mouse1", does = { "play", animation = "wave", on = "aim", repeats = true },
}
game.control "enemy" { extends = "play", key = "mouse2", does = { "play", animation = "wave", on = "enemy" } }
game.control "friend" { extends = "play", key = "f", does = { "play", animation = "wave", on = "teammate" } }
game.control "self" { extends = "play", key = "1", does = { "play", animation = "wave", on = "self" } }
game.control "use" { label = "Use", key = "space", does = { "use", animation = "rummage" } }
game.control "pace" { label = "Run", key = "shift", does = { "pace", pace = "run", toggles = true } }
game.control "order" { label = "Order", key = false, does = { "order", what = "hold", about = "crate" } }
