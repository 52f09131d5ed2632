-- What a squad knows, pooled from its members' beliefs. The stock tactics share these.
require "wits.cover" -- for the fact can_fire

local squad = {
  ORDER_PRIORITY = 0.85, -- above a soldier's own fight, and below saving himself or a friend
}

---@param member wits.Agent
---@return wits.Belief?
local function enemy_in_sight(member)
  return member:recall("contact", { visible = true })
end

---How many members a question gives a true answer for.
---@param leader wits.Agent
---@param question fun(member: wits.Agent): any
---@return integer
function squad.count(leader, question)
  local count = 0
  for _, member in ipairs(leader.squad.members) do
    if leader.squad:ask(member, question) then count = count + 1 end
  end
  return count
end

---@param leader wits.Agent
---@return boolean
function squad.sees_enemy(leader)
  return squad.count(leader, enemy_in_sight) > 0
end

---A tactic's `keep`, for one that is only a way of finding the enemy.
---@param leader wits.Agent
---@return boolean, string
function squad.until_contact(leader)
  return not squad.sees_enemy(leader), "the enemy is in sight"
end

---The enemy of whom he has the latest news, even if the trail has gone cold.
---@param agent wits.Agent
---@return wits.Belief?
function squad.latest_enemy(agent)
  local latest
  for _, contact in ipairs(agent:memories("contact", { dismissed = true })) do
    if not latest or contact.age < latest.age then latest = contact end
  end
  return latest
end

---A role's `suits`, for any that may end in a fight.
---@param member wits.Agent
---@return boolean, string
function squad.can_fight(member)
  return member.facts.can_fire, "he has nothing to fight with"
end

return squad
