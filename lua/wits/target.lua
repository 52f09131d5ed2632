-- How he stands to his target. A fact that is a function is worked out from his beliefs; effects can only predict it.
local wits = require "wits"

local SHOOTING_RANGE = 18 -- metres
local ARMS_LENGTH = 1.6 -- metres

---@param agent wits.Agent
---@param metres number
---@return boolean
local function sees_target_within(agent, metres)
  local target = agent.target
  return target ~= nil and target.visible and agent:distance(target) <= metres
end

wits.facts {
  has_shot = function(agent) return sees_target_within(agent, SHOOTING_RANGE) end,
  beside_target = function(agent) return sees_target_within(agent, ARMS_LENGTH) end,
}
