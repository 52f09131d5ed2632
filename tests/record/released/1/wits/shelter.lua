-- What cover is, and how a body uses it. cover.lua chooses it, and cover_fire.lua fights from it.
--
-- A place of kind "cover" faces what it protects against. Its prop `peek` is where to stand to shoot, when that is a
-- step aside, and its prop `low` says that he can fire over it.
local wits = require "wits"
local target = require "wits.target"

local STANDING_HEIGHT = 1.4 -- metres up that a line of fire is tested at

wits.place_kind "cover" {
  radius = 1.3, -- takes in the step aside
  spacing = 2.5, -- one grenade should not catch two men
  arc = 130,
  hides = 0.9, -- a crouching man's chest
  min_range = 4,
  max_range = 22,
  clearance = 4,
  avoid = { "hurt", "danger" },
}

local shelter = {}

---Where he would stand to shoot from this cover.
---@param cover wits.Belief
---@return wits.Vector
function shelter.peek(cover)
  return cover.props.peek or cover.position
end

---Whether he could hit a standing enemy from there. Until the game has answered, he takes it that he could.
---@param agent wits.Agent
---@param enemy wits.Belief
---@param from wits.Vector
---@return boolean
function shelter.may_have_shot(agent, enemy, from)
  local clear, pending = agent:can_shoot(enemy, { from = from, height = STANDING_HEIGHT })
  return clear or pending ~= nil
end

---Why the cover is no good against his target, or nil if it is: a reason of agent:can_use, or "no_shot".
---@param agent wits.Agent
---@param cover wits.Belief
---@return string?
function shelter.objection(agent, cover)
  local enemy = agent.target
  local valid, why = agent:can_use(cover, enemy)
  if not valid or not enemy then return why end
  return not shelter.may_have_shot(agent, enemy, shelter.peek(cover)) and "no_shot" or nil
end

---The cover that he is at, good or not.
---@param agent wits.Agent
---@return wits.Belief?
function shelter.occupied(agent)
  local cover = agent.facts.cover
  return cover and agent:is_at(cover) and cover or nil
end

---Whether a shot or a throw would reach the target's last known position, from his cover or else from where he stands.
---@param agent wits.Agent
---@return boolean
function shelter.has_line(agent)
  local cover = shelter.occupied(agent)
  return (agent:can_shoot(agent.target, { from = cover and shelter.peek(cover) or agent, height = STANDING_HEIGHT }))
end

---A stage: he stands up, and steps out if his cover is high.
---@param agent wits.Agent
function shelter.lean_out(agent)
  local cover = shelter.occupied(agent)
  if not cover then return end
  if not cover.props.low then agent:move_to(shelter.peek(cover), { pace = "run", face = target.aim(agent) }) end
  agent:animate("stand", { aim = target.aim(agent) })
end

---A stage: he gets back behind his cover.
---@param agent wits.Agent
function shelter.duck(agent)
  local cover = shelter.occupied(agent)
  if not cover then return end
  if not cover.props.low then agent:move_to(cover, { pace = "run", stance = "crouch", face = target.aim(agent) }) end
  agent:animate("crouch", { aim = target.aim(agent) })
end

wits.facts {
  cover = wits.ref, -- the last that he took
  in_cover = function(agent)
    local cover = shelter.occupied(agent)
    return cover ~= nil and not shelter.objection(agent, cover)
  end,
}

return shelter
