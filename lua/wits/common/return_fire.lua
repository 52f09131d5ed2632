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
local SPOTTING_SECONDS = 0.2
local FIRST_CHANCE_SECONDS = 1
local BURST_SECONDS = 1 -- about how long one takes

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
  local enemy = agent.target --[[@as wits.Belief]]
  return enemy.age < agent.time - (agent.vars.looked_for_shot_at or -math.huge) and agent:can_shoot(enemy, STANDING)
end

wits.facts {
  unlimited_ammo = wits.external(false),
  can_fire = { when = { "facts.armed", { any = { "facts.loaded", "facts.clips", "facts.unlimited_ammo" } } } },
  worth_looking_for_shot = {
    when = {
      { "target_visible", is = false },
      { "target_age", max = "return_fire_memory" },
      { "target_distance", max = "shooting_range" },
    },
    is_worth_a_look,
  },
}

---A handler of `saw_enemy`. The agent's other goals get the first chance to deal with a new enemy.
---@param agent wits.Agent
---@param values table
function return_fire.note_sighting(agent, values)
  if not values.again then agent.vars.engaged_at = agent.time end
end

wits.action "look_for_shot" {
  cost = 0.5,
  effects = { has_shot = true },
  check = { when = { "facts.worth_looking_for_shot", why = "turning or standing up would not help" } },
  run = {
    function(agent) agent:animate("stand", { aim = target.aim(agent) }) end,
    function(agent) agent:wait(SPOTTING_SECONDS) end,
  },
  update = target.UNTIL_HAS_SHOT,
  stop = function(agent, reason)
    if reason == "done" then agent.vars.looked_for_shot_at = agent.time end
  end,
}

-- The agent could fire, has not for a while, and is busy with something other than attacking.
local OVERDUE = {
  { "goal.lay_fire", is = false },
  { "goal.kill_enemy", is = false },
  { "goal.flush", is = false },
  { "goal.return_fire", is = false },
  { "since.attacked_at", min = "return_fire_time" },
  { "since.engaged_at", min = FIRST_CHANCE_SECONDS },
  "facts.can_fire",
  { any = { "facts.has_shot", "facts.worth_looking_for_shot" } },
}

-- The goal sees a burst through, and these actions, even while the target is out of sight.
local UNDER_WAY = {
  "goal.return_fire",
  {
    any = {
      { "since.attacked_at", max = BURST_SECONDS },
      "action.look_for_shot", "action.reload", "action.fire_from_cover", "action.blind_fire",
      "facts.has_shot",
    },
  },
}

-- It wants what `kill_enemy` wants, so the costs of the attacks decide which is used.
wits.goal "return_fire" {
  wants = { target_hit = true },
  priority = {
    weight = "return_fire_priority",
    { input = "target_confidence", to = 0.01, curve = "step" },
    { name = "an attack is overdue", input = { when = { any = { OVERDUE, UNDER_WAY } } } },
  },
  interrupt = 1,
  cooldown = 0.5, -- so that other goals get a turn after an attack that does not use target.attack
}

return return_fire
