-- What the Warden and the imps share: their senses, and how they get within reach.
local wits = require "wits"

wits.tuning { reach = 2.2 }

-- Nobody can hide in the arena.
wits.senses "arena" { sight = { zones = { { range = 40, angle = 360, seconds = 0 } }, glance = 0.1 } }

wits.facts {
  in_reach = function(agent) return agent.target and agent:distance(agent.target) <= agent.tuning.reach end,
  attacked = wits.outcome,
}

wits.action "close_in" {
  effects = { in_reach = true },
  run     = function(agent) agent:move_to(agent.target, { follow = true, within = agent.tuning.reach - 0.5 }) end,
}

wits.goal "attack" { wants = { attacked = true }, priority = { weight = 0.5, { input = "target_visible" } } }

local melee = {}

---A stage that plays an animation toward the target.
---@param animation string
---@return fun(agent: wits.Agent)
function melee.play(animation)
  return function(agent) agent:animate(animation, { aim = agent.target and agent.target.position }) end
end

return melee
