-- Choosing cover. There is no "flank" or "retreat" action: the agent wants cover with a line of fire at its preferred
-- range, and goes wherever that is.
local wits = require "wits"
local moving = require "wits.common.moving"
local shelter = require "wits.common.shelter"
local target = require "wits.common.target"

local SEARCH_RADIUS = 14 -- metres
local OTHER_STOREY = 2.5 -- metres above or below the agent
local CHOICES = 2 -- how many of the best places have their paths compared
local USABLE, COMMANDING = 1, 2 -- scores of a field of fire
local FIGHTING_RANGE = 10 -- metres; the preferred distance from the target
local RETREAT_RANGE = 20
local RETREAT_GAIN = 3 -- metres of distance from the target that falling back has to gain
local RANGE_WEIGHT = 0.7 -- metres of running that are worth one metre nearer to the preferred range
local CROUCHED_HEIGHT = 0.9 -- metres; a line of fire this low reaches a target behind a crate
local TOO_CLOSE_TO_TURN = 3 -- metres from the target within which the agent fights where it stands
local WOUNDED = 40 -- the health at which the agent falls back
local FALL_BACK_EVERY = 15 -- seconds
local LIE_LOW_SECONDS = 5

local cover = {}

---Cover that can hit a crouching target scores higher than cover that can only hit a standing one.
---@param agent wits.Agent
---@param place wits.Belief
---@param enemy wits.Belief
---@return number?
local function field_of_fire(agent, place, enemy)
  local peek = shelter.peek(place)
  if agent:can_shoot(enemy, { from = peek, height = CROUCHED_HEIGHT }) then return COMMANDING end
  return shelter.may_have_shot(agent, enemy, peek) and USABLE or nil
end

---Cover on another floor may be close in a straight line, yet a long walk away.
---@param agent wits.Agent
---@param place wits.Belief
---@return boolean
local function is_handy(agent, place)
  return math.abs(agent:height_of(place)) < OTHER_STOREY or agent:path_cost(place) <= SEARCH_RADIUS
end

---The best cover against the agent's target.
---@param agent wits.Agent
---@param range number? the preferred distance from the target, in metres
---@param accept (fun(agent: wits.Agent, place: wits.Belief): boolean)? one more test
---@return wits.Belief[]
function cover.find(agent, range, accept)
  local enemy = agent.target
  if not enemy then return {} end
  local commanding = 0
  return (agent:places("cover", {
    threat = enemy, within = SEARCH_RADIUS, limit = CHOICES,
    range = range or FIGHTING_RANGE, range_weight = RANGE_WEIGHT,
    score = function(_, place)
      if commanding == CHOICES then return nil end -- the rest are farther away, and no better
      local is_fit = (not accept or accept(agent, place)) and is_handy(agent, place)
      local score = is_fit and field_of_fire(agent, place, enemy)
      if score == COMMANDING then commanding = commanding + 1 end
      return score
    end,
  }))
end

---@param agent wits.Agent
---@param place wits.Belief
local function run_to(agent, place)
  agent:move_to(place, { pace = "run", avoid = agent.target })
end

---The stages of getting into cover. Some cover has to be made first. Its `needs` is then an object to use, such as a
---table to flip, which has its own animation.
---@param concept string the bark for setting off, unless the agent has one about why it left its old cover
---@return wits.Stage[]
function cover.stages(concept)
  return {
    function(agent, place)
      local old = shelter.occupied(agent)
      local reason = old and shelter.objection(agent, old)
      agent:say(reason and "left_cover" or concept, { reason = reason })
      run_to(agent, place)
    end,
    function(agent, place)
      if place.needs then agent:use(place.needs) end
    end,
    function(agent, place)
      agent.facts.cover = place
      agent:commit()
      agent:animate("crouch", { aim = target.aim(agent) })
    end,
  }
end

---An action's `update`: fails if the cover becomes invalid on the way to it.
---@param agent wits.Agent
---@param place wits.Belief
---@return "failed"?, string?
function cover.recheck(agent, place)
  local valid, why = agent:can_use(place, agent.target)
  if not valid and not agent:is_at(place) then return "failed", why end
end

---A path in the enemy's view costs more than a hidden one.
---@param agent wits.Agent
---@param place wits.Belief
---@return number
function cover.cost(agent, place)
  return 1 + agent:path_cost(place, { avoid = agent.target, penalty = 1 }) / moving.METRES_PER_COST
end

---@param agent wits.Agent
---@param place wits.Belief
---@return boolean
local function is_farther_back(agent, place)
  return place.position:distance(agent.target.position) > agent:distance(agent.target) + RETREAT_GAIN
end

wits.facts {
  health = wits.external(wits.int(0, 100, 100)),
  fallen_back = wits.outcome,
  can_fire = function(agent)
    local facts = agent.facts
    return facts.armed and (facts.loaded or facts.clips > 0)
  end,
}

wits.action "take_cover" {
  choose = function(agent) return cover.find(agent, agent.facts.health <= WOUNDED and RETREAT_RANGE or nil) end,
  claim = true,
  cost = cover.cost,
  check = target.is_located,
  effects = { in_cover = true, has_shot = false, beside_target = false, at = wits.none },
  retry_after = 2,
  run = cover.stages("taking_cover"),
  update = cover.recheck,
}

wits.action "fall_back" {
  choose = function(agent) return cover.find(agent, RETREAT_RANGE, is_farther_back) end,
  claim = true,
  cost = cover.cost,
  effects = { fallen_back = true },
  run = cover.stages("falling_back"),
  update = cover.recheck,
}

-- Where the level marks no cover, anything that breaks the line of sight will do.
wits.action "get_out_of_sight" {
  choose = function(agent) return agent:find_cover(agent.target, { like = "cover", limit = 1 }) end,
  claim = true,
  cost = 8,
  effects = { fallen_back = true },
  run = {
    function(agent, point)
      agent:say("falling_back")
      run_to(agent, point)
    end,
    function(agent)
      agent:commit()
      agent:animate("crouch", { aim = target.aim(agent) })
      agent:wait(LIE_LOW_SECONDS)
    end,
  },
  update = function(agent, point)
    -- The target has found the agent.
    if agent.facts.fallen_back and not agent:is_cover(point, agent.target) then return "done" end
  end,
}

wits.action_set "cover" { "take_cover", "fall_back", "get_out_of_sight" }

wits.goal "take_cover" {
  wants = { in_cover = true },
  priority = {
    weight = 0.7,
    { input = "target_age", from = target.LOST_AFTER, to = target.LOST_AFTER - 0.1 },
    { input = "target_distance", to = TOO_CLOSE_TO_TURN, curve = "step" },
    { input = "facts.can_fire" },
  },
  cooldown = 1.5, -- leaves time for a shot before the next move
  stop = function(agent, reason)
    if reason == "no_plan" then agent:say("no_cover") end
  end,
}

wits.goal "fall_back" {
  wants = { fallen_back = true },
  priority = {
    weight = 0.8,
    { input = "facts.health", from = WOUNDED + 1, to = WOUNDED },
    { input = "target_age", from = target.LOST_AFTER, to = target.LOST_AFTER - 0.1 },
  },
  cooldown = FALL_BACK_EVERY,
}

return cover
