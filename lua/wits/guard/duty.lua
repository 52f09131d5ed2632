-- What a guard does when nothing is wrong: it walks a route or stands at a post. After hard evidence, such as a body,
-- it does the same but also looks behind itself.
local wits = require "wits"

wits.tuning {
  guard_duty_priority = 0.1, -- priority; of the goal `keep_guard`
  guard_glance_angle = 60, -- degrees; to either side, that a guard looks at each point of its route
  sentry_look_interval = 6, -- seconds; between a sentry's chances to look round or speak
  sentry_post_radius = 0.5, -- metres; from its post, beyond which a sentry walks back
}

---@param agent wits.Agent
---@param direction wits.Vector
local function face(agent, direction)
  agent:animate("look", { aim = agent.position + direction * 5 })
end

---@param agent wits.Agent
local function look_behind(agent)
  agent:say("on_duty", { wary = agent.has_evidence })
  if agent.has_evidence then face(agent, -agent.facing) end
end

---The route is the places of kind "patrol" whose `route` prop equals `agent.vars.route`, sorted by their `order` prop.
---It is a loop, which the guard joins at the nearest point. A point that it cannot reach is skipped.
---@param agent wits.Agent
---@return wits.Belief?
local function next_point(agent)
  local last = agent.vars.last_point
  local first, following
  for _, point in ipairs(agent:places("patrol", { limit = 256 })) do
    local order = point.props.order
    if order and point.props.route == agent.vars.route and agent:can_reach(point) then
      if not last then return point end
      if not first or order < first.props.order then first = point end
      if order > last and (not following or order < following.props.order) then following = point end
    end
  end
  return following or first
end

wits.facts { guarded = wits.outcome }

wits.action "walk_round" {
  choose = next_point,
  effects = { guarded = true },
  run = {
    function(agent, point) agent:move_to(point, { pace = "walk" }) end,
    function(agent) face(agent, agent.facing:turned(agent.tuning.guard_glance_angle)) end,
    function(agent) face(agent, agent.facing:turned(-2 * agent.tuning.guard_glance_angle)) end,
    look_behind,
  },
  stop = function(agent, reason, point)
    if reason == "done" or reason == "failed" then agent.vars.last_point = point.props.order end
  end,
}

-- The post is the guard's first position and facing, unless the game has set these vars.
wits.action "stand_post" {
  effects = { guarded = true },
  run = {
    function(agent)
      agent.vars.post = agent.vars.post or agent.position
      agent.vars.post_facing = agent.vars.post_facing or agent.facing
      if agent:distance(agent.vars.post) > agent.tuning.sentry_post_radius and agent:can_reach(agent.vars.post) then
        agent:move_to(agent.vars.post, { pace = "walk" })
      end
    end,
    function(agent)
      face(agent, agent.vars.post_facing)
      agent:wait(agent.tuning.sentry_look_interval)
      if agent.has_evidence then return end
      agent:say("on_duty", { wary = false })
      return "again"
    end,
    look_behind,
  },
}

wits.goal "keep_guard" { wants = { guarded = true }, priority = "guard_duty_priority" }
