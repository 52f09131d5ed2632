-- The quarry: the stock soldier made into a sniper, a shotgunner and a medic, with no copy of its scripts.
--
-- Run `wits play examples/quarry --language fr`, and save ai/numbers.csv or ai/lines.csv while it plays.
local game = require "game"
require "game.common"

game.scenario {
  title = "The quarry",
  level = "quarry.txt",
  seconds = 60,
  cover = "cover",
  friendly_fire = true,
  markers = {
    s = "sniper", g = "shotgunner", m = "medic", r = "rifleman", i = "intruder", T = "tower", a = "waypoint",
  },
}

game.thing "tower" { symbol = "^", height = 5 }

-- The game reads the same sheet as the scripts.
local sheet = {}
for _, row in ipairs(game.data("ai/numbers.csv", { name = "string", sniper = "number", shotgunner = "number" })) do
  sheet[row.name] = row
end
local damage, spread = sheet.weapon_damage, sheet.weapon_spread
game.weapon "long_rifle" { extends = "rifle", damage = damage.sniper, spread = spread.sniper, range = 60, burst = 1 }
game.weapon "shotgun" { extends = "rifle", damage = damage.shotgunner, spread = spread.shotgunner, range = 12 }

game.cast "rifleman" {
  character = "rifleman", names = { "Adams", "Baker" },
  body = "human", team = "guards", group = 1, facing = "east", weapon = "rifle", items = { clips = 5 },
}
game.cast "sniper" { extends = "rifleman", character = "sniper", names = { "Sato" }, weapon = "long_rifle" }
game.cast "shotgunner" { extends = "rifleman", character = "shotgunner", names = { "Grant" }, weapon = "shotgun" }
game.cast "medic" { extends = "rifleman", character = "medic", names = { "Moss" }, items = { clips = 5, medkits = 1 } }

-- The intruder stands in for the player, and like one is hard to kill.
game.body "armoured" { extends = "human", health = 2500 }
game.cast "intruder" {
  names = { "Intruder" }, symbol = "@",
  body = "armoured", team = "intruders", facing = "west", weapon = "pistol", items = { clips = 9 },
  fights = { when = "sight", attack = "fire", reload = "reload", melee = "melee", pause = 1 },
  steps = { { "wait", seconds = 20 }, { "walk", to = "a" }, { "wait", seconds = 60 } },
}
