-- Throwing grenades: at a target that is hiding, and never near an ally.
local wits = require "wits"
local shelter = require "wits.common.shelter"
local target = require "wits.common.target"

wits.tuning {
  grenade_min_range = 7, -- metres; the shortest throw
  grenade_max_range = 18, -- metres; the longest throw
  grenade_blast_radius = 5.5, -- metres; round the target, within which an ally rules out a throw
  grenade_blast_time = 4, -- seconds; from the throw until it is safe to go in
  grenade_cooldown = 12, -- seconds; between one team's grenades at the same spot
  grenade_delay = 4, -- seconds; that the target stays hidden before a grenade becomes cheap
  grenade_hidden_cost = 0.6, -- cost; of `throw_grenade` from then on
  grenade_cost = 7, -- cost; of `throw_grenade` until then
}

local MOST_GRENADES = 5

local grenades = {}

---@param agent wits.Agent
---@return boolean, string?
function grenades.can_throw(agent)
  local enemy = agent.target
  if not enemy or not target.is_located(agent) then return target.is_located(agent) end
  local distance, tuning = agent:distance(enemy), agent.tuning
  if distance < tuning.grenade_min_range or distance > tuning.grenade_max_range then
    return false, "the range is wrong"
  end
  if agent:marked("grenaded", enemy) then return false, "a grenade has just gone there" end
  local spot, radius = enemy.position, tuning.grenade_blast_radius
  for _, ally in ipairs(agent:memories("ally")) do
    if ally.position:distance(spot) < radius then return false, "a friend is too close" end
  end
  return shelter.has_line(agent), "a wall is in the way"
end

wits.facts { grenades = wits.external(wits.int(0, MOST_GRENADES)), target_flushed = wits.outcome }

wits.token "grenade" { count = 1, cooldown = 3 } -- one member of a squad at a time

wits.action "throw_grenade" {
  cost = function(agent)
    local enemy, tuning = agent.target, agent.tuning
    return enemy and enemy.age > tuning.grenade_delay and tuning.grenade_hidden_cost or tuning.grenade_cost
  end,
  requires = { grenades = wits.at_least(1) },
  effects = { target_hit = true, target_flushed = true, grenades = wits.add(-1) },
  check = grenades.can_throw,
  token = "grenade",
  interruptible = false,
  run = {
    function(agent)
      local tuning = agent.tuning
      -- The marks inform the team, so that nobody throws a second grenade, is startled by this one, or runs into it.
      agent:mark("grenaded", agent.target, { radius = tuning.grenade_blast_radius, lasts = tuning.grenade_cooldown })
      agent:mark("blast", agent.target, { radius = tuning.grenade_blast_radius, lasts = tuning.grenade_blast_time })
      agent.vars.throw_at = agent.target.position
      agent:say("grenade_out")
      shelter.lean_out(agent)
    end,
    function(agent) target.attack(agent, "throw_grenade", { aim = agent.vars.throw_at }) end,
    shelter.duck,
  },
}

return grenades
