-- What the infected do once they have a target: run to its last known position, and strike.
local wits = require "wits"

wits.tuning {
  maul_priority = 0.8, -- priority; of the goal `maul`
  glare_priority = 0.5, -- priority; of the goal `glare`, for prey that is out of reach
  glare_time = 1, -- seconds; of each glare
  infected_reach = 1.4, -- metres; within which an infected strikes
  pounce_range = 7, -- metres; within which a stalker pounces
  infected_repath_distance = 1.5, -- metres; that the prey moves before an infected asks for a new path
}

---@type wits.Tested
local PREY = { when = { "target_confidence", why = "there is no prey" }, function(agent) return agent.target end }

---@param agent wits.Agent
local function run_at_prey(agent)
  agent.vars.running_to = agent.subject.position
  agent:move_to(agent.subject.position, { pace = "sprint", within = agent.tuning.infected_reach / 2 })
end

---Makes an action that runs at the prey until `fact` is true.
---@param fact string
---@param cost number
---@return wits.ActionDef
local function chase(fact, cost)
  return {
    cost = cost,
    effects = { [fact] = true },
    check = function(agent) return agent:can_reach(agent.target) end,
    retry_after = 1,
    run = {
      run_at_prey,
      function(agent) -- Arrived, but the prey has gone.
        if not agent.subject.visible then agent:dismiss(agent.subject) end
      end,
    },
    update = function(agent)
      if agent.facts[fact] or not agent.subject.position then return "done" end
      local moved = (agent.subject.position - agent.vars.running_to):length()
      if moved > agent.tuning.infected_repath_distance then run_at_prey(agent) end
    end,
  }
end

---@param animation string
---@return wits.Stage
local function strike(animation)
  return function(agent) agent:animate(animation, { aim = agent.subject.position }) end
end

wits.facts {
  at_prey = { when = { { "target_distance", max = "infected_reach" }, "target_visible" } },
  can_leap = { when = { { "target_distance", max = "pounce_range" }, "target_visible" } },
  mauled = wits.outcome,
  target_glared_at = wits.outcome,
}

wits.action "rush" (chase("at_prey", 1))
wits.action "creep_up" (chase("can_leap", 0.25))

wits.action "claw" { requires = { at_prey = true }, effects = { mauled = true }, run = strike "claw" }
wits.action "smash" { requires = { at_prey = true }, effects = { mauled = true }, run = strike "smash" }

wits.action "pounce" {
  cost = 1.5, -- more than a claw, and less than rushing in to use one
  requires = { can_leap = true },
  effects = { mauled = true },
  interruptible = false,
  run = { strike "pounce", strike "pin" },
}

wits.action "glare_at_prey" {
  effects = { target_glared_at = true },
  run = function(agent)
    agent:animate("sway", { aim = agent.subject.position, seconds = agent.tuning.glare_time })
    agent:wait(agent.tuning.glare_time)
  end,
}

-- It ranks below `maul`, so it is chosen only when that has no plan.
wits.goal "glare" {
  subject = PREY,
  wants = { target_glared_at = true },
  priority = "glare_priority",
}

wits.goal "maul" {
  subject = PREY,
  wants = { mauled = true },
  priority = "maul_priority",
}
