-- Facts about the target. A fact that is a function is computed from the agent's beliefs. An action's effect can
-- predict such a fact, but cannot set it.
local wits = require "wits"

local SHOOTING_RANGE = 18 -- metres
local ARMS_LENGTH = 1.6 -- metres
local LOST_AFTER = 7 -- seconds without perceiving the target, until its last known position is stale

local target = { LOST_AFTER = LOST_AFTER }

---@param agent wits.Agent
---@param metres number
---@return boolean
function target.is_seen_within(agent, metres)
  local enemy = agent.target
  return enemy ~= nil and enemy.visible and agent:distance(enemy) <= metres
end

---Whether the agent knows roughly where its target is. It serves as an action's `check`.
---@param agent wits.Agent
---@return boolean, string
function target.is_located(agent)
  local enemy = agent.target
  return enemy ~= nil and enemy.age < LOST_AFTER, "the agent has lost track of its target"
end

---Where to aim: the target's last known position, or straight ahead if there is no target any more.
---@param agent wits.Agent
---@return wits.Vector
function target.aim(agent)
  local enemy = agent.target
  return enemy and enemy.position or agent.position + agent.facing
end

wits.facts {
  has_shot = function(agent) return target.is_seen_within(agent, SHOOTING_RANGE) end,
  beside_target = function(agent) return target.is_seen_within(agent, ARMS_LENGTH) end,
  target_hit = wits.outcome,
}

-- At most this many of a squad shoot or strike at once. Define it in your own scripts to go easier on the player.
wits.token "attack" { count = 4 }

return target
