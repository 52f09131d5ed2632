-- Grenades, fires and other hazards. The agent dives from one at its feet, runs from one that is close, and only looks
-- at one that is far away. A hazard's prop `radius` says how far it does damage.
local wits = require "wits"
local moving = require "wits.common.moving"

wits.tuning {
  danger_radius = 5, -- metres; how far a hazard with no prop `radius` does damage
  danger_margin = 0.5, -- metres; the extra distance that the agent keeps from a hazard
  dive_range = 3.5, -- metres; from a hazard, within which the agent dives
  danger_notice_range = 16, -- metres; beyond which a hazard is ignored
  danger_flight_height = 0.8, -- metres; above the agent's feet, from which a grenade may still land anywhere
  storey_height = 2.5,
  cost_per_metre = moving.COST_PER_METRE,
  danger_mark_time = 3, -- seconds; for which the team takes no cover near a hazard
  danger_noticed_time = 30, -- seconds; for which nobody in the team stops to look at it again
  danger_look_time = 0.4, -- seconds; how long the agent looks at a distant hazard
}

local WAYS_OUT = { 0, 45, -45, 90, -90, 135, -135 } -- degrees from straight away from the hazard

---@param agent wits.Agent
---@param danger wits.Belief
---@return number
local function safe_distance(agent, danger)
  local tuning = agent.tuning
  return (danger.props.radius or tuning.danger_radius) + tuning.danger_margin
end

---@param agent wits.Agent
---@param danger wits.Belief
---@return boolean
local function is_near(agent, danger)
  return agent:distance(danger) < safe_distance(agent, danger)
end

---On stairs or a slope, a hazard may lie well above the agent's feet. The game then sets its prop `landed`.
---@param agent wits.Agent
---@param danger wits.Belief
---@return boolean
local function is_on_same_floor(agent, danger)
  local height, tuning = agent:height_of(danger), agent.tuning
  return math.abs(height) < tuning.storey_height
    and (height < tuning.danger_flight_height or danger.props.landed == true)
end

---A hazard that can hurt the agent, or else one that its team has neither noticed nor thrown.
---@param agent wits.Agent
---@return wits.Belief?
local function worst_danger(agent)
  local current = agent.goal == "avoid_danger" and agent.subject
  if current and agent.action == "dive" and agent:knows(current) then return current end -- nothing interrupts a dive
  local dangers, range = agent:memories("danger"), agent.tuning.danger_notice_range
  local news
  for i = 1, #dangers do
    local danger = dangers[i]
    local metres = agent:distance(danger)
    if metres <= range then
      if danger == current or metres < safe_distance(agent, danger) then
        if is_on_same_floor(agent, danger) then return danger end
      elseif not agent:marked("noticed", danger) and not agent:marked("blast", danger) then
        if is_on_same_floor(agent, danger) then news = danger end
      end
    end
  end
  return news
end

---@param agent wits.Agent
---@param danger wits.Belief
local function warn_of(agent, danger)
  agent:mark("danger", danger, { radius = safe_distance(agent, danger), lasts = agent.tuning.danger_mark_time })
  agent:mark("noticed", danger, { lasts = agent.tuning.danger_noticed_time })
  agent:say("danger", danger, { close = is_near(agent, danger) })
end

wits.facts { out_of_danger = wits.outcome, clear_of_danger_at = wits.location }

wits.action "dive" {
  cost = 1,
  choose = worst_danger,
  effects = { out_of_danger = true },
  check = function(agent, danger)
    if agent.vars.dived_from == danger then return false, "the agent has dived already" end
    local range = agent.tuning.dive_range
    return safe_distance(agent, danger) > range and agent:distance(danger) < range, "there is time to run"
  end,
  interruptible = false,
  run = function(agent, danger)
    agent.vars.dived_from = danger
    warn_of(agent, danger)
    agent:animate("dive", { aim = danger.position })
  end,
}

wits.action "run_clear" {
  choose = function(agent)
    local danger = worst_danger(agent)
    if not (danger and is_near(agent, danger)) then return nil end
    local spot = danger.position - wits.up * agent:height_of(danger) -- level with the agent's feet
    local away = agent:distance(spot) > 0 and (agent.position - spot):unit() or -agent.facing
    local stride = away * (safe_distance(agent, danger) + 2 * agent.tuning.danger_margin)
    local points = {}
    for i, degrees in ipairs(WAYS_OUT) do points[i] = spot + stride:turned(degrees) end
    return points
  end,
  distance_cost = "cost_per_metre", -- unlike a cost function, it asks only for the route that looks shortest
  effects = { out_of_danger = true, clear_of_danger_at = wits.arg },
  run = function(agent, point)
    warn_of(agent, agent.subject)
    agent:move_to(point, { pace = "run", face = agent.target and agent.target.position, force = true })
  end,
}

wits.action "look_at_danger" {
  choose = worst_danger,
  effects = { out_of_danger = true },
  check = function(agent, danger) return not is_near(agent, danger), "it is too close to stand and look" end,
  run = function(agent, danger)
    warn_of(agent, danger)
    agent:animate("look", { aim = danger.position, seconds = agent.tuning.danger_look_time })
  end,
}

wits.action_set "danger" { "dive", "run_clear", "look_at_danger" }

-- In a fight the agent mostly knows of a hazard that is in the air, or is far away and old news. These tests spare the
-- function then.
local MAY_MATTER = {
  any = {
    "goal.avoid_danger",
    { "memories.danger", radius = "danger_radius", within = "danger_margin", max_height = "danger_flight_height" },
    {
      "memories.danger", within = "danger_notice_range", max_height = "danger_flight_height",
      unmarked = { "noticed", "blast" },
    },
    { "memories.danger", min_height = "danger_flight_height", props = { landed = true } },
  },
  why = "no hazard is near or new",
}

wits.goal "avoid_danger" {
  subject = { when = MAY_MATTER, worst_danger },
  wants = { out_of_danger = true },
  interrupt = 3,
}
