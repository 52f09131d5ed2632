-- How a hurt monster survives: it flees while there is a way out, fights when cornered, and rests once it is safe.
local wits = require "wits"
require "wits.monster.hunting"

wits.tuning {
  monster_afraid_health = 35, -- percent; at which a monster flees; `vars.afraid_at` overrides it
  monster_brave_health = 70, -- percent; it rests until it has this much
  monster_flee_turns = 6, -- turns; that it flees for after it last saw an enemy
  monster_escape_steps = 24, -- count; of steps that it looks ahead; a longer dead end is mistaken for a way out
}

wits.facts {
  afraid = wits.external(false), -- the sensor below sets these three
  pursued = wits.external(false),
  cornered = wits.external(false),
  got_away = wits.outcome,
  rested = wits.outcome,
}

-- A sensor runs once a turn, before the agent decides. So the search is made once, and everything else reads the
-- result.
wits.sensor "ways_out" {
  run = function(agent)
    local health, tuning = agent.props.health or 100, agent.tuning
    local afraid = health <= (agent.vars.afraid_at or tuning.monster_afraid_health)
      or (agent.facts.afraid and health < tuning.monster_brave_health)
    local enemies = afraid and agent:memories("contact", { max_age = tuning.monster_flee_turns }) or {}
    local others = agent:memories("ally", { visible = true })
    local escape = agent:find_escape(enemies, { steps = math.max(tuning.monster_escape_steps // 1, 1), taken = others })
    local cornered = #enemies > 0 and not escape
    if cornered and not agent.facts.cornered then agent:say("cornered") end
    agent.vars.way_out = escape and escape.first
    agent.facts.afraid = afraid
    agent.facts.pursued = #enemies > 0
    agent.facts.cornered = cornered
  end,
}

wits.action "run_away" {
  requires = { cornered = false },
  effects = { got_away = true },
  retry_after = 0,
  run = {
    function(agent) agent:say("fleeing") end,
    function(agent)
      if not agent.vars.way_out then return "done" end
      agent:move_to(agent.vars.way_out, { steps = 1, pace = "run" })
      return "again"
    end,
  },
}

-- A cornered monster waits. This has the same effect as `close_in`, and the planner takes the cheaper.
wits.action "stand_at_bay" {
  cost = 0,
  keep = { cornered = true },
  effects = { prey_in_reach = true },
  run = function(agent)
    if agent.facts.prey_in_reach then return "done" end
    agent:animate("wait")
    return "again"
  end,
}

wits.action "rest" { effects = { rested = true }, run = function(agent) agent:animate("rest") end }

wits.action_set "surviving" { "run_away", "stand_at_bay", "rest" }

wits.goal "flee" {
  wants = { got_away = true },
  priority = function(agent) return agent.facts.pursued and not agent.facts.cornered end,
}

wits.goal "last_stand" {
  wants = { prey_struck = true },
  priority = function(agent) return agent.facts.cornered end,
}

wits.goal "recover" { wants = { rested = true }, priority = 0.1 }

wits.intent "stay_alive" { priority = { { input = "facts.afraid" } }, goals = { "flee", "last_stand", "recover" } }
