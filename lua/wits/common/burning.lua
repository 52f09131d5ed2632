-- Being on fire, and helping an ally who is. The game sets the fact `burning`. Allies learn of it from the screams.
local wits = require "wits"
require "wits.common.weapons"

wits.tuning {
  pat_out_reach = 1.2, -- metres; from a burning ally, within which the flames can be patted out
}

local FRESH_SCREAM = { kind = "scream", relation = "allied", max_age = 1.5 }

wits.stimulus "scream" { radius = 15, priority = 6, alarm = 0.8, merge = 2, notice = false }

wits.facts { burning = wits.external(false), flames_out = wits.outcome, ally_helped = wits.outcome }

wits.action "drop_weapon" {
  requires = { armed = true, burning = true },
  effects = { armed = false, loaded = false },
  interruptible = false,
  run = function(agent)
    agent.vars.dropped_weapon = true -- see the goal `rearm`
    agent:animate("drop")
  end,
}

wits.action "beat_flames" {
  requires = { armed = false, burning = true }, -- it takes both hands
  effects = { flames_out = true },
  run = function(agent)
    agent:say("on_fire")
    agent:noise("scream")
    agent:animate("beat_flames")
    return "again" -- until the goal no longer matters
  end,
}

wits.action "pat_out" {
  choose = function(agent)
    local scream = agent:recall("noise", FRESH_SCREAM)
    return scream and scream.source
  end,
  claim = true, -- one helper is enough
  check = function(agent) return agent:can_reach(agent:recall("noise", FRESH_SCREAM)) end,
  effects = { ally_helped = true },
  run = {
    function(agent, ally)
      agent:say("helping", ally)
      local destination = ally.visible and ally or agent:recall("noise", FRESH_SCREAM)
      agent:move_to(destination, { pace = "run", within = agent.tuning.pat_out_reach })
    end,
    function(agent, ally) agent:animate("pat_out", { target = ally }) end,
  },
}

wits.action_set "burning" { "drop_weapon", "beat_flames", "pat_out" }

wits.goal "put_out_fire" { wants = { flames_out = true }, priority = { { input = "facts.burning" } }, interrupt = 2 }

wits.goal "help_ally" {
  wants = { ally_helped = true },
  -- A function is not called once a factor before it is 0, so the cheap test goes first.
  priority = {
    { input = "memories.noise.scream" },
    { name = "a friend screams", input = function(agent) return agent:recall("noise", FRESH_SCREAM) ~= nil end },
  },
  cooldown = FRESH_SCREAM.max_age, -- by then the last scream is old
}
