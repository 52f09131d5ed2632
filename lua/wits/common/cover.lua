-- Taking cover. There is no "flank" or "retreat" action: the agent wants cover with a line of fire at its preferred
-- range, and goes wherever that is. cover_queries.lua says which cover is best.
local wits = require "wits"
local moving = require "wits.common.moving"
local queries = require "wits.common.cover_queries"
local return_fire = require "wits.common.return_fire"
local shelter = require "wits.common.shelter"
local target = require "wits.common.target"

wits.tuning {
  stand_and_fight_range = 3, -- metres; from the target, within which the agent does not run for cover
  wounded_health = 40, -- percent; the health at which the agent falls back
  fall_back_cooldown = 15, -- seconds; from falling back until it may do so again
  lie_low_time = 5, -- seconds; how long it hides where the level marks no cover
  take_cover_cooldown = 1.5, -- seconds; between moves to cover, which leaves time for a shot
  exposed_path_penalty = 1, -- factor; the extra cost of each metre to cover that is in the enemy's view
  take_cover_priority = 0.7, -- priority; of the goal `take_cover`, within the intent `fight`
  fall_back_priority = 0.8, -- priority; of the goal `fall_back`, within the intent `fight`
  target_lost_time = target.LOST_AFTER,
  cost_per_metre = moving.COST_PER_METRE,
}

local cover = { find = queries.find }

---@param agent wits.Agent
---@param place wits.Belief
local function run_to(agent, place)
  agent:move_to(place, { pace = "run", avoid = agent.target, face = return_fire.facing(agent) })
  return_fire.on_the_run(agent)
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

---An action's `update`: fails if the cover becomes invalid on the way to it, and otherwise fires on the run.
---@param agent wits.Agent
---@param place wits.Belief
---@return "failed"?, string?
function cover.recheck(agent, place)
  if agent:is_at(place) then return end
  local valid, why = agent:can_use(place, agent.target)
  if not valid then return "failed", why end
  return_fire.on_the_run(agent)
end

---A path in the enemy's view costs more than a hidden one.
---@param agent wits.Agent
---@param place wits.Belief
---@return number
function cover.cost(agent, place)
  local tuning = agent.tuning
  local metres = agent:path_cost(place, { avoid = agent.target, penalty = tuning.exposed_path_penalty })
  return metres < math.huge and 1 + metres * tuning.cost_per_metre or math.huge
end

wits.facts {
  health = wits.external(wits.int(0, 100, 100)),
  fallen_back = wits.outcome,
}

wits.action "take_cover" {
  choose = function(agent)
    return agent:query(agent.facts.health <= agent.tuning.wounded_health and "cover_when_wounded" or "cover")
  end,
  lazy = true, -- an attack that needs no cover is often cheaper, and then the query is not run
  claim = true,
  cost = cover.cost,
  min_cost = 1,
  check = { when = target.IS_LOCATED },
  effects = { in_cover = true, has_shot = false, beside_target = false, at = wits.none },
  retry_after = 2,
  run = cover.stages("taking_cover"),
  update = cover.recheck,
  stop = target.note_stop,
}

wits.action "fall_back" {
  choose = "cover_farther_back",
  claim = true,
  cost = cover.cost,
  effects = { fallen_back = true },
  run = cover.stages("falling_back"),
  update = cover.recheck,
  stop = target.note_stop,
}

-- Where the level marks no cover, anything that breaks the line of sight will do.
wits.action "get_out_of_sight" {
  choose = "unmarked_cover",
  lazy = true,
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
      agent:wait(agent.tuning.lie_low_time)
    end,
  },
  update = function(agent, point)
    if not agent.facts.fallen_back then return_fire.on_the_run(agent) end
    -- The target has found the agent.
    if agent.facts.fallen_back and not agent:is_cover(point, agent.target) then return "done" end
  end,
}

wits.action_set "cover" { "take_cover", "fall_back", "get_out_of_sight" }

local TARGET_IS_LOCATED = { input = "target_age", from = "target_lost_time", to = { "target_lost_time", plus = -0.1 } }

wits.goal "take_cover" {
  wants = { in_cover = true },
  priority = {
    weight = "take_cover_priority",
    TARGET_IS_LOCATED,
    { input = "target_distance", to = "stand_and_fight_range", curve = "step" },
    { input = "facts.can_fire" },
  },
  cooldown = "take_cover_cooldown",
  stop = function(agent, reason)
    if reason == "no_plan" then agent:say("no_cover") end
  end,
}

wits.goal "fall_back" {
  wants = { fallen_back = true },
  priority = {
    weight = "fall_back_priority",
    { input = "facts.health", from = { "wounded_health", plus = 1 }, to = "wounded_health" },
    TARGET_IS_LOCATED,
  },
  cooldown = "fall_back_cooldown",
}

return cover
