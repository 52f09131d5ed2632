-- What a guard can do, and what it wants. The order is not written here: the planner works that out.
-- Save this file while the scenario plays, and the guard changes at once.
local wits = require "wits"

local SHOOTING_RANGE = 12 -- metres

wits.facts {
  at = wits.location,
  loaded = wits.external(false), -- external: the game keeps it up to date
  clips = wits.external(wits.int(0, 9)),
  has_shot = function(agent)
    return agent.target ~= nil and agent.target.visible and agent:distance(agent.target) <= SHOOTING_RANGE
  end,
  target_hit = wits.outcome, -- an outcome is false again once its goal ends, so the goal can repeat
  patrolled = wits.outcome,
}

-- Actions -------------------------------------------------------------------------------------------------------------

wits.action "go_to" {
  effects = { at = wits.arg, has_shot = false },
  cost = function(agent, place) return 1 + agent:path_cost(place) / 10 end,
  run = function(agent, place) agent:move_to(place, { pace = agent.target and "run" or "walk" }) end,
}

wits.action "keep_watch" {
  choose = function(agent)
    return agent:places("patrol", { props = { order = agent.vars.next_post } })[1]
      or agent:places("patrol", { props = { order = 1 } })[1]
  end,
  requires = { at = wits.arg },
  effects = { patrolled = true },
  run = function(agent, post)
    agent.vars.next_post = post.props.order + 1
    agent:animate("look", { aim = agent.position - agent.facing })
  end,
}

wits.action "chase" {
  effects = { has_shot = true, at = wits.none },
  run = {
    function(agent) agent:move_to(agent.subject.position, { pace = "run", within = 1 }) end,
    function(agent) agent:dismiss(agent.subject) end, -- the trail ends here
  },
  update = function(agent) return agent.facts.has_shot and "done" or nil end,
}

wits.action "shoot" {
  requires = { loaded = true, has_shot = true },
  effects = { target_hit = true },
  run = function(agent) agent:animate("fire", { aim = agent.subject.position }) end,
}

wits.action "reload" {
  cost = 2,
  requires = { loaded = false, clips = wits.at_least(1) },
  effects = { loaded = true, clips = wits.add(-1) },
  run = function(agent) agent:animate("reload") end,
}

wits.action_set "guarding" { "go_to", "keep_watch", "chase", "shoot", "reload" }

-- Goals: the guard pursues the highest priority that has a plan. ------------------------------------------------------

wits.goal "patrol" { wants = { patrolled = true }, priority = 0.1 }

wits.goal "kill_enemy" {
  subject = function(agent) return agent.target and not agent.target.dismissed and agent.target end,
  wants = { target_hit = true },
  priority = 0.5,
}

-- Barks ---------------------------------------------------------------------------------------------------------------

wits.barks "guard" {
  { on = "saw_enemy", say = { "Contact!", "There he is!" }, cooldown = 8 },
  { on = "lost_enemy", say = "Where did he go?", cooldown = 8 },
}
