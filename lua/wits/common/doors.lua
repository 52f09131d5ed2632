-- Getting through a blocked route. When there is no route, the agent tries the cheapest way through, which is to kick
-- the door. If that fails too, the planner leaves it out and the agent takes a window.
local wits = require "wits"
require "wits.common.moving"

wits.tuning {
  opening_search_radius = 15, -- metres; how far a blocked agent looks for a door or a window
  opening_detour = 14, -- metres; the most that an opening may add to the straight line
  opening_reach = 1.2, -- metres; from which the agent kicks a door or breaks a window
  opening_retry_time = 30, -- seconds; before an opening that held is tried again
  kick_door_cost = 1, -- cost; of kicking a door, before the distance to it
  take_window_cost = 3, -- cost; of going through a window, before the distance to it
  get_through_priority = 0.5, -- priority; of the goal `get_through`, within the intent `assist`
}

---@param kind string
---@param props table<string, any>
---@return fun(agent: wits.Agent): wits.Belief[]
local function openings(kind, props)
  return function(agent)
    local destination = agent.vars.unreached or agent.position
    return (agent:places(kind, {
      within = agent.tuning.opening_search_radius, props = props, limit = 2,
      score = function(_, opening)
        local detour = agent:distance(opening) + opening.position:distance(destination) - agent:distance(destination)
        return detour <= agent.tuning.opening_detour and -detour
      end,
    }))
  end
end

---The move is forced, because a game may say that no route leads into a locked door, although one leads up to it.
---@param agent wits.Agent
---@param opening wits.Belief
local function run_up(agent, opening)
  agent:move_to(opening, { pace = "run", within = agent.tuning.opening_reach, force = true })
end

wits.action "kick_door" {
  choose = openings("door", { locked = true }),
  claim = true,
  cost = function(agent, door)
    return agent.tuning.kick_door_cost + agent:distance(door) / agent.tuning.opening_search_radius
  end,
  effects = { blocked = false },
  retry_after = "opening_retry_time",
  run = {
    run_up,
    function(agent, door)
      agent:say("kicking_door", door)
      agent:use(door, { animation = "kick_door" })
    end,
  },
  update = function(_, door) return not door.props.locked and "done" or nil end,
  stop = function(agent, reason, door)
    if reason == "failed" then agent:say("door_holds", door) end
  end,
}

wits.action "take_window" {
  choose = openings("window", { open = false }),
  claim = true,
  cost = function(agent, window)
    return agent.tuning.take_window_cost + agent:distance(window) / agent.tuning.opening_search_radius
  end,
  effects = { blocked = false },
  retry_after = "opening_retry_time",
  run = {
    run_up,
    function(agent, window)
      agent:say("taking_window", window)
      agent:use(window)
    end,
  },
  update = function(_, window) return window.props.open and "done" or nil end, -- the path now leads through it
}

wits.action_set "doors" { "kick_door", "take_window" }

wits.goal "get_through" {
  wants = { blocked = false },
  priority = { weight = "get_through_priority", { input = "facts.blocked" } },
  stop = function(agent, reason)
    agent.facts.blocked = false
    if reason == "no_plan" then agent:say("no_way_through") end
  end,
}
