-- What cover is, and how an agent uses it. cover.lua chooses it, and soldier/cover_fire.lua fights from it.
--
-- A place of kind "cover" faces what it protects against. Its prop `peek` is where to stand to shoot, when that is a
-- step aside. Its prop `low` says that an agent can fire over it.
local wits = require "wits"
local line_of_fire = require "wits.common.line_of_fire"
local target = require "wits.common.target"

wits.tuning {
  cover_min_range = 4, -- metres; cover that is nearer to the target is of no use
  cover_max_range = 22, -- metres; nor is cover that is farther from it
  standing_target_height = 1.4, -- metres; the height at which a line of fire to a standing target is tested
}

wits.place_kind "cover" {
  radius = 1.3, -- includes the step aside
  spacing = 2.5, -- one grenade should not hit two agents
  arc = 130,
  hides = 0.9, -- chest height when crouching
  min_range = "cover_min_range",
  max_range = "cover_max_range",
  clearance = 4,
  avoid = { "hurt", "danger" },
}

local shelter = {}

---Where an agent stands to shoot from this cover.
---@param cover wits.Belief
---@return wits.Vector
function shelter.peek(cover)
  return cover.props.peek or cover.position
end

---Whether the agent could hit a standing enemy from there. True until the game has answered the raycast.
---@param agent wits.Agent
---@param enemy wits.Belief
---@param from wits.Vector
---@return boolean
function shelter.may_have_shot(agent, enemy, from)
  local clear, pending = agent:can_shoot(enemy, { from = from, height = agent.tuning.standing_target_height })
  return clear or pending ~= nil
end

---Why the cover is invalid against the target, or nil if it is valid: a reason from agent:can_use, or "no_shot".
---@param agent wits.Agent
---@param cover wits.Belief
---@return string?
function shelter.objection(agent, cover)
  local enemy = agent.target
  local valid, why = agent:can_use(cover, enemy)
  if not valid or not enemy then return why end
  return not shelter.may_have_shot(agent, enemy, shelter.peek(cover)) and "no_shot" or nil
end

---The cover that the agent is at, valid or not.
---@param agent wits.Agent
---@return wits.Belief?
function shelter.occupied(agent)
  local cover = agent.facts.cover
  return cover and agent:is_at(cover) and cover or nil
end

---Whether a shot or a throw would reach the target's last known position, from the agent's cover or else its position.
---@param agent wits.Agent
---@return boolean
function shelter.has_line(agent)
  local cover = shelter.occupied(agent)
  local from = cover and shelter.peek(cover) or agent
  return (agent:can_shoot(agent.target, { from = from, height = agent.tuning.standing_target_height }))
end

---Whether a burst at the target would be clear of the level and of allies, once the agent has leaned out of any cover.
---@param agent wits.Agent
---@param animation string?
---@return boolean clear
---@return string? why
---@return wits.Belief? ally who is in the way
function shelter.has_clear_shot(agent, animation)
  local is_located, why = target.is_located(agent)
  if not is_located then return false, why end
  local cover = shelter.occupied(agent)
  return line_of_fire.is_clear(agent, agent.target, animation, cover and cover.props.peek)
end

---A stage: stand up, and step out if the cover is high.
---@param agent wits.Agent
function shelter.lean_out(agent)
  local cover = shelter.occupied(agent)
  if not cover then return end
  if not cover.props.low then -- forced, since the step may lead just outside the agent's post
    agent:move_to(shelter.peek(cover), { pace = "run", face = target.aim(agent), force = agent.post and true })
  end
  agent:animate("stand", { aim = target.aim(agent) })
end

---A stage: get back behind the cover.
---@param agent wits.Agent
function shelter.duck(agent)
  local cover = shelter.occupied(agent)
  if not cover then return end
  if not cover.props.low then agent:move_to(cover, { pace = "run", stance = "crouch", face = target.aim(agent) }) end
  agent:animate("crouch", { aim = target.aim(agent) })
end

wits.facts {
  cover = wits.ref, -- the cover that the agent took last
  in_cover = {
    when = { "at.cover", why = "the agent is not at its cover" },
    function(agent) return not shelter.objection(agent, agent.facts.cover) end,
  },
}

return shelter
