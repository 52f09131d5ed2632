-- The line of fire: where to aim, whether a burst would hit the level or an ally, and where to step if it would.
local wits = require "wits"

wits.tuning {
  weapon_spread = 5, -- degrees; by which a round of an aimed burst may miss to each side
  wild_fire_factor = 2, -- factor; on that spread, for suppressing and for firing blind
  ally_clearance = 0.8, -- metres; from any round to the middle of an ally
  tight_ally_clearance = 0.5, -- metres; the same, for an agent that has nowhere to step
  overshoot_distance = 20, -- metres; beyond the target, within which an ally stops the agent from firing
  burst_duration = 0.6, -- seconds; from the start of an attack until its last round has left
  aim_lead_time = 0.45, -- seconds; of a target's movement by which the aim is ahead of it; 0 aims at where it was seen
  sidestep_radius = 3, -- metres; how far the agent steps to get a clear shot
  standing_target_height = 1.4,
}

wits.shot "aimed" {
  height = "standing_target_height",
  spread = "weapon_spread",
  clearance = "ally_clearance",
  overshoot = "overshoot_distance",
  seconds = "burst_duration",
  lead = "aim_lead_time",
}

local WILD = { suppress = true, blind_fire = true }

local line_of_fire = {}

---@param agent wits.Agent
---@param animation string?
---@return number? degrees nil for an aimed burst
local function wild_spread(agent, animation)
  return WILD[animation] and math.min(agent.tuning.weapon_spread * agent.tuning.wild_fire_factor, 60) or nil
end

---agent:has_clear_shot, with the shot "aimed".
---@param agent wits.Agent
---@param enemy wits.Belief
---@param animation string? default "fire"
---@param from wits.Vector? default: where the agent stands
---@return boolean clear
---@return string? why
---@return wits.Belief? ally who is in the way
function line_of_fire.is_clear(agent, enemy, animation, from)
  if not (from or WILD[animation]) then return agent:has_clear_shot(enemy, "aimed") end
  return agent:has_clear_shot(enemy, "aimed", { from = from, spread = wild_spread(agent, animation) })
end

---Whether an aimed burst would be clear of the level, and pass every ally by `tight_ally_clearance`.
---@param agent wits.Agent
---@param enemy wits.Belief
---@return boolean clear
---@return string? why
---@return wits.Belief? ally who is in the way
function line_of_fire.is_just_clear(agent, enemy)
  return agent:has_clear_shot(enemy, "aimed", { clearance = agent.tuning.tight_ally_clearance })
end

---Fires a burst if the line of fire is clear, at where the enemy will be if it keeps going. Notes the time in
---agent.vars.attacked_at. Give the action `update = line_of_fire.WATCH_BURST`.
---@param agent wits.Agent
---@param animation string
---@param enemy wits.Belief? default: the target
---@param is_tight boolean? whether the rounds of an aimed burst may pass allies by only `tight_ally_clearance`
---@return boolean fired
function line_of_fire.fire(agent, animation, enemy, is_tight)
  enemy = enemy or agent.target
  if not enemy then return false end
  if not (is_tight and line_of_fire.is_just_clear(agent, enemy) or line_of_fire.is_clear(agent, enemy, animation)) then
    return false
  end
  local vars = agent.vars
  local aim = enemy.visible and enemy.position + enemy.velocity * agent.tuning.aim_lead_time or enemy.position
  vars.burst, vars.burst_aim, vars.attacked_at = animation, aim, agent.time
  vars.burst_is_wild, vars.burst_clearance = WILD[animation], is_tight and agent.tuning.tight_ally_clearance or nil
  agent:animate(animation, { aim = aim })
  return true
end

---Whether an ally will be in the way of a burst, within `seconds`.
---@param agent wits.Agent
---@param aim wits.Reference
---@param animation string
---@param seconds number
---@param velocity wits.Vector? the agent's own
---@param clearance number? metres; default: that of the shot "aimed"
---@return string? why
local function find_danger(agent, aim, animation, seconds, velocity, clearance)
  local spread = wild_spread(agent, animation)
  local options = { allies_only = true, seconds = seconds, spread = spread, clearance = clearance }
  local clear, why = agent:has_clear_shot(aim, "aimed", options)
  if not clear or not velocity then return why end
  local stride = velocity * (seconds / 3)
  options.from = agent.position
  for _ = 1, 3 do
    options.from = options.from + stride
    clear, why = agent:has_clear_shot(aim, "aimed", options)
    if not clear then return why end
  end
