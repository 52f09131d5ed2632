-- Reactions to being shot at, hit and killed. Each depends on what the agent was doing at the time.
local wits = require "wits"
local shelter = require "wits.common.shelter"
local target = require "wits.common.target"

wits.tuning {
  flinch_cooldown = 4, -- seconds; between flinches, so that steady fire does not stun-lock the agent
  flinch_window = 0.3, -- seconds; after a hit, beyond which the flinch is skipped
  dodge_cooldown = 6, -- seconds; between dodges
  dodge_priority = 0.9, -- priority; of the goal `dodge`, within the intent `fight`; 0 never dodges
  same_burst_time = 1, -- seconds; hits closer together than this count as one burst
  spoilt_cover_time = 6, -- seconds; two bursts within it spoil the cover for as long, and a death for twice
  spoilt_cover_radius = 1.5, -- metres; round a hit or a death, within which cover is spoilt
}

local OFF_GUARD = { calm = true, wary = true, suspicious = true }
local RUNNING = { go_to = true, chase = true, charge = true, take_cover = true, fall_back = true, run_clear = true }
local FRESH_SHOT = { kind = "shot", relation = "hostile", max_age = 0.4 }

local HITS = { unaware = "startle", running = "stumble", covered = "cower", standing = "flinch" }
local DEATHS = { unaware = "crumple", running = "tumble", covered = "slump", standing = "fall_backward" }

---@param agent wits.Agent
---@return "unaware"|"running"|"covered"|"standing"
local function posture(agent)
  if OFF_GUARD[agent.awareness] then return "unaware" end
  if RUNNING[agent.action] then return "running" end
  return shelter.occupied(agent) and "covered" or "standing"
end

wits.facts { reeling = wits.external(false), dodged = wits.outcome }

wits.action "flinch" {
  effects = { reeling = false },
  interruptible = false,
  run = function(agent)
    local vars = agent.vars
    if agent.time - vars.flinched_at <= agent.tuning.flinch_window then agent:animate(HITS[vars.hit_while]) end
  end,
}

wits.goal "take_hit" {
  wants = { reeling = false },
  priority = { weight = 0.5, { input = "facts.reeling" } },
  interrupt = 1,
}

wits.action "dodge" {
  effects = { dodged = true },
  interruptible = false,
  run = function(agent) agent:animate("dodge", { aim = target.aim(agent) }) end,
}

---@param agent wits.Agent
---@return boolean
local function is_shot_at_in_the_open(agent)
  local shot = agent:recall("noise", FRESH_SHOT)
  local shooter = shot and shot.source
  return shooter ~= nil and shooter.visible and posture(agent) == "standing"
end

wits.goal "dodge" {
  wants = { dodged = true },
  priority = {
    weight = "dodge_priority",
    {
      name = "it is shot at in the open",
      input = {
        when = {
          { "action.take_cover", is = false },
          { "action.chase", is = false },
          { "at.cover", is = false },
          { "memories.noise.shot", relation = FRESH_SHOT.relation, max_age = FRESH_SHOT.max_age },
        },
        is_shot_at_in_the_open,
      },
    },
  },
  cooldown = "dodge_cooldown",
}

wits.action_set "reactions" { "flinch", "dodge" }

-- Handlers, for a character's `on`.
local reactions = {}

---@param agent wits.Agent
function reactions.hurt(agent)
  local vars, tuning = agent.vars, agent.tuning
  if agent.time - (vars.flinched_at or -math.huge) >= tuning.flinch_cooldown then
    vars.flinched_at, vars.hit_while = agent.time, posture(agent)
    agent.facts.reeling = true
  end
  local since = agent.time - (vars.hurt_at or -math.huge)
  if since < tuning.same_burst_time then return end
  vars.hurt_at = agent.time
  if since < tuning.spoilt_cover_time then
    agent:mark("hurt", agent, { radius = tuning.spoilt_cover_radius, lasts = tuning.spoilt_cover_time })
  end
end

---The game sends the signal "died", and is told which animation to play.
---@param agent wits.Agent
function reactions.died(agent)
  agent:emit(DEATHS[posture(agent)])
  agent:mark("hurt", agent, { radius = agent.tuning.spoilt_cover_radius, lasts = 2 * agent.tuning.spoilt_cover_time })
end

return reactions
