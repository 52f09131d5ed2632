-- What a project may name of the stock cast, beside the goals, actions, tactics and characters in names.txt.
local wits = require "wits"
for name in ("tactics assassin guard companion infected monster director"):gmatch("%S+") do require("wits." .. name) end

for module, names in pairs {
  cover = "find stages cost recheck", shelter = "lean_out duck occupied objection has_line",
  target = "aim is_seen_within is_located", fighting = "pursuit",
} do
  for name in names:gmatch("%S+") do assert(require("wits." .. module)[name], name) end
end

for name in ("companion guard infected monster"):gmatch("%S+") do wits.senses("my_" .. name) { extends = name } end
wits.character "mine" {
  intents = { "survive", "recover", "assist", "fight", "hunt", "routine", "stay_alive", "find_prey", "loiter" },
  barks = { "companion", "guard", "monster", "soldier", "squad" },
}
wits.action "attack" { token = "attack", effects = { target_hit = true } }
wits.action "lob" { token = "grenade", effects = { target_flushed = true } }
wits.director "mine" {
  extends = "standard",
  phases = { build_up = {}, sustain = {}, fade = {}, relax = {} },
  populations = { wanderers = {}, mob = {}, specials = {}, items = {} },
}
wits.goal "mine" {
  wants = {
    armed = true, loaded = true, clips = 1, grenades = 1, health = 100, burning = false, cloaked = false,
    target_suppressed = true, at = wits.arg,
  },
  ordered = true,
}
