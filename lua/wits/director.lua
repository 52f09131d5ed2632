-- The stock director. It builds up pressure until one player's intensity peaks, sustains that briefly, lets the fight
-- end, and then gives the players a rest. It decides when and where things spawn, never how much damage they do.
local wits = require "wits"

wits.tuning {
  director_peak_intensity = 0.9, -- intensity; that ends the build-up
  director_calm_intensity = 0.6, -- intensity; to fall below, out of combat, before the lull starts
  director_lull_distance = 60, -- metres; of progress that cut a lull short
  director_hurt_health = 50, -- percent; a player with less health counts as hurt
  medkit_chance = 0.25, -- chance; that an item is a medkit, and not ammunition
  hurt_medkit_chance = 0.75, -- chance; the same while a player is hurt
}

local PRESSING = { "build_up", "sustain" }

---@param director wits.Director
---@return boolean, string
local function has_peaked(director)
  return director.intensity >= director.tuning.director_peak_intensity, "a player's intensity has peaked"
end

---@param director wits.Director
---@return boolean, string
local function has_calmed(director)
  return not director.in_combat and director.intensity < director.tuning.director_calm_intensity, "the fight is over"
end

---@param director wits.Director
---@return boolean, string
local function has_moved_on(director)
  return director.phase_progress >= director.tuning.director_lull_distance, "the players have moved on"
end

---@param director wits.Director
---@return string
local function choose_item(director)
  local tuning = director.tuning
  local medkit_chance = tuning.medkit_chance
  for _, player in ipairs(director.players) do
    local is_hurt = (player.props.health or math.huge) < tuning.director_hurt_health
    if is_hurt then medkit_chance = tuning.hurt_medkit_chance end
  end
  return math.random() < medkit_chance and "medkit" or "ammo"
end

wits.director "standard" {
  stress = {
    damage = { gain = 0.015 }, -- for each point of damage
    downed = { gain = 1 },
    death = { gain = 1, radius = 50 }, -- of another player
    kill = { gain = 0.06, radius = 8 }, -- the gain falls with distance
  },
  decay = 1 / 30, -- per second, out of combat

  start = "build_up",
  phases = {
    build_up = { ends = has_peaked, next = "sustain" },
    sustain = { lasts = { 3, 5 }, next = "fade" },
    fade = { ends = has_calmed, next = "relax" },
    relax = { lasts = { 30, 45 }, ends = has_moved_on, next = "build_up" },
  },

  caps = { infected = 150 }, -- wanderers and mobs together
  populations = {
    wanderers = {
      spawn = "infected", during = PRESSING, size = { 1, 4 }, every = { 0.2, 0.6 }, cap = 30,
      ahead = { 15, 80 }, despawn_behind = 30,
      withdraws = true, -- or the players would walk into them all through the lull
    },
    mob = {
      spawn = "infected", during = PRESSING, size = { 20, 30 }, first = { 15, 40 }, every = { 20, 60 }, cap = 60,
      ahead = { 15, 45 }, behind = { 10, 40 }, from_behind = 0.75, min_distance = 10, despawn_behind = 70,
      tip_off = 2,
    },
    specials = {
      spawn = { "stalker", "brute" }, during = PRESSING, every = { 20, 45 }, cap = 2,
      ahead = { 15, 40 }, behind = { 15, 40 }, min_distance = 10, despawn_behind = 70,
      tip_off = 4,
    },
    items = {
      spawn = choose_item, spacing = { 25, 60 }, cap = 6,
      points = "item", ahead = { 15, 60 }, height = 0.3, despawn_behind = 40,
    },
  },
}
