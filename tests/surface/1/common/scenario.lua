-- Every definition of `game.common`.
local game = require "game.common"

game.scenario { level = "../level.txt" }

for kind, names in pairs {
  stance = {
    "stand", "crouch", "prone",
  },
  pace = {
    "sneak", "walk", "run",
  },
  body = {
    "human", "rat",
  },
  animation = {
    "stand", "crouch", "look", "flinch", "startle", "stumble", "cower", "dodge", "dive", "fire", "blind_fire",
    "suppress", "reload", "drop", "melee", "takedown", "cloak", "lunge", "pick_up", "take_clips", "patch_up",
    "take_medkit", "revive", "heal", "give_clips", "give_pills", "throw_grenade", "throw_lure", "throw_firebomb",
    "beat_flames", "pat_out", "push_door", "open_door", "close_door", "rattle_door", "kick_door", "break_window",
    "switch_off", "switch_on", "flip_table", "snap_shot",
  },
  item = {
    "clips", "medkits", "pills", "grenades",
  },
  weapon = {
    "rifle", "pistol",
  },
  condition = {
    "pinned", "cloaked", "downed", "resting", "burning",
  },
  thing = {
    "rifle", "pistol", "ammunition", "medkit", "grenade", "lure", "firebomb", "fire", "closed_door", "open_door",
    "locked_door", "blocked_door", "barricade", "window", "open_window", "lamp", "dark_lamp", "table", "flipped_table",
    "table_cover", "patrol", "cover", "ambush", "room", "chokepoint", "waypoint",
  },
  control = {
    "run", "crouch", "shoot", "reload", "strike", "grenade", "lure", "use", "kick", "revive", "go_there", "hold",
    "follow", "break_door",
  },
} do
  for _, name in ipairs(names) do game[kind]("my_" .. name) { extends = name } end
end
