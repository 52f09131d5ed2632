-- How a monster hunts: it approaches one step at a time and strikes. With no prey, it investigates noises.
local wits = require "wits"

wits.tuning {
  monster_reach = 1.5, -- metres; within which a monster strikes: the next cell, straight or diagonal
  monster_noise_turns = 6, -- turns; older noises are ignored
  monster_arrival_distance = 0.75, -- metres; from the prey's last known position, at which it has arrived
  track_noise_priority = 0.5, -- priority; of the goal `track_noise`, against 1 for `kill_prey`
}

wits.facts {
  prey_in_reach = function(agent)
    local prey = agent.target
    return prey and prey.visible and agent:distance(prey) <= agent.tuning.monster_reach and agent:can_shoot(prey)
  end,
  prey_struck = wits.outcome,
  noise_followed = wits.outcome,
}

-- A stage that returns "again" runs once a turn, so each step heads for where the prey is by then.
wits.action "close_in" {
  effects = { prey_in_reach = true },
  check = function(agent) return agent.target, "there is no prey" end,
  retry_after = 2,
  run = function(agent)
    if not agent.target or agent.facts.prey_in_reach then return "done" end
    if agent:distance(agent.target) <= agent.tuning.monster_arrival_distance then
      agent:forget(agent.target) -- the prey is not at its last known position
      return "failed", "the prey has gone"
    end
    agent:move_to(agent.target.position, { steps = 1 })
    return "again"
  end,
}

wits.action "strike" {
  requires = { prey_in_reach = true },
  effects = { prey_struck = true },
  run = function(agent) agent:animate("strike", { target = agent.target }) end,
}

wits.action "prowl" {
  effects = { noise_followed = true },
  run = function(agent) agent:move_to(agent.subject, { within = agent.tuning.monster_reach }) end,
}

wits.action_set "hunting" { "close_in", "strike", "prowl" }

wits.goal "kill_prey" {
  wants = { prey_struck = true },
  priority = function(agent) return agent.target and not agent.facts.afraid end,
}

wits.goal "track_noise" {
  subject = function(agent)
    if agent.goal == "track_noise" and agent.subject.exists then return agent.subject end
    return agent:recall("noise", { max_age = agent.tuning.monster_noise_turns, relation = "hostile" })
  end,
  wants = { noise_followed = true },
  priority = function(agent) return not agent.facts.afraid and agent.tuning.track_noise_priority end,
  stop = function(agent, _, noise) agent:dismiss(noise) end,
}
