-- Ambushes. When the target is lost and a place of kind "ambush" is nearby, the agent waits there for it.
local wits = require "wits"
local target = require "wits.common.target"
require "wits.common.moving"
require "wits.common.weapons"

wits.tuning {
  ambush_radius = 10, -- metres; how far the agent looks for a place to lie in wait
  ambush_time = 8, -- seconds; how long it lies in wait
  ambush_peek_interval = 1.5, -- seconds; how long it stays down between looks
  ambush_peek_time = 0.5, -- seconds; how long each look lasts
  ambush_cooldown = 40, -- seconds; from the end of one ambush until the next
  ambush_priority = 0.6, -- priority; of the goal `ambush`, within the intent `fight`
  target_lost_time = target.LOST_AFTER,
}

---@param agent wits.Agent
---@return boolean
local function has_place_nearby(agent)
  return #agent:places("ambush", { within = agent.tuning.ambush_radius, limit = 1 }) > 0
end

wits.place_kind "ambush" { spacing = 3, min_range = 5, max_range = 25, clearance = 4, hides = 0.9, avoid = "danger" }

wits.query "ambush_spot" {
  from = { places = "ambush", within = "ambush_radius" },
  require = { "usable", "reachable" },
  limit = 4,
}

wits.facts { ambushed = wits.outcome }

wits.action "lie_in_wait" {
  requires = { at = wits.arg, loaded = true },
  choose = "ambush_spot",
  claim = true,
  effects = { ambushed = true },
  run = {
    function(agent)
      agent:say("ambushing")
      agent.vars.waits_until, agent.vars.is_down = agent.time + agent.tuning.ambush_time, false
    end,
    -- Crouch, and stand up now and then to look.
    function(agent)
      local down = not agent.vars.is_down
      agent.vars.is_down = down
      agent:animate(down and "crouch" or "stand", { aim = target.aim(agent) })
      agent:wait(down and agent.tuning.ambush_peek_interval or agent.tuning.ambush_peek_time)
      if agent.time < agent.vars.waits_until then return "again" end
    end,
  },
}

wits.goal "ambush" {
  wants = { ambushed = true },
  -- Any new sighting or report of the target ends the ambush, and the fight resumes.
  priority = {
    weight = "ambush_priority",
    { input = "target_age", to = "target_lost_time", curve = "step" },
    { name = "a place is nearby", input = has_place_nearby },
  },
  cooldown = "ambush_cooldown",
}
