-- Getting through a blocked route. When a move fails, the agent tries the cheapest way through, which is to kick the
-- door. If that fails too, the planner leaves it out and the agent takes a window.
local wits = require "wits"
require "wits.common.moving"

local SEARCH_RADIUS = 15 -- metres
local LONGEST_DETOUR = 14 -- metres that an opening may add to the straight line
local REACH = 1.2 -- metres
local GIVES_UP_FOR = 30 -- seconds before the same opening is tried again

---@param kind string
---@param props table<string, any>
---@return fun(agent: wits.Agent): wits.Belief[]
local function openings(kind, props)
  return function(agent)
    local destination = agent.vars.unreached or agent.position
    return (agent:places(kind, {
      within = SEARCH_RADIUS, props = props, limit = 2,
      score = function(_, opening)
        local detour = agent:distance(opening) + opening.position:distance(destination) - agent:distance(destination)
        return detour <= LONGEST_DETOUR and -detour
      end,
    }))
  end
end

---@param agent wits.Agent
---@param opening wits.Belief
local function run_up(agent, opening)
  agent:move_to(opening, { pace = "run", within = REACH })
end

wits.action "kick_door" {
  choose = openings("door", { locked = true }),
  claim = true,
  cost = function(agent, door) return 1 + agent:distance(door) / SEARCH_RADIUS end,
  effects = { blocked = false },
  retry_after = GIVES_UP_FOR,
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
  cost = function(agent, window) return 3 + agent:distance(window) / SEARCH_RADIUS end,
  effects = { blocked = false },
  retry_after = GIVES_UP_FOR,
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
  priority = { weight = 0.5, { input = "facts.blocked" } },
  stop = function(agent, reason)
    agent.facts.blocked = false
    if reason == "no_plan" then agent:say("no_way_through") end
  end,
}
