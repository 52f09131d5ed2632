-- The rules that scenarios share. A scenario takes them with `require "game.common"`, and replaces any of them by
-- defining the same name. Lengths are metres, times seconds and speeds metres a second.
local game = require "game"

-- Bodies --------------------------------------------------------------------------------------------------------------

game.stance "stand"  { height = 1.8 }
game.stance "crouch" { height = 1.1, speed = 0.7 }
game.stance "prone"  { height = 0.4, speed = 0.3 }

game.pace "sneak" { speed = 1.6, stance = "crouch" }
game.pace "walk"  { speed = 1.5, stance = "stand", noise = { kind = "footstep", radius = 4 } }
game.pace "run"   { speed = 4.2, stance = "stand", noise = { kind = "footstep", radius = 10 } }

game.body "human" {
  health = 100, stance = "stand", pace = "walk", dead_stance = "prone",
  dying = { { "drop" }, { "noise", kind = "thud", radius = 4 } },
}

game.body "rat" { extends = "human", health = 5, radius = 0.1, stance = "prone", pace = "walk", opens_doors = false }

game.animation "stand"  { seconds = 0.3, stance = "stand" }
game.animation "crouch" { seconds = 0.3, stance = "crouch" }
game.animation "look"   { seconds = 0.8 }
game.animation "flinch" { seconds = 0.3 }
game.animation "startle" { seconds = 0.5 }
game.animation "stumble" { seconds = 0.3 }
game.animation "cower"  { seconds = 0.4, stance = "crouch" }
game.animation "dodge" {
  seconds = 0.5, at = 0,
  effects = { { "dash", direction = "aside", distance = 2, speed = 5 } },
}
game.animation "dive" {
  seconds = 1, at = 0, stance = "crouch", tells = "dives away",
  effects = { { "dash", direction = "away", distance = 4, speed = 7 } },
}

-- Weapons -------------------------------------------------------------------------------------------------------------

game.item "clips" { most = 9 }

game.weapon "rifle" {
  damage = 10, damage_kind = "bullet", range = 40, spread = 4, magazine = 15, burst = 3, interval = 0.1,
  ammunition = "clips", pickup = "rifle", noise = { kind = "shot", radius = 45 },
  pins = "pinned",
}
game.condition "pinned" { lasts = 1, spread = 3, quiet = true } -- nobody aims well with bullets going past
game.weapon "pistol" {
  extends = "rifle", damage = 12, range = 25, spread = 5, magazine = 8, burst = 1, pickup = "pistol",
}

game.animation "fire"       { seconds = 1, at = 0.3, stance = "stand", effects = { { "shoot" } } }
game.animation "blind_fire" { seconds = 1.2, at = 0.2, effects = { { "shoot", spread = 4, height = 1.5 } } }
game.animation "suppress"   { extends = "fire", seconds = 1.2, effects = { { "shoot", rounds = 6, spread = 2 } } }
game.animation "reload"     { seconds = 1.6, tells = "reloads", effects = { { "reload" } } }
game.animation "drop"       { seconds = 0.2, tells = "drops a weapon", effects = { { "drop" } } }
game.animation "melee" {
  seconds = 0.9, at = 0.35, reach = 1.8, stance = "stand",
  effects = { { "hurt", to = "target", amount = 20, kind = "blow" }, { "noise", kind = "scuffle", radius = 6 } },
}
game.animation "takedown" {
  seconds = 0.8, at = 0.2, reach = 1.8,
  effects = { { "hurt", to = "target", amount = 1000, kind = "blow" } },
}

game.condition "cloaked" { lasts = 12, visibility = 0.1 }
game.animation "cloak" { seconds = 0.6, tells = "fades from sight", effects = { { "afflict", condition = "cloaked" } } }
game.animation "lunge" {
  seconds = 0.7, at = 0.15, reach = 4.5, stance = "stand", tells = "lunges",
  effects = {
    { "dash", direction = "toward", distance = 3, speed = 10 },
    { "hurt", to = "target", amount = 35, kind = "blade" },
    { "cure", condition = "cloaked" },
  },
}

-- A weapon that nobody has carried is empty, and comes with clips.
game.animation "pick_up" {
  seconds = 0.6, tells = "picks up",
  effects = { { "take" }, { "give", item = "clips", amount = 3 }, { "vanish" } },
}
game.animation "take_clips" {
  seconds = 0.8, tells = "takes clips from", effects = { { "give", item = "clips", amount = 3 } },
}
game.animation "patch_up" { seconds = 2, tells = "uses", effects = { { "heal", amount = 50 }, { "vanish" } } }

