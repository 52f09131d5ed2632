-- Following: stay near the player, but out of doorways and out of the player's line of fire.
local wits = require "wits"
local team = require "wits.companion.team"

wits.tuning {
  follow_start_distance = 5, -- metres; of path to the player, from which a companion follows
  follow_stop_distance = 2.5, -- metres; from the player, at which it stops
  follow_linger_time = 1, -- seconds; that the player has to stand still before following ends
  catch_up_start_distance = 12, -- metres; of path, from which it leaves a fight to catch up
  catch_up_stop_distance = 6, -- metres; of path, at which it has caught up
  line_of_fire_length = 10, -- metres; ahead of the player, that it keeps clear
  line_of_fire_margin = 0.8, -- metres; to either side of that line
  doorway_radius = 1.2, -- metres; round a door, that it keeps clear
  doorway_player_range = 5, -- metres; from the player, within which a door is kept clear
  underfoot_distance = 1.8, -- metres; from the player, within which it steps aside even while following
  step_aside_near_radius = 1.5, -- metres; from the player, of the inner ring of places to stand
  step_aside_far_radius = 3, -- metres; of the outer ring
  companion_spacing = 0.9, -- metres; that it keeps from a wall, and from the others
  companion_look_time = 3, -- seconds; of each look round while it stands by
  companion_follow_priority = team.PRIORITY.follow, -- priority; of the goal `follow`
  companion_catch_up_priority = team.PRIORITY.catch_up, -- priority; of the goal `catch_up`
  companion_make_way_priority = team.PRIORITY.make_way, -- priority; of the goal `make_way`
  companion_stand_by_priority = team.PRIORITY.stand_by, -- priority; of the goal `stand_by`
}

local SHORTEST_STEP = 0.7 -- metres; the game may count a shorter move as done without moving the agent

local following = {}

---What the agent does besides running. companion.lua has it fire.
---@type fun(agent: wits.Agent)
following.on_the_run = function() end

---Whether someone at a point would be in the player's line of fire, or in a doorway near the player.
---@param agent wits.Agent
---@param point wits.Vector
---@return boolean
function following.is_in_the_way(agent, point)
  local leader = team.leader(agent)
  if not leader then return false end
  local offset, facing, tuning = point - leader.position, leader.props.facing, agent.tuning
  local ahead = facing and offset:dot(facing) or 0
  if ahead > 0 and ahead < tuning.line_of_fire_length
    and (offset - facing * ahead):length() < tuning.line_of_fire_margin then
    return true
  end
  local door = agent:places("door", { around = point, within = tuning.doorway_radius, limit = 1 })[1]
  return door ~= nil and door.position:distance(leader.position) < tuning.doorway_player_range
end

---Points round the player that are in the same room, and in nobody's way.
---@param agent wits.Agent
---@return wits.Vector[]
local function places_to_stand(agent)
  local leader, spots = team.leader(agent), {}
  if not leader then return spots end
  local tuning = agent.tuning
  local spacing = tuning.companion_spacing
  for _, metres in ipairs { tuning.step_aside_near_radius, tuning.step_aside_far_radius } do
    for degrees = 0, 330, 30 do
      local from, way = leader.position, wits.vector(1, 0, 0):turned(degrees)
      local spot = from + way * metres
      if agent:distance(spot) > SHORTEST_STEP and not following.is_in_the_way(agent, spot)
        and not team.nearest(agent, function(mate) return mate.position:distance(spot) < spacing end)
        and agent:can_shoot(spot + way * spacing, { from = from, eye = 0.5, height = 0.5 }) then
        spots[#spots + 1] = spot
      end
    end
  end
  return spots
end

---@param agent wits.Agent
---@return wits.Belief?
local function the_leader(agent)
  local leader = team.leader(agent)
  return leader and leader.about
end

---@param agent wits.Agent
---@return number
local function metres_behind(agent)
  return agent:path_cost(assert(team.leader(agent)).position)
end

wits.facts { beside_leader = wits.outcome, made_way = wits.outcome, stood_by = wits.outcome }

local run_to_leader, keep_heading_for_leader = team.approach("follow_stop_distance", "follow_linger_time")

wits.action "join_leader" {
  choose = the_leader,
  effects = { beside_leader = true },
  retry_after = 2,
  run = run_to_leader,
  update = function(agent, leader)
    following.on_the_run(agent)
    return keep_heading_for_leader(agent, leader)
  end,
  stop = function(agent, reason)
    if reason == "failed" and team.leader(agent) and metres_behind(agent) == math.huge then agent:say("cut_off") end
  end,
}

wits.action "step_aside" {
  choose = places_to_stand,
  claim = true,
  cost = function(agent, spot) return agent:distance(spot) end,
  effects = { made_way = true },
  run = function(agent, spot)
    agent:say("making_way")
    agent:move_to(spot, { pace = "run" })
  end,
  update = function(agent) following.on_the_run(agent) end,
}

wits.action "watch_his_back" {
  effects = { stood_by = true },
  run = function(agent)
    local leader = team.leader(agent)
    local outward = leader and (agent.position - leader.position):unit() or agent.facing
    local aim = agent.position + outward:turned(math.random(-60, 60)) * 5
    agent:animate("look", { aim = aim, seconds = agent.tuning.companion_look_time })
  end,
}

wits.goal "follow" {
  subject = the_leader,
  wants = { beside_leader = true },
  priority = function(agent)
    local tuning = agent.tuning
    local is_lost = team.is_lost(assert(team.leader(agent)), agent)
    local limit = is_lost and tuning.companion_spacing or tuning.follow_start_distance
    local is_wanted = agent.goal == "follow" or metres_behind(agent) > limit
    return is_wanted and not agent.vars.order and team.on_foot(agent, tuning.companion_follow_priority)
  end,
}

wits.goal "catch_up" {
  subject = the_leader,
  wants = { beside_leader = true },
  priority = function(agent)
    if agent.vars.order or team.casualty(agent) then return 0 end
    local tuning = agent.tuning
    local limit = agent.goal == "catch_up" and tuning.catch_up_stop_distance or tuning.catch_up_start_distance
    return metres_behind(agent) > limit and team.on_foot(agent, tuning.companion_catch_up_priority)
  end,
}

-- With one of these goals the agent is only passing through, so it need not step aside.
local PASSING = { follow = true, catch_up = true, obey = true, heal = true, share = true, restock = true, hold = true }

wits.goal "make_way" {
  wants = { made_way = true },
  priority = function(agent)
    local leader = team.leader(agent)
    local is_underfoot = agent.goal == "follow" and leader and agent:distance(leader) < agent.tuning.underfoot_distance
    local is_passing = PASSING[agent.goal] and not is_underfoot
    local is_wanted = agent.goal == "make_way" or not is_passing and following.is_in_the_way(agent, agent.position)
    return is_wanted and team.on_foot(agent, agent.tuning.companion_make_way_priority)
  end,
}

wits.goal "stand_by" { wants = { stood_by = true }, priority = "companion_stand_by_priority" }

wits.action_set "keeping_company" { "join_leader", "step_aside", "watch_his_back" }
wits.goal_set "keeping_company" { "catch_up", "make_way", "follow", "stand_by" }

return following
