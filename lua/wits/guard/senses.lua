-- What a guard sees and hears. The vision cones favour the player: long only straight ahead, and short in the dark.
local wits = require "wits"
require "wits.guard.search"

wits.senses "guard" {
  sight = {
    -- `seconds` is the time to detect a lit, standing target: at point-blank range, and at the zone's `range`.
    zones = {
      { range = 3, angle = 120, seconds = 0.3, dark = 0.7 }, -- shadow does not hide someone this close
      { shape = "coffin", range = 26, width = 14, widest = 9, seconds = { 0.6, 3 }, dark = 0.2 },
      { range = 9, angle = 180, seconds = 2, limit = 0.6, dark = 0.2 }, -- peripheral vision only gives glimpses
    },
  },
  awareness = {
    -- The alarm stays up for `hold` seconds, and then loses `decay` each second. A search lasts while the guard is
    -- alert.
    levels = {
      { name = "calm" },
      { name = "wary", detection = 1.25 }, -- the lowest level after a body or a gunshot
      { name = "suspicious", enter = 0.2, leave = 0.1, delay = 0.4, hold = 4, detection = 1.25 },
      { name = "alert", enter = 0.55, leave = 0.4, delay = 0.3, hold = 20, decay = 0.012, detection = 1.5 },
      { name = "combat", enter = 0.9, leave = 0.7, delay = 0.2, hold = 5, detection = 2 },
    },
  },
  reports = {
    to = "nearby", -- the guard's group by radio, and anyone else in earshot
    delay = 1, -- the seconds that the player has to silence the guard
    missing_after = 20,
  },
  sensors = { "follow_target" },
}

-- A guard need not face a lamp to notice that it is out, and that stays suspicious for longer than an open door.
wits.stimulus "light_off" { radius = 12, recent = 120 }
wits.stimulus "explosion" { priority = 6, alarm = 0.85, evidence = true }