game.thing "rifle"      { kind = "weapon", symbol = "!", weapon = "rifle", stop_at = 0.6, uses = { "pick_up" } }
game.thing "pistol"     { extends = "rifle", weapon = "pistol" }
game.thing "ammunition" { symbol = "$", stop_at = 0.6, uses = { "take_clips" } }
game.thing "medkit"     { symbol = "&", stop_at = 0.6, uses = { "patch_up", "take_medkit" } }

-- What one teammate can do for another --------------------------------------------------------------------------------

game.condition "downed" { speed = 0 } -- until revived

game.item "medkits" { most = 1 }
game.item "pills"   { most = 1 }
game.animation "take_medkit" {
  seconds = 0.6, tells = "takes", effects = { { "give", item = "medkits" }, { "vanish" } },
}
game.animation "revive" {
  seconds = 2.5, needs_target = true, tells = "helps up", effects = { { "cure", to = "target", condition = "downed" } },
}
game.condition "resting" { lasts = 3, speed = 0.3 } -- nobody can be bandaged at a run
game.animation "heal" {
  seconds = 3, at = 0.1, needs_target = true, reach = 3, spends = { medkits = 1 }, tells = "heals",
  effects = { { "heal", to = "target", amount = 60 }, { "afflict", to = "target", condition = "resting" } },
}
game.animation "give_clips" {
  seconds = 0.4, at = 0.1, needs_target = true, reach = 3, spends = { clips = 1 }, tells = "hands a clip to",
  effects = { { "give", to = "target", item = "clips" } },
}
game.animation "give_pills" {
  extends = "give_clips", spends = { pills = 1 }, tells = "hands pills to",
  effects = { { "give", to = "target", item = "pills" } },
}

-- Grenades, lures and fire --------------------------------------------------------------------------------------------

game.item "grenades" { most = 5 }

game.animation "throw_grenade" {
  seconds = 1, at = 0.6, stance = "stand", spends = { grenades = 1 }, tells = "throws a grenade",
  effects = { { "throw", thing = "grenade", distance = 20, speed = 12 } },
}
game.thing "grenade" {
  role = "hazard", symbol = "o", lasts = 3, props = { radius = 5 }, tells = "A grenade explodes",
  landing = { { "noise", kind = "clatter", radius = 7 } },
  ending = {
    { "hurt", to = "around", radius = 5, amount = 140, fades = true, kind = "blast" },
    { "noise", kind = "explosion", radius = 60 },
  },
}

game.animation "throw_lure" {
  seconds = 0.8, at = 0.5, tells = "throws a lure",
  effects = { { "throw", thing = "lure", distance = 20, speed = 12 } },
}
game.thing "lure" {
  role = "hidden", symbol = "o",
  landing = { { "noise", kind = "clatter", radius = 14 }, { "vanish" } },
}

game.animation "throw_firebomb" {
  extends = "throw_grenade", tells = "throws a firebomb",
  effects = { { "throw", thing = "firebomb", distance = 20, speed = 12 } },
}
game.thing "firebomb" {
  role = "hazard", symbol = "o",
  landing = { { "spawn", thing = "fire" }, { "noise", kind = "crash", radius = 20 }, { "vanish" } },
}
game.thing "fire" {
  role = "hazard", symbol = "^", lasts = 6, every = 0.25, props = { radius = 1.8 }, light = { radius = 6, height = 1 },
  pulse = { { "afflict", to = "around", radius = 1.8, condition = "burning" } },
}
game.condition "burning" { lasts = 6, every = 0.5, visibility = 3, pulse = { { "hurt", amount = 4, kind = "fire" } } }
game.animation "beat_flames" { seconds = 0.8, stance = "stand" }
game.animation "pat_out" {
  seconds = 1.2, reach = 2, tells = "pats out", effects = { { "cure", to = "target", condition = "burning" } },
}

-- Doors, windows and lights. Those that are `generated` stand wherever the level has their terrain. -------------------

