-- Facts about the target. A fact that is a function or a `when` is computed from the agent's beliefs.
-- An action's effect can predict such a fact, but cannot set it.
local wits = require "wits"
require "wits.common.line_of_fire"

local WIND_UP_SECONDS = 0.5 -- about how long an attack takes to land

local target = { LOST_AFTER = 7 }

wits.tuning {
  shooting_range = 18, -- metres; within which the agent shoots at a target in sight, away from cover
  long_shot_factor = 2, -- factor; by which that range grows when the agent cannot get any closer
  melee_range = 1.6, -- metres; within which it can strike the target
  target_lost_time = target.LOST_AFTER, -- seconds; without perceiving the target, until its position is stale
}

---@param agent wits.Agent
---@param metres number
---@return boolean
function target.is_seen_within(agent, metres)
  local enemy = agent.target
  return enemy ~= nil and enemy.visible and agent:distance(enemy) <= metres
end

---Whether the agent knows roughly where its target is.
---@param agent wits.Agent
---@return boolean, string
function target.is_located(agent)
  local enemy = agent.target
  return enemy ~= nil and enemy.age < agent.tuning.target_lost_time, "the agent has lost track of its target"
end

---The same as a test, for a `when`.
---@type wits.When
target.IS_LOCATED = { "target_age", max = "target_lost_time", why = "the agent has lost track of its target" }

---The `update` of an action that only serves to get a shot.
---@type wits.Tested
target.UNTIL_HAS_SHOT = { when = "facts.has_shot", function() return "done" end }

---Where to aim: the target's last known position, or straight ahead if there is no target any more.
---@param agent wits.Agent
---@return wits.Vector
function target.aim(agent)
  local enemy = agent.target
  return enemy and enemy.position or agent.position + agent.facing
end

---Plays the animation of an attack, and notes the time for return_fire.lua.
---@param agent wits.Agent
---@param animation string
---@param values table
function target.attack(agent, animation, values)
  agent.vars.attacked_at = agent.time
  agent:animate(animation, values)
end

---The `stop` of an action that attacks. An attack that was cut short before it could land does not count.
---@param agent wits.Agent
---@param reason wits.StopReason
function target.note_stop(agent, reason)
  local vars = agent.vars
  if reason == "done" or not vars.attacked_at then return end
  if agent.time - vars.attacked_at < WIND_UP_SECONDS then vars.attacked_at = nil end
end

---Whether the target is in sight, and either near enough to shoot at or out of reach.
---@param agent wits.Agent
---@return boolean
function target.is_in_range(agent)
  return agent.facts.target_in_shooting_range
end

---@param agent wits.Agent
---@return boolean
local function is_worth_a_long_shot(agent)
  local enemy, tuning = agent.target, agent.tuning
  return enemy ~= nil and agent:distance(enemy) <= tuning.shooting_range * tuning.long_shot_factor
    and not agent:can_reach(enemy)
end

wits.facts {
  worth_a_long_shot = is_worth_a_long_shot,
  target_in_shooting_range = {
    when = { "target_visible", { any = { { "target_distance", max = "shooting_range" }, "facts.worth_a_long_shot" } } },
  },
  has_shot = {
    when = {
      { "facts.target_in_shooting_range", why = "there is no target in sight and in range" },
      "clear_shot.aimed",
    },
  },
  beside_target = { when = { { "target_distance", max = "melee_range" }, "target_visible" } },
  target_hit = wits.outcome,
}

-- At most this many of a squad shoot or strike at once. Define it in your own scripts to go easier on the player.
wits.token "attack" { count = 4 }

return target
