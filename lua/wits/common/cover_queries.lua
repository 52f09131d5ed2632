-- Which cover is best. Patch the query "cover" to change every choice of marked cover, since the others extend it.
local wits = require "wits"
local shelter = require "wits.common.shelter"

wits.tuning {
  cover_search_radius = 14, -- metres; how far the agent looks for cover
  storey_height = 2.5, -- metres; above or below the agent, from which something is on another floor
  cover_choices = 2, -- count; of the best places, whose paths are compared
  fighting_range = 10, -- metres; the preferred distance from cover to the target
  retreat_range = 20, -- metres; the same for a wounded agent
  retreat_gain = 3, -- metres; the least distance from the target that falling back has to gain
  cover_range_tolerance = 36, -- metres; off the preferred range, at which cover is least wanted
  crouched_target_height = 0.9, -- metres; a line of fire this low reaches a target behind a crate
  hiding_radius = 8, -- metres; how far the agent looks for a spot out of sight, where the level marks no cover
  standing_target_height = 1.4,
}

---Cover on another floor may be close in a straight line, yet a long walk away.
---@param agent wits.Agent
---@param place wits.Belief
---@return boolean, string?
local function is_handy(agent, place)
  local tuning = agent.tuning
  if math.abs(agent:height_of(place)) < tuning.storey_height then return true end
  return agent:path_cost(place) <= tuning.cover_search_radius, "it is a long walk away, on another floor"
end

wits.query "cover" {
  from = { places = "cover", within = "cover_search_radius" },
  require = {
    "usable",
    { is_handy, name = "handy" },
    { "line_of_fire", via = "peek", height = "standing_target_height" },
    "reachable",
  },
  score = {
    { input = "distance", from = { "cover_search_radius", plus = 14 }, to = 0 },
    {
      name = "range", input = "target_distance", ideal = "fighting_range",
      from = "cover_range_tolerance", to = 0, floor = 0.01,
    },
    -- Cover that can hit a crouching target comes before cover that can only hit a standing one.
    { name = "low_shot", input = "line_of_fire", via = "peek", height = "crouched_target_height", floor = 0.25 },
  },
  limit = "cover_choices",
}

wits.query "cover_when_wounded" { extends = "cover", score = wits.merge { range = { ideal = "retreat_range" } } }
wits.query "cover_farther_back" { extends = "cover_when_wounded", require = { { "retreat", min = "retreat_gain" } } }

wits.query "unmarked_cover" {
  from = { grid = "hiding_radius" },
  require = { { "hidden", like = "cover" }, "reachable" },
  score = {
    { input = "distance", from = 24, to = 0, floor = 0.01 },
    -- A shadow widens with distance, so its nearest point is often far from the obstacle. This favours its head.
    { input = "retreat", from = 32, to = -8, floor = 0.01 },
  },
}

local queries = {}

local USABLE, COMMANDING = 1, 2 -- scores of a field of fire

---Much what the query "cover" finds, for a script that works out the range or a test as it runs.
---@param agent wits.Agent
---@param range number? the preferred distance from the target, in metres
---@param accept (fun(agent: wits.Agent, place: wits.Belief): boolean)? one more test
---@return wits.Belief[]
function queries.find(agent, range, accept)
  local enemy, tuning = agent.target, agent.tuning
  if not enemy then return {} end
  return (agent:places("cover", {
    threat = enemy, within = tuning.cover_search_radius, limit = math.max(tuning.cover_choices // 1, 1),
    range = range or tuning.fighting_range, range_weight = 0.7,
    score = function(_, place)
      if accept and not accept(agent, place) or not is_handy(agent, place) then return nil end
      local peek = shelter.peek(place)
      if agent:can_shoot(enemy, { from = peek, height = tuning.crouched_target_height }) then return COMMANDING end
      return shelter.may_have_shot(agent, enemy, peek) and USABLE or nil
    end,
  }))
end

return queries
