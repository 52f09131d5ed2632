-- What a squad knows, pooled from its members' beliefs. The stock tactics share these.
require "wits.common.cover" -- for the fact can_fire

local IN_SIGHT = { visible = true }

local squad = {
  ORDER_PRIORITY = 0.85, -- above a soldier's own fighting, and below saving itself or an ally
}

---@param member wits.Agent
---@return wits.Belief?
local function enemy_in_sight(member)
  return member:recall("contact", IN_SIGHT)
end

---Whether `question` returns true for any member.
---@param leader wits.Agent
---@param question fun(member: wits.Agent): any
---@return boolean
function squad.anyone(leader, question)
  if question(leader) then return true end
  local group = leader.squad --[[@as wits.Squad]]
  for _, member in ipairs(group.members) do
    if member ~= leader and group:ask(member, question) then return true end
  end
  return false
end

---@param leader wits.Agent
---@return boolean
function squad.sees_enemy(leader)
  return squad.anyone(leader, enemy_in_sight)
end

---A `keep` condition for tactics that only serve to find the enemy.
---@param leader wits.Agent
---@return boolean, string
function squad.until_contact(leader)
  return not squad.sees_enemy(leader), "the enemy is in sight"
end

---@param member wits.Agent
---@return wits.Belief?
local function target_of(member)
  return member.target
end

---A `keep` condition for fighting tactics. It ends them when the last enemy is dead or an ally.
---@param leader wits.Agent
---@return boolean, string
function squad.while_fighting(leader)
  return squad.anyone(leader, target_of), "there is no enemy left"
end

---The enemy that the member perceived most recently, however long ago.
---@param agent wits.Agent
---@return wits.Belief?
function squad.latest_enemy(agent)
  local latest
  for _, contact in ipairs(agent:memories("contact", { with_dismissed = true })) do
    if not latest or contact.age < latest.age then latest = contact end
  end
  return latest
end

---A `suits` function for roles that walk to something that the squad's leader knows of.
---@param member wits.Agent
---@param destination fun(leader: wits.Agent): wits.Belief?
---@return boolean, string?
function squad.can_go(member, destination)
  if member.post then return false, "the agent holds a post" end
  local position = member.squad:ask(member.squad.members[1], function(leader)
    local known = destination(leader)
    return known and known.position
  end)
  return member:can_reach(position)
end

---A `suits` function for roles that may end in a fight.
---@param member wits.Agent
---@return boolean, string
function squad.can_fight(member)
  return member.facts.can_fire, "the agent has nothing to fight with"
end

return squad
