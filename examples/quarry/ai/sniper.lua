-- A sniper picks a perch by height, line of fire and distance, and moves to another after a few shots.
local wits = require "wits"
local line_of_fire = require "wits.common.line_of_fire"

wits.query "perch" {
  from    = { places = "tower", within = "perch_range" },
  require = { { "marks.used", is = false }, "line_of_fire", "reachable" },
  score   = { { input = "height", to = 6, floor = 0.2 }, { input = "target_distance", to = 40, floor = 0.1 } },
}
wits.action "snipe" {
  extends = "shoot", choose = "perch", token = wits.remove, requires = { at = wits.arg, has_shot = wits.remove },
  check = require("wits.common.target").is_located,
  run = { function(agent)
    if not line_of_fire.fire(agent, "fire") then return "failed", "there is no clear shot" end
  end, function(agent, perch)
    agent.vars.shots = ((agent.vars.shots or 0) + 1) % agent.tuning.shots_per_perch
    if agent.vars.shots == 0 then agent:mark("used", perch, { radius = 1, lasts = 6 }); agent:say("relocating") end
  end },
}
wits.character "sniper" {
  extends = "rifleman", tuning = require("numbers").sniper, actions = { "snipe" },
  without = { "fighting", "cover_fire", "take_cover", "dodge", "search", "squad_orders", "flank.flanker" },
}
