-- Returning fire. Running for cover, dodging, resting and following orders each take only a moment, but one after
-- another they can keep an agent from ever shooting. So it fires as it runs, and breaks off the rest to attack.
local wits = require "wits"
local line_of_fire = require "wits.common.line_of_fire"
local target = require "wits.common.target"
require "wits.common.weapons"

wits.tuning {
  running_fire_interval = 1.4, -- seconds; between the bursts of an agent that is running; keep it longer than `fire`
  return_fire_priority = 0.94, -- priority; of the goal `return_fire`; 0 lets the agent finish whatever it is doing
  return_fire_time = 1.8, -- seconds; from the start of its last attack, until an agent with a shot breaks off to fire
  return_fire_memory = 5, -- seconds; since it perceived the target, for which it turns or stands up to look for it
  shooting_range = 18,
}

local STANDING = { eye = 1.4, height = 1.4 } -- metres
local ATTACKING = { kill_enemy = true, lay_fire = true, flush = true } -- goals
local SPOTTING_SECONDS = 0.2
local FIRST_CHANCE_SECONDS = 1
local BURST_SECONDS = 1 -- about how long one takes

-- The actions that the goal sees through even while the target is out of sight.
local WITHOUT_SHOT = { look_for_shot = true, reload = true, fire_from_cover = true, blind_fire = true }

local return_fire = {}

---@param agent wits.Agent
---@return number
local function seconds_since_attack(agent)
  return agent.time - (agent.vars.attacked_at or -math.huge)
end

---For the `update` of an action that is running somewhere: fires a burst now and then, without stopping.
---@param agent wits.Agent
function return_fire.on_the_run(agent)
  local facts = agent.facts
  local is_ready = seconds_since_attack(agent) >= agent.tuning.running_fire_interval and facts.armed and facts.loaded
    and facts.has_shot
  if line_of_fire.watch_on_the_run(agent, is_ready and agent.target or nil)
    and agent:borrow_token("attack", BURST_SECONDS) then
    line_of_fire.fire(agent, "fire")
  end
end

---The `face` of such a move. An armed agent keeps a target that is within range in view.
---@param agent wits.Agent
---@return wits.Vector?
function return_fire.facing(agent)
  local enemy = agent.target
  return enemy and agent.facts.armed and agent:distance(enemy) <= agent.tuning.shooting_range and enemy.position or nil
end

---Whether the agent might have a shot if it turned or stood up. It looks only once for each piece of news.
---@param agent wits.Agent
---@return boolean
local function is_worth_a_look(agent)
  local enemy = agent.target
  if not enemy or enemy.visible then return false end
  local age, tuning = enemy.age, agent.tuning
  return age < tuning.return_fire_memory and age < agent.time - (agent.vars.looked_for_shot_at or -math.huge)
    and agent:distance(enemy) <= tuning.shooting_range and agent:can_shoot(enemy, STANDING)
end

---A handler of `saw_enemy`. The agent's other goals get the first chance to deal with a new enemy.
---@param agent wits.Agent
---@param values table
function return_fire.note_sighting(agent, values)
  if not values.again then agent.vars.engaged_at = agent.time end
end

wits.action "look_for_shot" {
  cost = 0.5,
  effects = { has_shot = true },
  check = function(agent) return is_worth_a_look(agent), "turning or standing up would not help" end,
  run = {
    function(agent) agent:animate("stand", { aim = target.aim(agent) }) end,
    function(agent) agent:wait(SPOTTING_SECONDS) end,
  },
  update = function(agent) return agent.facts.has_shot and "done" or nil end,
  stop = function(agent, reason)
    if reason == "done" then agent.vars.looked_for_shot_at = agent.time end
  end,
}

---@param agent wits.Agent
---@return boolean
local function is_overdue(agent)
  local goal = agent.goal
  if ATTACKING[goal] then return false end
  local since_attack = seconds_since_attack(agent)
  if goal == "return_fire" then
    return since_attack < BURST_SECONDS or WITHOUT_SHOT[agent.action] or agent.facts.has_shot
  end
  if since_attack < agent.tuning.return_fire_time then return false end
  if agent.time - (agent.vars.engaged_at or -math.huge) < FIRST_CHANCE_SECONDS then return false end
  local facts = agent.facts
  return (facts.has_shot or is_worth_a_look(agent)) and facts.can_fire
end

-- It wants what `kill_enemy` wants, so the costs of the attacks decide which is used.
wits.goal "return_fire" {
  wants = { target_hit = true },
  priority = {
    weight = "return_fire_priority",
    { input = "target_confidence", to = 0.01, curve = "step" },
    { name = "an attack is overdue", input = is_overdue },
  },
  interrupt = 1,
  cooldown = 0.5, -- so that other goals get a turn after an attack that does not use target.attack
}

return return_fire
