-- Following: stay near the player, but out of doorways and out of the player's line of fire.
local wits = require "wits"
local team = require "wits.companion.team"

local FOLLOWS_FROM = 5 -- metres of path
local FOLLOWS_TO = 2.5
local LINGERS = 1 -- seconds that the player has to stand still before following ends
local CATCHES_UP_FROM = 12 -- metres; beyond this the agent leaves a fight to catch up
local CAUGHT_UP = 6
local LINE_LENGTH, LINE_WIDTH = 10, 0.8 -- metres ahead of the player, and to either side
local DOORWAY = 1.2 -- metres round a door
local DOOR_IN_USE = 5 -- metres from the player
local UNDERFOOT = 1.8 -- metres from the player within which the agent steps aside even while following
local RINGS = { 1.5, 3 } -- metres from the player at which to look for somewhere to stand
local ELBOW_ROOM = 0.9 -- metres from a wall, and from the others

local following = {}

---Whether someone at a point would be in the player's line of fire, or in a doorway near the player.
---@param agent wits.Agent
---@param point wits.Vector
---@return boolean
function following.is_in_the_way(agent, point)
  local leader = team.leader(agent)
  if not leader then return false end
  local offset, facing = point - leader.position, leader.props.facing
  local ahead = facing and offset:dot(facing) or 0
  if ahead > 0 and ahead < LINE_LENGTH and (offset - facing * ahead):length() < LINE_WIDTH then return true end
  local door = agent:places("door", { around = point, within = DOORWAY, limit = 1 })[1]
  return door ~= nil and door.position:distance(leader.position) < DOOR_IN_USE
end

---Points round the player that are in the same room, and in nobody's way.
---@param agent wits.Agent
---@return wits.Vector[]
local function places_to_stand(agent)
  local leader, spots = team.leader(agent), {}
  if not leader then return spots end
  for _, metres in ipairs(RINGS) do
    for degrees = 0, 330, 30 do
      local from, way = leader.position, wits.vector(1, 0, 0):turned(degrees)
      local spot = from + way * metres
      if not following.is_in_the_way(agent, spot)
        and not team.nearest(agent, function(mate) return mate.position:distance(spot) < ELBOW_ROOM end)
        and agent:can_shoot(spot + way * ELBOW_ROOM, { from = from, eye = 0.5, height = 0.5 }) then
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

local run_to_leader, keep_heading_for_leader = team.approach(FOLLOWS_TO, LINGERS)

wits.action "join_leader" {
  choose = the_leader,
  effects = { beside_leader = true },
  retry_after = 2,
  run = run_to_leader,
  update = keep_heading_for_leader,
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
}

wits.action "watch_his_back" {
  effects = { stood_by = true },
  run = function(agent)
    local leader = team.leader(agent)
    local outward = leader and (agent.position - leader.position):unit() or agent.facing
    agent:animate("look", { aim = agent.position + outward:turned(math.random(-60, 60)) * 5, seconds = 3 })
  end,
}

wits.goal "follow" {
  subject = the_leader,
  wants = { beside_leader = true },
  priority = function(agent)
    local limit = team.is_lost(assert(team.leader(agent))) and ELBOW_ROOM or FOLLOWS_FROM
    local is_wanted = agent.goal == "follow" or metres_behind(agent) > limit
    return is_wanted and not agent.vars.order and team.on_foot(agent, team.PRIORITY.follow)
  end,
}

wits.goal "catch_up" {
  subject = the_leader,
  wants = { beside_leader = true },
  priority = function(agent)
    if agent.vars.order or team.casualty(agent) then return 0 end
    local limit = agent.goal == "catch_up" and CAUGHT_UP or CATCHES_UP_FROM
    return metres_behind(agent) > limit and team.on_foot(agent, team.PRIORITY.catch_up)
  end,
}

-- With one of these goals the agent is only passing through, so it need not step aside.
local PASSING = { follow = true, catch_up = true, obey = true, heal = true, share = true, restock = true, hold = true }

wits.goal "make_way" {
  wants = { made_way = true },
  priority = function(agent)
    local leader = team.leader(agent)
    local is_underfoot = agent.goal == "follow" and leader and agent:distance(leader) < UNDERFOOT
    local is_passing = PASSING[agent.goal] and not is_underfoot
    local is_wanted = agent.goal == "make_way" or not is_passing and following.is_in_the_way(agent, agent.position)
    return is_wanted and team.on_foot(agent, team.PRIORITY.make_way)
  end,
}

wits.goal "stand_by" { wants = { stood_by = true }, priority = team.PRIORITY.stand_by }

wits.action_set "keeping_company" { "join_leader", "step_aside", "watch_his_back" }
wits.goal_set "keeping_company" { "catch_up", "make_way", "follow", "stand_by" }

return following
