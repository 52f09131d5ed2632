-- Staying put: watching a target that cannot be reached, and holding a post.
--
-- A post needs no rule in any other action. While the agent has one, agent:can_reach and agent:move_to refuse whatever
-- lies outside it, so it takes cover there, does not chase, and is left out of roles that would move it.
local wits = require "wits"
local moving = require "wits.common.moving"
local shelter = require "wits.common.shelter"
local target = require "wits.common.target"

wits.tuning {
  watch_priority = 0.5, -- priority; of the goal `hold_and_watch`, which is below fighting and above searching
  watch_time = 0.5, -- seconds; of each look at a target that cannot be reached
  way_through_interval = 10, -- seconds; between attempts to find a door or a window that leads to such a target
  post_priority = 0.9, -- priority; of the goal `keep_to_post`, which is above fighting and a squad's orders
  post_radius = 3, -- metres; of a post, unless the order gives its own
  post_danger_distance = 5, -- metres; from its post, within which a hazard keeps the agent from going back
}

local holding = {}

---The handler of the signal `hold_post`. Without `at`, the post is where the agent stands.
---@param agent wits.Agent
---@param order { at: wits.Reference?, radius: number? }?
function holding.take_post(agent, order)
  agent:hold_post(order and order.at, order and order.radius or agent.tuning.post_radius)
end

---The handler of the signal `leave_post`.
---@param agent wits.Agent
function holding.leave_post(agent)
  agent:leave_post()
end

---@param agent wits.Agent
local function look_for_a_way_through(agent)
  if agent.time < (agent.vars.tries_openings_at or 0) or agent:can_reach(agent.target) then return end
  agent.vars.tries_openings_at = agent.time + agent.tuning.way_through_interval
  moving.ask_for_way_through(agent, target.aim(agent))
end

---@param agent wits.Agent
---@return boolean, string?
local function can_return(agent)
  for _, danger in ipairs(agent:memories("danger")) do
    if danger.position:distance(agent.post) < (danger.props.radius or agent.tuning.post_danger_distance) then
      return false, "there is a hazard at the post"
    end
  end
  return agent:can_reach(agent.post)
end

---Leaning out of cover at the edge of the post is not leaving it.
---@param agent wits.Agent
---@return boolean
local function is_away(agent)
  local cover = shelter.occupied(agent)
  return agent.goal == "keep_to_post"
    or agent.post:distance(cover and cover.position or agent.position) > agent.post_radius
end

wits.facts { target_watched = wits.outcome, back_at_post = wits.outcome }

wits.action "watch_target" {
  effects = { target_watched = true },
  -- An agent that sees its target has no plan to attack while it waits for a token.
  check = function(agent)
    local enemy = agent.target
    return enemy and (agent.facts.has_shot and agent.facts.can_fire or not agent:can_reach(enemy)),
      "the target can be reached"
  end,
  run = {
    function(agent)
      look_for_a_way_through(agent)
      agent:animate("look", { aim = target.aim(agent), seconds = agent.tuning.watch_time })
      agent:wait(agent.tuning.watch_time)
    end,
    -- Dismissing a target ends the fight until it is perceived again.
    function(agent)
      if agent.target and not target.is_located(agent) then agent:dismiss(agent.target) end
    end,
  },
}

wits.action "go_to_post" {
  effects = { back_at_post = true },
  retry_after = 0, -- the check waits after a failed move, and a new post needs no wait
  check = function(agent)
    if not agent.post then return false, "the agent has no post" end
    return can_return(agent)
  end,
  run = function(agent) agent:move_to(agent.post, { pace = moving.pace(agent), within = agent.post_radius / 2 }) end,
}

wits.action_set "holding" { "watch_target", "go_to_post" }

wits.goal "hold_and_watch" {
  wants = { target_watched = true },
  priority = { weight = "watch_priority", { input = "target_confidence", to = 0.01, curve = "step" } },
}

wits.goal "keep_to_post" {
  wants = { back_at_post = true },
  priority = { weight = "post_priority", { input = "has_post" }, { name = "it is away", input = is_away } },
}

wits.goal_set "holding" { "hold_and_watch", "keep_to_post" }

return holding
