-- Reactions to being shot at, hit and killed. Each depends on what the agent was doing at the time.
local wits = require "wits"
local shelter = require "wits.common.shelter"
local target = require "wits.common.target"

local FLINCH_EVERY = 4 -- seconds, so that steady fire does not stun-lock the agent
local FLINCH_WITHIN = 0.3 -- seconds after the hit; any later, the flinch is skipped
local DODGE_EVERY = 6 -- seconds
local HITS_APART = 1 -- seconds; hits closer together count as one burst
local SPOILT_SECONDS = 6 -- two bursts within this time make the cover invalid for the same time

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
    if agent.time - agent.vars.flinched_at <= FLINCH_WITHIN then agent:animate(HITS[agent.vars.hit_while]) end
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

wits.goal "dodge" {
  wants = { dodged = true },
  priority = function(agent)
    local shot = agent:recall("noise", FRESH_SHOT)
    return shot and shot.source and shot.source.visible and posture(agent) == "standing" and 0.9
  end,
  cooldown = DODGE_EVERY,
}

wits.action_set "reactions" { "flinch", "dodge" }

-- Handlers, for a character's `on`.
local reactions = {}

---@param agent wits.Agent
function reactions.hurt(agent)
  local vars = agent.vars
  if agent.time - (vars.flinched_at or -math.huge) >= FLINCH_EVERY then
    vars.flinched_at, vars.hit_while = agent.time, posture(agent)
    agent.facts.reeling = true
  end
  local since = agent.time - (vars.hurt_at or -math.huge)
  if since < HITS_APART then return end
  vars.hurt_at = agent.time
  if since < SPOILT_SECONDS then agent:mark("hurt", agent, { radius = 1.5, lasts = SPOILT_SECONDS }) end
end

---The game sends the signal "died", and is told which animation to play.
---@param agent wits.Agent
function reactions.died(agent)
  agent:emit(DEATHS[posture(agent)])
  agent:mark("hurt", agent, { radius = 1.5, lasts = 2 * SPOILT_SECONDS })
end

return reactions
