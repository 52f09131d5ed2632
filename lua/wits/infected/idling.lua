-- What the infected do with no target: stand about, and react to noises. The reaction depends on the noise's
-- `strength`, which falls from 1 at its source to 0 at its radius, measured round walls and through doors.
local wits = require "wits"

local LOITER_PRIORITY = 0.1
local NOISE_PRIORITY = 0.4
local STIRS = 0.3 -- the strength at which the agent looks round
local SHAMBLES = 0.5 -- at which it walks over
local RUNS = 0.7 -- at which it runs there
local SLOWEST_START = 2 -- seconds of reaction time for the faintest noise
local NOISE_SECONDS = 4 -- older noises are ignored
local STROLL = 4 -- metres
local STROLL_SECONDS = 6

wits.facts { loitered = wits.outcome, sought_noise = wits.outcome }

---@param agent wits.Agent
---@return wits.Vector
local function somewhere_close(agent)
  return agent.position + agent.facing:turned(math.random(-120, 120)) * STROLL
end

-- Each action is considered only by `chance`, and the cheapest of those wins, so a crowd does not move in unison.
wits.action "shamble" {
  cost = 1, chance = 0.35,
  effects = { loitered = true },
  run = function(agent)
    agent.vars.stroll_ends = agent.time + STROLL_SECONDS
    agent:move_to(somewhere_close(agent), { pace = "shamble", within = 1 })
  end,
  update = function(agent)
    if agent.time > agent.vars.stroll_ends then return "done" end
  end,
}

wits.action "slump" {
  cost = 2, chance = 0.25,
  effects = { loitered = true },
  run = function(agent) agent:animate("slump", { seconds = math.random(6, 15) }) end,
}

wits.action "sway" {
  cost = 3,
  effects = { loitered = true },
  run = function(agent) agent:animate("sway", { aim = somewhere_close(agent), seconds = 2 + 4 * math.random() }) end,
}

wits.action_set "idling" { "shamble", "slump", "sway" }

wits.goal "loiter" { wants = { loitered = true }, priority = LOITER_PRIORITY }

---The strongest recent noise that other infected did not make. The current one is kept unless another is clearly
---louder.
---@param agent wits.Agent
---@return wits.Belief?
local function loudest_noise(agent)
  local best = agent.goal == "follow_noise" and agent.subject.exists and agent.subject or nil
  local to_beat = best and best.strength + (RUNS - SHAMBLES) or STIRS
  for _, noise in ipairs(agent:memories("noise", { max_age = NOISE_SECONDS })) do
    if noise.relation ~= "allied" and noise.strength >= to_beat then best, to_beat = noise, noise.strength end
  end
  return best
end

wits.action "seek_noise" {
  effects = { sought_noise = true },
  run = {
    function(agent)
      local noise = agent.subject
      agent:animate("stir", { aim = noise.position, seconds = SLOWEST_START * (1 - noise.strength) })
    end,
    function(agent)
      local noise = agent.subject
      if not noise.exists or noise.strength < SHAMBLES then return "done" end
      agent:move_to(noise.position, { pace = noise.strength >= RUNS and "sprint" or "shamble", within = 2 })
    end,
  },
}

wits.goal "follow_noise" {
  subject = loudest_noise,
  wants = { sought_noise = true },
  priority = NOISE_PRIORITY,
  stop = function(agent, reason, noise)
    if reason == "done" or reason == "no_plan" then agent:dismiss(noise) end
  end,
}
