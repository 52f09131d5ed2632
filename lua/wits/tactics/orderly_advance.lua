-- orderly_advance: the squad walks to a distant disturbance in single file, each member watching a different side.
local wits = require "wits"
local squad = require "wits.tactics.squad"

local PRIORITY = 0.4
local LEAST_DISTANCE = 14 -- metres to the disturbance; any nearer, there is no room for a file
local HALT_DISTANCE = 6 -- metres short of it
local CLUE_SECONDS = 8 -- older noises are ignored
local QUIET_SECONDS = 2 -- without seeing the enemy, before the squad forms up
local SPACING = 2 -- metres from the member ahead
local STEP_SECONDS = 0.3 -- between a follower's changes of course
local SIDES = { 70, -70, 180, 35, -35 } -- degrees from the way ahead that each follower watches, by rank
local GAZE = 50 -- metres to the point that a follower looks at

---@param agent wits.Agent
---@return wits.Belief?
local function trouble(agent)
  return agent.target or agent:is_at_least("alert") and agent:recall("noise", { max_age = CLUE_SECONDS }) or nil
end

---The position of the next member ahead in the file. A gap left by a casualty closes.
---@param agent wits.Agent
---@return wits.Vector
local function man_ahead(agent)
  local ahead = agent.squad:in_role("point")[1]
  for _, follower in ipairs(agent.squad:in_role("follower")) do
    if follower == agent then break end
    ahead = follower
  end
  return ahead and agent.squad:position_of(ahead) or agent.position
end

wits.facts { led_file = wits.outcome, followed_file = wits.outcome }

wits.action "take_point" {
  effects = { led_file = true },
  run = function(agent) agent:move_to(agent.subject, { pace = "run", within = HALT_DISTANCE }) end,
}

wits.action "follow_in_file" {
  effects = { followed_file = true },
  run = function(agent)
    if agent.role ~= "follower" then return "done" end
    local side = (agent.subject - agent.position):unit():turned(SIDES[agent.rank])
    agent:move_to(man_ahead(agent), { pace = "run", within = SPACING, face = agent.position + side * GAZE })
    agent:wait(STEP_SECONDS)
    return "again"
  end,
}

wits.goal "lead_file" { ordered = true, priority = squad.ORDER_PRIORITY, wants = { led_file = true } }
wits.goal "keep_in_file" { ordered = true, priority = squad.ORDER_PRIORITY, wants = { followed_file = true } }

---The member nearest to the disturbance goes first.
---@param member wits.Agent
---@return number|false, string?
local function nearness(member)
  if not squad.can_fight(member) then return squad.can_fight(member) end
  local clue = trouble(member)
  return 1 / (1 + (clue and member:distance(clue) or GAZE))
end

---@param member wits.Agent
---@return wits.Vector
local function destination(member)
  return member.squad.vars.destination
end

wits.tactic "orderly_advance" {
  priority = function(leader)
    local clue = trouble(leader)
    if not clue then return 0, "there is no sign of trouble" end
    if clue == leader.target and clue.age < QUIET_SECONDS or squad.sees_enemy(leader) then
      return 0, "they are in contact"
    end
    return leader:distance(clue) >= LEAST_DISTANCE and PRIORITY, "the trouble is too near"
  end,
  keep = squad.until_contact,
  roles = {
    { name = "point", suits = nearness },
    { name = "follower", max = #SIDES, suits = nearness },
  },
  stages = {
    {
      name = "advance", timeout = 30,
      start = function(leader)
        leader.squad.vars.destination = trouble(leader).position
        leader:say("moving_out")
      end,
      orders = {
        { role = "point", goal = "lead_file", subject = destination },
        { role = "follower", goal = "keep_in_file", subject = destination, wait = false },
      },
    },
  },
  cooldown = 4,
}
