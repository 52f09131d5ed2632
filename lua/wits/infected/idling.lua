-- What the infected do with no target: stand about, and react to noises. The reaction depends on the noise's
-- `strength`, which falls from 1 at its source to 0 at its radius, measured round walls and through doors.
local wits = require "wits"

wits.tuning {
  loiter_priority = 0.1, -- priority; of the goal `loiter`
  follow_noise_priority = 0.4, -- priority; of the goal `follow_noise`
  infected_stir_strength = 0.3, -- strength; of a noise, from which an infected looks round
  infected_walk_strength = 0.5, -- strength; from which it walks over
  infected_run_strength = 0.7, -- strength; from which it runs there
  infected_reaction_time = 2, -- seconds; before it reacts to the faintest noise
  infected_noise_max_age = 4, -- seconds; older noises are ignored
  shamble_distance = 4, -- metres; of an idle stroll
  shamble_time = 6, -- seconds; the most that a stroll lasts
  shamble_chance = 0.35, -- chance; that an idle infected strolls
  slump_chance = 0.25, -- chance; that one which does not stroll slumps
  slump_time_min = 6, -- seconds; the shortest slump
  slump_time_max = 15, -- seconds; the longest
  sway_time_min = 2, -- seconds; the shortest time that it stands and sways
  sway_time_max = 6, -- seconds; the longest
}

wits.facts { loitered = wits.outcome, sought_noise = wits.outcome }

---@param agent wits.Agent
---@return wits.Vector
local function somewhere_close(agent)
  return agent.position + agent.facing:turned(math.random(-120, 120)) * agent.tuning.shamble_distance
end

-- Each action is considered only by `chance`, and the cheapest of those wins, so a crowd does not move in unison.
wits.action "shamble" {
  cost = 1, chance = "shamble_chance",
  effects = { loitered = true },
  run = function(agent)
    agent.vars.stroll_ends = agent.time + agent.tuning.shamble_time
    agent:move_to(somewhere_close(agent), { pace = "shamble", within = 1 })
  end,
  update = function(agent)
    if agent.time > agent.vars.stroll_ends then return "done" end
  end,
}

wits.action "slump" {
  cost = 2, chance = "slump_chance",
  effects = { loitered = true },
  run = function(agent)
    local shortest, longest = agent.tuning.slump_time_min, agent.tuning.slump_time_max
    agent:animate("slump", { seconds = shortest + math.random(0, math.floor(math.max(longest - shortest, 0))) })
  end,
}

wits.action "sway" {
  cost = 3,
  effects = { loitered = true },
  run = function(agent)
    local shortest, longest = agent.tuning.sway_time_min, agent.tuning.sway_time_max
    agent:animate("sway", { aim = somewhere_close(agent), seconds = shortest + (longest - shortest) * math.random() })
  end,
}

wits.action_set "idling" { "shamble", "slump", "sway" }

wits.goal "loiter" { wants = { loitered = true }, priority = "loiter_priority" }

---The strongest recent noise that other infected did not make. The current one is kept unless another is clearly
---louder.
---@param agent wits.Agent
---@return wits.Belief?
local function loudest_noise(agent)
  local best = agent.goal == "follow_noise" and agent.subject.exists and agent.subject or nil
  local noises = agent:memories("noise", { max_age = agent.tuning.infected_noise_max_age })
  if #noises == 0 then return best end
  local tuning = agent.tuning
  local to_beat = best and best.strength + (tuning.infected_run_strength - tuning.infected_walk_strength)
    or tuning.infected_stir_strength
  for _, noise in ipairs(noises) do
    if noise.relation ~= "allied" and noise.strength >= to_beat then best, to_beat = noise, noise.strength end
  end
  return best
end

wits.action "seek_noise" {
  effects = { sought_noise = true },
  run = {
    function(agent)
      local noise = agent.subject
      local seconds = agent.tuning.infected_reaction_time * (1 - noise.strength)
      agent:animate("stir", { aim = noise.position, seconds = seconds })
    end,
    function(agent)
      local noise = agent.subject
      if not noise.exists or noise.strength < agent.tuning.infected_walk_strength then return "done" end
      local pace = noise.strength >= agent.tuning.infected_run_strength and "sprint" or "shamble"
      agent:move_to(noise.position, { pace = pace, within = 2 })
    end,
  },
}

wits.goal "follow_noise" {
  subject = {
    when = {
      any = { "goal.follow_noise", { "memories.noise", max_age = "infected_noise_max_age" } },
      why = "there is no fresh noise",
    },
    loudest_noise,
  },
  wants = { sought_noise = true },
  priority = "follow_noise_priority",
  stop = function(agent, reason, noise)
    if reason == "done" or reason == "no_plan" then agent:dismiss(noise) end
  end,
}
