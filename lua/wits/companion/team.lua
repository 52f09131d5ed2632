-- What a companion knows about its team, and the priorities of its goals. The other companion files share this one.
local wits = require "wits"

local LOST_AFTER = 1

wits.tuning {
  companion_repath_distance = 0.5, -- metres; that a teammate moves before a companion asks for a new path
  teammate_lost_time = LOST_AFTER, -- seconds; without news, after which it goes right to the last known position
}

local team = {}

-- The defaults of the goals' priorities, each of which is a tuning value such as `companion_follow_priority`.
team.PRIORITY = {
  catch_up = 0.95, -- staying with the player matters more than any fight
  self_defence = 0.88,
  revive = 0.8,
  make_way = 0.72,
  obey = 0.65,
  defend = 0.58,
  heal = 0.5,
  reload = 0.45,
  hold = 0.4,
  restock = 0.35,
  follow = 0.3,
  share = 0.2,
  stand_by = 0.1,
}

-- One memory for each teammate, which a horde of enemies cannot push out. A game that shows teammates through walls
-- writes these memories too.
wits.memory "teammate" { priority = 40, lasts = 60, wakes = false }

wits.sensor "teammates" {
  every = 0.2,
  run = function(agent)
    for _, ally in ipairs(agent:memories("ally", { visible = true })) do
      local known = team.news_of(agent, ally)
      if not known or ally.age < known.age then
        agent:remember("teammate", { about = ally, position = ally.position, props = ally.props })
      end
    end
    for _, mate in ipairs(agent:memories("teammate")) do
      if mate.about.type == "body" or not mate.about.exists then agent:forget(mate) end
    end
  end,
}

---The agent's latest memory of a teammate: `position`, `props`, and the teammate itself as `about`.
---@param agent wits.Agent
---@param who wits.Belief
---@return wits.Belief?
function team.news_of(agent, who)
  for _, mate in ipairs(agent:memories("teammate")) do
    if mate.about == who then return mate end
  end
end

---The nearest teammate whose memory passes the test.
---@param agent wits.Agent
---@param test fun(mate: wits.Belief): any
---@return wits.Belief?
function team.nearest(agent, test)
  local best
  for _, mate in ipairs(agent:memories("teammate")) do
    if test(mate) and (not best or agent:distance(mate) < agent:distance(best)) then best = mate end
  end
  return best
end

---@param agent wits.Agent
---@return wits.Belief?
function team.leader(agent)
  return team.nearest(agent, function(mate) return mate.props.leader end)
end

---Whether nobody else has set out to help this teammate.
---@param agent wits.Agent
---@param mate wits.Belief
---@return boolean
function team.is_left_to(agent, mate)
  return (mate.about.claimant or agent) == agent
end

---Whether the agent that set out to help a teammate is now down too.
---@param agent wits.Agent
---@param who wits.Belief
---@return boolean
function team.is_abandoned(agent, who)
  local helper = who.claimant and team.news_of(agent, who.claimant)
  return helper ~= nil and helper.props.downed == true
end

---The nearest downed teammate that this agent could revive.
---@param agent wits.Agent
---@return wits.Belief?
function team.casualty(agent)
  return team.nearest(agent, function(mate)
    return mate.props.downed and (team.is_left_to(agent, mate) or team.is_abandoned(agent, mate.about))
  end)
end

---The priority of a goal that needs walking. Such a goal is off while the agent is down.
---@param agent wits.Agent
---@param priority number
---@return number
function team.on_foot(agent, priority)
  return agent.props.downed and 0 or priority
end

---@param mate wits.Belief
---@param agent wits.Agent? whose tuning applies
---@return boolean
function team.is_lost(mate, agent)
  return mate.age > (agent and agent.tuning.teammate_lost_time or LOST_AFTER)
end

---@param agent wits.Agent
---@param number number|string
---@return number
local function tuned(agent, number)
  return type(number) == "number" and number or agent.tuning[number]
end

---Makes a stage that runs to a teammate, and an `update` that follows as the teammate moves.
---@param within number|string metres, or the name of a tuning value
---@param lingers number|string likewise, the seconds for which the stage continues after the teammate last moved
---@return wits.Stage run, wits.Stage update
function team.approach(within, lingers)
  local function run(agent, who)
    local mate = team.news_of(agent, who)
    if not mate then return "failed", "the agent has lost track of the teammate" end
    agent.vars.heading = mate.position
    agent:move_to(mate.position, { pace = "run", within = team.is_lost(mate, agent) and 0 or tuned(agent, within) })
    agent:wait(tuned(agent, lingers))
  end
  local function update(agent, who)
    local mate = team.news_of(agent, who)
    local heading = agent.vars.heading
    if not mate or heading and mate.position:distance(heading) > agent.tuning.companion_repath_distance then
      return run(agent, who)
    end
  end
  return run, update
end

return team
