-- Fighting in the open: approaching the target, and attacking with the cheapest action available.
local wits = require "wits"
local line_of_fire = require "wits.common.line_of_fire"
local moving = require "wits.common.moving"
local target = require "wits.common.target"
require "wits.common.weapons"

wits.tuning {
  shooting_range = 18,
  sidestep_interval = 0.4, -- seconds; before an agent that has found nowhere to step for a shot looks again
  pursuit_repath_distance = 1, -- metres; that the target moves before a pursuer asks for a new path
  pursuit_look_ahead = 2, -- metres; ahead, at which a pursuer checks for a hazard before it sets off
  pursuit_stop_distance = 1, -- metres; from the target's last known position, at which a pursuit ends
  kill_enemy_priority = 0.5, -- priority; of the goal `kill_enemy`, within the intent `fight`
}

local fighting = {}

---The agent waits for its own team's grenade to explode, and does not run into a hazard that is right ahead.
---@param agent wits.Agent
local function wait_until_safe(agent)
  local ahead = agent.position + (agent.target.position - agent.position):unit() * agent.tuning.pursuit_look_ahead
  local seconds = agent:marked("blast", agent.target) or agent:marked("danger", ahead)
  agent.vars.course, agent.vars.course_from = nil, agent.position
  if not seconds then return end
  agent:animate("look", { aim = agent.target.position })
  agent:wait(seconds)
end

---@param agent wits.Agent
local function head_for_target(agent)
  agent.vars.course = target.aim(agent)
  agent:move_to(agent.vars.course, { pace = "run", within = agent.tuning.pursuit_stop_distance })
end

---Makes an action that runs to the target's last known position, until `fact` is true.
---@param fact string
---@param cost number
---@param requires wits.Conditions?
---@return wits.ActionDef
function fighting.pursuit(fact, cost, requires)
  return {
    cost = cost,
    requires = requires,
    effects = { [fact] = true, at = wits.none, in_cover = false },
    check = function(agent)
      if not agent.target then return false, "there is no target" end
      return agent:can_reach(agent.target)
    end,
    retry_after = 1,
    run = {
      wait_until_safe,
      function(agent)
        agent:say("closing_in")
        head_for_target(agent)
      end,
      function(agent) agent:animate("look", { aim = agent.vars.course }) end,
      -- The target is not here. Dismissing it ends the fight until it is perceived again, and starts the search.
      function(agent)
        if agent.target and not agent.target.visible then agent:dismiss(agent.target) end
      end,
    },
    update = function(agent)
      local enemy = agent.target
      if not enemy or agent.facts[fact] then return "done" end
      local course = agent.vars.course
      if course and enemy.position:distance(course) > agent.tuning.pursuit_repath_distance then
        head_for_target(agent)
      end
    end,
    stop = moving.note_blockage,
  }
end

wits.action "chase" (fighting.pursuit("has_shot", 3, { loaded = true }))
wits.action "charge" (fighting.pursuit("beside_target", 20)) -- expensive, so that fetching a weapon is preferred

wits.action "shoot" {
  token = "attack",
  cost = 1.5,
  requires = { armed = true, loaded = true, has_shot = true },
  effects = { target_hit = true },
  run = function(agent) line_of_fire.fire(agent, "fire") end,
  update = line_of_fire.WATCH_BURST,
  stop = target.note_stop,
}

-- The target is in sight and in range, with something in the way.
local IS_BLOCKED = {
  "facts.target_in_shooting_range",
  { "facts.has_shot", is = false },
  why = "the line of fire is not what stops the agent",
}

---@param agent wits.Agent
---@return wits.Belief?, string?
local function enemy_in_the_clear(agent)
  for _, enemy in ipairs(agent:memories("contact", { visible = true, within = agent.tuning.shooting_range })) do
    if line_of_fire.is_clear(agent, enemy) then return enemy end
  end
  return nil, "there is no clear shot at any enemy"
end

wits.action "shoot_another" {
  token = "attack",
  cost = 1.6,
  requires = { armed = true, loaded = true },
  effects = { target_hit = true },
  choose = { when = IS_BLOCKED, enemy_in_the_clear },
  run = function(agent, enemy) line_of_fire.fire(agent, "fire", enemy) end,
  update = line_of_fire.WATCH_BURST,
  stop = target.note_stop,
}

wits.action "step_for_shot" {
  cost = 1,
  requires = { loaded = true },
  effects = { has_shot = true, at = wits.none },
  choose = { when = IS_BLOCKED, line_of_fire.find_position },
  lazy = true,
  claim = true,
  run = function(agent, point) agent:move_to(point, { pace = "run", face = target.aim(agent) }) end,
  update = target.UNTIL_HAS_SHOT,
}

-- It costs more than a step and a shot, and less than a wait and a shot.
wits.action "shoot_past_ally" {
  token = "attack",
  cost = 3.4,
  requires = { armed = true, loaded = true },
  effects = { target_hit = true },
  check = { when = IS_BLOCKED, function(agent) return line_of_fire.is_just_clear(agent, agent.target) end },
  run = function(agent) line_of_fire.fire(agent, "fire", nil, true) end,
  update = line_of_fire.WATCH_BURST,
  stop = target.note_stop,
}

-- Where there is no room to step aside, chasing would only take the agent into its ally's line of fire.
wits.action "wait_for_shot" {
  cost = 2,
  requires = { loaded = true },
  effects = { has_shot = true },
  check = {
    when = {
      "facts.target_in_shooting_range",
      { "clear_shot.aimed", is = false },
      { "clear_shot.aimed", level_only = true },
      why = "no ally is in the way",
    },
  },
  run = function(agent)
    local seconds = agent.tuning.sidestep_interval
    agent:animate("look", { aim = target.aim(agent), seconds = seconds })
    agent:wait(seconds)
  end,
  update = target.UNTIL_HAS_SHOT,
}

wits.action "melee" {
  token = "attack",
  cost = 1,
  requires = { beside_target = true },
  effects = { target_hit = true },
  run = function(agent) target.attack(agent, "melee", { aim = agent.target.position, target = agent.target }) end,
  stop = target.note_stop,
}

wits.action_set "fighting" {
  "chase", "charge", "shoot", "shoot_another", "step_for_shot", "shoot_past_ally", "wait_for_shot", "melee",
}

wits.goal "kill_enemy" {
  wants = { target_hit = true },
  priority = { weight = "kill_enemy_priority", { input = "target_confidence", to = 0.01, curve = "step" } },
}

return fighting
