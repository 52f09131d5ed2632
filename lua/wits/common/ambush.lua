-- Ambushes. When the target is lost and a place of kind "ambush" is nearby, the agent waits there for it.
local wits = require "wits"
local target = require "wits.common.target"
require "wits.common.moving"
require "wits.common.weapons"

local SEARCH_RADIUS = 10 -- metres
local PATIENCE = 8 -- seconds
local PEEK_EVERY = 1.5 -- seconds
local PEEK_SECONDS = 0.5
local AMBUSH_EVERY = 40 -- seconds

local NEARBY = { within = SEARCH_RADIUS, limit = 1 }

wits.place_kind "ambush" { spacing = 3, min_range = 5, max_range = 25, clearance = 4, hides = 0.9, avoid = "danger" }

wits.facts { ambushed = wits.outcome }

wits.action "lie_in_wait" {
  requires = { at = wits.arg, loaded = true },
  choose = function(agent) return agent:places("ambush", { threat = agent.target, within = SEARCH_RADIUS }) end,
  claim = true,
  effects = { ambushed = true },
  run = {
    function(agent)
      agent:say("ambushing")
      agent.vars.waits_until, agent.vars.is_down = agent.time + PATIENCE, false
    end,
    -- Crouch, and stand up now and then to look.
    function(agent)
      local down = not agent.vars.is_down
      agent.vars.is_down = down
      agent:animate(down and "crouch" or "stand", { aim = target.aim(agent) })
      agent:wait(down and PEEK_EVERY or PEEK_SECONDS)
      if agent.time < agent.vars.waits_until then return "again" end
    end,
  },
}

wits.goal "ambush" {
  wants = { ambushed = true },
  -- Any new sighting or report of the target ends the ambush, and the fight resumes.
  priority = {
    weight = 0.6,
    { input = "target_age", to = target.LOST_AFTER, curve = "step" },
    { name = "a place is nearby", input = function(agent) return #agent:places("ambush", NEARBY) > 0 end },
  },
  cooldown = AMBUSH_EVERY,
}
