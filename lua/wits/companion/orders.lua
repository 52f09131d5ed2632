-- Orders: "go_there", "hold", "break_door" and "follow". The game gives one as an `order` memory, and the agent answers
-- with a bark and an event. The current order is kept in `vars.order`, so it survives a fight and a hot reload.
local wits = require "wits"
local following = require "wits.companion.following"
local team = require "wits.companion.team"

wits.tuning {
  companion_leash = 25, -- metres; from the player, beyond which a companion drops any order and comes back
  companion_post_radius = 1, -- metres; from its post, beyond which it goes back
  order_arrival_distance = 2, -- metres; from the destination, that count as arriving when it can get no nearer
  order_tries = 2, -- count; before it gives up; the first failure may only be a crowd in the way
  order_retry_time = 0.5, -- seconds; between tries
  companion_obey_priority = team.PRIORITY.obey, -- priority; of the goal `obey`
  companion_hold_priority = team.PRIORITY.hold, -- priority; of the goal `hold`
}

local orders = {}

---@param agent wits.Agent
---@param kind string?
---@param reason string
local function refuse(agent, kind, reason)
  agent:say("cannot", nil, { reason = reason })
  agent:emit("order_refused", { order = kind, reason = reason })
end

---Ends the current order: as a failure, if there is a reason.
---@param agent wits.Agent
---@param reason string?
local function conclude(agent, reason)
  local kind = agent.vars.order.kind
  agent.vars.order = nil
  if reason then refuse(agent, kind, reason) else agent:emit("order_done", { order = kind }) end
end

---@param agent wits.Agent
---@param reason string
local function count_failure(agent, reason)
  local order = agent.vars.order
  order.failures = (order.failures or 0) + 1
  if order.failures >= agent.tuning.order_tries then conclude(agent, reason) end
end

---@param agent wits.Agent
---@param order wits.Belief
---@return string? reason
local function objection_to(agent, order)
  local leader = team.leader(agent)
  if order.kind == "follow" then return nil end
  if order.kind ~= "go_there" and order.kind ~= "hold" and order.kind ~= "break_door" then return "unknown_order" end
  if agent.props.downed then return "down" end
  if order.kind == "hold" then return nil end
  if leader and leader.position:distance(order.position) > agent.tuning.companion_leash then return "too_far" end
  if order.kind == "go_there" then return nil end
  if not order.about or order.about.kind ~= "door" then return "no_door" end
  return order.about.props.open and "already_open" or nil
end

---The handler of the notice `ordered`. Refusing an order leaves the current one in place.
---@param agent wits.Agent
---@param order wits.Belief?
function orders.take(agent, _, order)
  if not order or not order.exists then return end
  local objection = objection_to(agent, order)
  if objection then
    refuse(agent, order.kind, objection)
  else
    local post = order.kind == "hold" and agent.position or order.position
    local door = order.kind == "break_door" and order.about or nil
    agent.vars.order = order.kind ~= "follow" and { kind = order.kind, post = post, door = door } or nil
    agent:say("will_do", nil, { order = order.kind })
    agent:emit("order_taken", { order = order.kind })
  end
  agent:forget(order) -- so that repeating the order raises the notice again
end

wits.sensor "orders" {
  run = function(agent)
    local order, leader = agent.vars.order, team.leader(agent)
    if order and leader and agent:distance(leader) > agent.tuning.companion_leash then
      conclude(agent, "left_behind")
    elseif order and order.door and not order.door.exists then
      conclude(agent, "no_door")
    end
  end,
}

---@param agent wits.Agent
---@param kind string
---@return boolean
local function is_ordered_to(agent, kind)
  return agent.vars.order ~= nil and agent.vars.order.kind == kind
end

wits.facts { obeyed = wits.outcome, at_post = wits.outcome }

wits.action "go_there" {
  check = function(agent) return is_ordered_to(agent, "go_there"), "the agent has no such order" end,
  effects = { obeyed = true },
  retry_after = "order_retry_time",
  run = {
    function(agent) agent:move_to(agent.subject, { pace = "run" }) end,
    function(agent)
      local is_short = agent:distance(agent.subject) > agent.tuning.order_arrival_distance
      return is_short and "failed" or nil, "it can get no nearer"
    end,
  },
  stop = function(agent, reason)
    if not is_ordered_to(agent, "go_there") or agent.vars.order.post ~= agent.subject then return end
    if reason == "failed" then count_failure(agent, "no_route") end
    if reason ~= "done" then return end
    conclude(agent)
    agent.vars.order = { kind = "hold", post = agent.position } -- or it would come straight back
  end,
}

wits.action "break_door" {
  check = function(agent) return is_ordered_to(agent, "break_door"), "the agent has no such order" end,
  effects = { obeyed = true },
  retry_after = "order_retry_time",
  run = {
    function(agent) agent:move_to(agent.subject, { pace = "run" }) end,
    function(agent)
      if not agent.subject.props.open then agent:use(agent.subject, { animation = "kick_door" }) end
    end,
  },
  stop = function(agent, reason)
    if not is_ordered_to(agent, "break_door") or agent.vars.order.door ~= agent.subject then return end
    if reason == "done" then conclude(agent) end
    local got_there = agent:distance(agent.subject) <= agent.tuning.order_arrival_distance
    if reason == "failed" then count_failure(agent, got_there and "too_strong" or "no_route") end
  end,
}

wits.action "return_to_post" {
  effects = { at_post = true },
  run = function(agent) agent:move_to(agent.subject, { pace = "run" }) end,
}

wits.goal "obey" {
  subject = function(agent)
    if is_ordered_to(agent, "break_door") then return agent.vars.order.door end
    return is_ordered_to(agent, "go_there") and agent.vars.order.post
  end,
  wants = { obeyed = true },
  priority = function(agent) return team.on_foot(agent, agent.tuning.companion_obey_priority) end,
}

-- The agent leaves its post to help or to step aside, and returns afterwards.
wits.goal "hold" {
  subject = function(agent) return is_ordered_to(agent, "hold") and agent.vars.order.post end,
  wants = { at_post = true },
  priority = function(agent, post)
    local is_away = agent.goal == "hold" or agent:distance(post) > agent.tuning.companion_post_radius
    return is_away and not following.is_in_the_way(agent, post)
      and team.on_foot(agent, agent.tuning.companion_hold_priority)
  end,
}

wits.action_set "obeying" { "go_there", "break_door", "return_to_post" }
wits.goal_set "obeying" { "obey", "hold" }

return orders
