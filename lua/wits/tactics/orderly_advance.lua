-- orderly_advance: the squad walks to a distant disturbance in single file, each member watching a different side.
local wits = require "wits"
local squad = require "wits.tactics.squad"

wits.tuning {
  orderly_advance_priority = 0.4, -- priority; of the tactic `orderly_advance`
  file_min_distance = 14, -- metres; to a disturbance; any nearer, there is no room for a file
  file_halt_distance = 6, -- metres; short of the disturbance, at which the file halts
  file_noise_max_age = 8, -- seconds; older noises are ignored
  file_quiet_time = 2, -- seconds; without seeing the enemy, before the squad forms up
  file_spacing = 2, -- metres; from the member ahead
  file_repath_interval = 0.3, -- seconds; between a follower's changes of course
  orderly_advance_timeout = 30, -- seconds; that the file has to arrive
  orderly_advance_cooldown = 4, -- seconds; before the tactic may start again
  order_priority = squad.ORDER_PRIORITY,
}

local SIDES = { 70, -70, 180, 35, -35 } -- degrees from the way ahead that each follower watches, by rank
local GAZE = 50 -- metres to the point that a follower looks at

---@param agent wits.Agent
---@return wits.Belief?
local function trouble(agent)
  return agent.target
    or agent:is_at_least("alert") and agent:recall("noise", { max_age = agent.tuning.file_noise_max_age }) or nil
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
  run = function(agent) agent:move_to(agent.subject, { pace = "run", within = agent.tuning.file_halt_distance }) end,
}

wits.action "follow_in_file" {
  effects = { followed_file = true },
  run = function(agent)
    if agent.role ~= "follower" then return "done" end
    local side = (agent.subject - agent.position):unit():turned(SIDES[agent.rank])
    local face = agent.position + side * GAZE
    agent:move_to(man_ahead(agent), { pace = "run", within = agent.tuning.file_spacing, face = face })
    agent:wait(agent.tuning.file_repath_interval)
    return "again"
  end,
}

wits.goal "lead_file" { ordered = true, priority = "order_priority", wants = { led_file = true } }
wits.goal "keep_in_file" { ordered = true, priority = "order_priority", wants = { followed_file = true } }

---The member nearest to the disturbance goes first.
---@param member wits.Agent
---@return number|false, string?
local function nearness(member)
  if not squad.can_fight(member) then return squad.can_fight(member) end
  local can, why = squad.can_go(member, trouble)
  if not can then return false, why end
  local clue = trouble(member)
  return 1 / (1 + (clue and member:distance(clue) or GAZE))
end

---@param member wits.Agent
---@return wits.Vector
local function destination(member)
  return member.squad.vars.destination
end

wits.tactic "orderly_advance" {
  priority = "orderly_advance_priority",
  check = function(leader)
    local clue = trouble(leader)
    if not clue then return false, "there is no sign of trouble" end
    if clue == leader.target and clue.age < leader.tuning.file_quiet_time or squad.sees_enemy(leader) then
      return false, "they are in contact"
    end
    return leader:distance(clue) >= leader.tuning.file_min_distance, "the trouble is too near"
  end,
  keep = squad.until_contact,
  roles = {
    { name = "point", suits = nearness },
    { name = "follower", max = #SIDES, suits = nearness },
  },
  stages = {
    {
      name = "advance", timeout = "orderly_advance_timeout",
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
  cooldown = "orderly_advance_cooldown",
}
