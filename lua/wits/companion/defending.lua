-- Defending: the agent shoots the enemy that is nearest to any teammate, from where it stands. It never chases.
local wits = require "wits"
local line_of_fire = require "wits.common.line_of_fire"
local team = require "wits.companion.team"
require "wits.companion.orders"

wits.tuning {
  companion_defend_radius = 10, -- metres; round each teammate; a companion ignores unarmed enemies beyond it
  companion_return_fire_range = 20, -- metres; within which a companion shoots at an enemy whose prop `armed` is true
  companion_running_fire_interval = 1.4, -- seconds; between its bursts while it follows; keep it longer than `fire`
  shove_range = 1.6, -- metres; within which it shoves an enemy, and defends itself first
  companion_defend_priority = team.PRIORITY.defend, -- priority; of the goal `defend`
  companion_self_defence_priority = team.PRIORITY.self_defence, -- priority; of that goal within `shove_range`
  companion_reload_priority = team.PRIORITY.reload, -- priority; of the goal `stay_loaded`
}

local SETTLE = 0.1 -- seconds for the game to update the weapon's props

local defending = {}

---@param agent wits.Agent
---@param enemy wits.Belief
---@return number?
local function threat_of(agent, enemy)
  if not enemy.visible then return nil end
  local metres, tuning = agent:distance(enemy), agent.tuning
  if metres <= tuning.shove_range then return 2 end
  for _, mate in ipairs(agent:memories("teammate")) do
    metres = math.min(metres, mate.position:distance(enemy.position))
  end
  return metres <= (enemy.props.armed and tuning.companion_return_fire_range or tuning.companion_defend_radius)
    and 1 / (1 + metres) or nil
end

-- A companion sees in every direction, since a player with a mouse can turn at once.
wits.senses "companion" {
  capacity = 48,
  sight = { zones = { { range = 25, angle = 360, seconds = { 0.1, 0.8 } } }, glance = 0.2 },
  target = { score = threat_of },
  awareness = { levels = { { name = "calm" }, { name = "combat", enter = 0.9 } }, after_evidence = false },
  reports = false,
  sensors = { "teammates", "orders" },
}

---@param agent wits.Agent
---@return boolean
local function is_in_reach(agent)
  return agent.target ~= nil and agent:distance(agent.target) <= agent.tuning.shove_range
end

---The target if the agent has a clear shot at it, or else the greatest threat at which it has one.
---@param agent wits.Agent
---@return wits.Belief?, string?
local function best_mark(agent)
  if not agent.target then return nil, "nobody threatens the team" end
  local clear, why = line_of_fire.is_clear(agent, agent.target)
  if clear then return agent.target end
  local best, highest = nil, 0
  for _, enemy in ipairs(agent:memories("contact", { visible = true })) do
    local threat = threat_of(agent, enemy) or 0
    if threat > highest and line_of_fire.is_clear(agent, enemy) then best, highest = enemy, threat end
  end
  return best, why
end

---@param agent wits.Agent
local function fire(agent)
  local mark = best_mark(agent)
  if mark then line_of_fire.fire(agent, "fire", mark) end
end

---For the `update` of an action that is running somewhere: fires a burst now and then, without stopping.
---@param agent wits.Agent
function defending.on_the_run(agent)
  local is_due = agent.time - (agent.vars.attacked_at or -math.huge) >= agent.tuning.companion_running_fire_interval
  local mark = is_due and agent.props.loaded and best_mark(agent) or nil
  if line_of_fire.watch_on_the_run(agent, mark) then line_of_fire.fire(agent, "fire", mark) end
end

wits.facts {
  has_rounds = function(agent) return agent.props.loaded end,
  threat_hit = wits.outcome,
  unlimited_ammo = wits.external(false),
}

wits.action "give_covering_fire" {
  requires = { has_rounds = true },
  check = best_mark,
  effects = { threat_hit = true },
  retry_after = 0.2,
  run = fire,
  update = line_of_fire.WATCH_BURST,
}

wits.action "find_line_of_fire" {
  cost = 2.5,
  requires = { has_rounds = true },
  choose = function(agent)
    if not agent.target or best_mark(agent) then return nil, "the line of fire is not what stops the agent" end
    return line_of_fire.find_position(agent)
  end,
  claim = true,
  effects = { threat_hit = true },
  run = function(agent, point)
    agent:move_to(point, { pace = "run", face = agent.target and agent.target.position })
  end,
  update = function(agent) return (not agent.target or best_mark(agent)) and "done" or nil end,
}

wits.action "shove" {
  cost = 2,
  check = function(agent) return is_in_reach(agent), "nobody is within reach" end,
  effects = { threat_hit = true },
  run = function(agent) agent:animate("melee", { aim = agent.target.position, target = agent.target }) end,
}

wits.action "change_clip" {
  cost = 2,
  check = function(agent)
    return agent.props.armed and (agent.props.clips ~= 0 or agent.facts.unlimited_ammo), "the agent has nothing to load"
  end,
  effects = { has_rounds = true },
  run = {
    function(agent)
      agent:say("reloading")
      agent:animate("reload")
    end,
    function(agent) agent:wait(SETTLE) end,
  },
}

wits.goal "defend" {
  wants = { threat_hit = true },
  priority = function(agent)
    if not agent.target then return 0 end
    local tuning = agent.tuning
    return is_in_reach(agent) and tuning.companion_self_defence_priority or tuning.companion_defend_priority
  end,
}

wits.goal "stay_loaded" { wants = { has_rounds = true }, priority = "companion_reload_priority" }

wits.action_set "defending_team" { "give_covering_fire", "find_line_of_fire", "shove", "change_clip" }
wits.goal_set "defending_team" { "defend", "stay_loaded" }

return defending