end

---@param agent wits.Agent
---@return number seconds until the last round of its burst has left; 0 or less if it is not firing
local function burst_time_left(agent)
  local began = agent.vars.attacked_at
  return began and began + agent.tuning.burst_duration - agent.time or 0
end

---@param agent wits.Agent
---@param seconds number that the burst has left
---@param velocity wits.Vector?
---@return string? why
local function must_cease(agent, seconds, velocity)
  if seconds <= 0 then return nil end
  local vars = agent.vars
  local animation = vars.burst
  return animation and find_danger(agent, vars.burst_aim, animation, seconds, velocity, vars.burst_clearance)
end

---The `update` of an action that fires. If an ally gets in the way the action ends, which cancels the burst. It
---does not fail, as that would blacklist the attack.
---@param agent wits.Agent
---@return "done"?
function line_of_fire.cease_fire(agent)
  if not must_cease(agent, burst_time_left(agent)) then return end
  agent.vars.attacked_at = nil
  return "done"
end

---A `when` for cease_fire, which has nothing to do unless these tests pass.
---@type wits.When
line_of_fire.MAY_HAVE_TO_CEASE = {
  { "since.attacked_at", max = "burst_duration" },
  { any = { "vars.burst_is_wild", { "clear_shot.aimed", to = "vars.burst_aim", allies_only = true, is = false } } },
}

---The same `update` as cease_fire, for a fraction of the cost.
---@type wits.Tested
line_of_fire.WATCH_BURST = { when = line_of_fire.MAY_HAVE_TO_CEASE, line_of_fire.cease_fire }

---For the `update` of an action that fires as it runs; call it on every think. It cancels a burst that an ally is about
---to be in the way of. Otherwise it says whether a new one would stay clear of allies as the agent runs on.
---@param agent wits.Agent
---@param enemy wits.Belief? nil if no burst is due
---@return boolean
function line_of_fire.watch_on_the_run(agent, enemy)
  local vars, here, now, time_left = agent.vars, agent.position, agent.time, burst_time_left(agent)
  local before = (enemy or time_left > 0) and vars.ran_from
  local seconds = before and now - vars.ran_at or 0
  vars.ran_from, vars.ran_at = here, now
  if seconds <= 0 or seconds > 1 then return false end
  local velocity = (here - before) * (1 / seconds)
  if must_cease(agent, time_left, velocity) then
    agent:stop_animation()
    vars.attacked_at = nil
    return false
  end
  return enemy ~= nil and not find_danger(agent, enemy, "fire", agent.tuning.burst_duration, velocity)
end

-- The extra clearance keeps the shot clear when the agent stops short, or the target moves a little.
wits.query "firing_position" {
  from = { grid = "sidestep_radius" },
  require = {
    { "distance", min = 0.5 },
    { "nearest.ally", min = 1.2 },
    { "clear_shot", shot = "aimed", clearance = { "ally_clearance", plus = 0.3 } },
    { "claimed", spacing = 1.2, is = false },
    "reachable",
  },
  score = {
    { input = "distance", from = { "sidestep_radius", plus = 3 }, to = 0 },
    { name = "own_line", input = "blocks_ally", shot = "aimed", from = 1, to = 0, floor = 0.2 },
  },
}

---@param agent wits.Agent
---@return wits.Belief?
local function ally_in_front(agent)
  local enemy = agent.target
  if not enemy then return nil end
  local ally = select(3, agent:has_clear_shot(enemy, "aimed"))
  return ally and agent:distance(ally) < agent:distance(enemy) and ally or nil
end

wits.query "firing_position_abreast" {
  extends = "firing_position",
  from = { grid = 2, around = ally_in_front },
  require = { { "blocks_ally", is = false, shot = "aimed", overshoot = 0 } },
  score = { { input = "target_distance", from = 0, to = 100, floor = 0.01 } },
}

---Somewhere with a clear shot at the target: a step to the side, or else beside the ally who is in the way.
---@param agent wits.Agent
---@return wits.Vector?, string?
function line_of_fire.find_position(agent)
  local points, why = agent:query("firing_position")
  return points[1] or agent:query("firing_position_abreast")[1], why
end

return line_of_fire