game.thing "closed_door" {
  kind = "door", terrain = "closed_door", generated = true, radius = 1.5, stop_at = 1.2,
  props = { open = false, locked = false }, uses = { "open_door", "kick_door" }, bump = "open_door",
}
game.thing "open_door" {
  extends = "closed_door", terrain = "open_door", props = { open = true, locked = false }, uses = { "close_door" },
}
game.thing "locked_door" {
  extends = "closed_door", terrain = "locked_door", props = { open = false, locked = true },
  uses = { "rattle_door", "kick_door" },
}
-- It looks like any closed door until someone pushes it. Kicking does not open it.
game.thing "blocked_door" { extends = "closed_door", generated = false, uses = { "push_door" }, bump = "push_door" }
game.thing "barricade" { extends = "locked_door", generated = false, resists = "it holds" }
game.animation "push_door" {
  seconds = 0.4, effects = { { "become", thing = "barricade" }, { "fail", reason = "the door is blocked" } },
}
game.animation "open_door" {
  seconds = 0.4,
  effects = { { "become", thing = "open_door", change = "door_opened" }, { "noise", kind = "door", radius = 5 } },
}
game.animation "close_door" {
  seconds = 0.4,
  effects = { { "become", thing = "closed_door" }, { "noise", kind = "door", radius = 5 } },
}
game.animation "rattle_door" { seconds = 0.6, effects = { { "fail", reason = "it is locked" } } }
game.animation "kick_door" {
  seconds = 1, at = 0.6, stance = "stand", tells = "kicks in",
  effects = { { "become", thing = "open_door", change = "door_broken" }, { "noise", kind = "crash", radius = 20 } },
}

game.thing "window" {
  kind = "window", terrain = "window", generated = true, radius = 1.5, stop_at = 1.2,
  props = { open = false }, uses = { "break_window" },
}
game.thing "open_window" { extends = "window", terrain = "open_window", props = { open = true }, uses = false }
game.animation "break_window" {
  seconds = 0.8, at = 0.5, stance = "stand", tells = "breaks",
  effects = { { "become", thing = "open_window", change = "window_broken" }, { "noise", kind = "crash", radius = 20 } },
}

game.thing "lamp" {
  kind = "light", symbol = "*", stop_at = 0.6, light = { radius = 9 }, props = { on = true }, uses = { "switch_off" },
}
game.thing "dark_lamp" { extends = "lamp", symbol = "'", light = false, props = { on = false }, uses = { "switch_on" } }
game.animation "switch_off" {
  seconds = 0.5, tells = "switches off", effects = { { "become", thing = "dark_lamp", change = "light_off" } },
}
game.animation "switch_on" { seconds = 0.5, tells = "switches on", effects = { { "become", thing = "lamp" } } }

-- A table gives cover once it is on its side. Put a `table_cover` next to it, with the `facing` that leads to it.
game.thing "table" { symbol = "T", terrain = "pit", props = { animation = "flip_table" }, uses = { "flip_table" } }
game.thing "flipped_table" { extends = "table", terrain = "low_cover", props = { used = true }, uses = false }
game.thing "table_cover" { kind = "cover", stop_at = 0.15, radius = 1.3, props = { after = "table", low = true } }
game.animation "flip_table" {
  seconds = 0.7, stance = "stand", tells = "flips",
  effects = { { "become", thing = "flipped_table" }, { "noise", kind = "crash", radius = 10 } },
}

-- Plain places --------------------------------------------------------------------------------------------------------

game.thing "patrol"   { stop_at = 0.5, stage = { from = 5, to = 13 } }
game.thing "cover"    { stop_at = 0.15 }
game.thing "ambush"   { stop_at = 0.3 }
game.thing "room"     { stop_at = 1 }
game.thing "chokepoint" { stop_at = 1 }
game.thing "waypoint" { role = "hidden" }

-- The player's controls, in `wits play`. W, A, S and D move, and the mouse aims. --------------------------------------

game.animation "snap_shot" { seconds = 0.4, at = 0, effects = { { "shoot" } } } -- quick, and from any stance

game.control "run"    { label = "Run", key = "shift", does = { "pace", pace = "run" } }
game.control "crouch" { label = "Crouch", key = "c", does = { "pace", pace = "sneak", toggles = true } }
game.control "shoot"  { label = "Shoot", key = "mouse1", does = { "play", animation = "snap_shot", repeats = true } }
game.control "reload" { label = "Reload", key = "r", does = { "play", animation = "reload", on = "self" } }
game.control "strike" { label = "Strike", key = "f", does = { "play", animation = "melee", on = "enemy" } }
game.control "grenade" { label = "Throw a grenade", key = "g", does = { "play", animation = "throw_grenade" } }
game.control "lure"   { label = "Throw a lure", key = "q", does = { "play", animation = "throw_lure" } }
game.control "use"    { label = "Use", key = "e", does = { "use" } }
game.control "kick"   { label = "Kick a door", key = "x", does = { "use", animation = "kick_door" } }
game.control "revive" { label = "Help up", key = "z", does = { "play", animation = "revive", on = "teammate" } }

game.control "go_there" { label = "Go there", key = "1", does = { "order", what = "go_there" } }
game.control "hold"     { label = "Hold", key = "2", does = { "order", what = "hold" } }
game.control "follow"   { label = "Follow me", key = "3", does = { "order", what = "follow" } }
game.control "break_door" {
  label = "Break that door", key = "4", does = { "order", what = "break_door", about = "door" },
}

return game
