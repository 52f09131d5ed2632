-- How a hurt monster stays alive: he runs while there is a way out, fights when there is none, and rests once clear.
local wits = require "wits"
require "wits.monster_hunting"

local AFRAID_AT = 35 -- percent of his health; `vars.afraid_at` replaces it for one monster
local BRAVE_AT = 70 -- percent, that he rests up to
local FLEES_FOR = 6 -- turns after he last saw an enemy
local LOOKS_AHEAD = 24 -- steps; he takes a longer dead end for a way out

wits.facts {
  afraid = wits.external(false), -- the sensor below sets these three
  pursued = wits.external(false),
  cornered = wits.external(false),
  got_away = wits.outcome,
  rested = wits.outcome,
}

-- A sensor runs once on each of his turns, before he decides, so the search is made once and everything else reads it.
wits.sensor "ways_out" {
  run = function(agent)
    local health = agent.props.health or 100
    local afraid = health <= (agent.vars.afraid_at or AFRAID_AT) or (agent.facts.afraid and health < BRAVE_AT)
    local enemies = afraid and agent:memories("contact", { max_age = FLEES_FOR }) or {}
    local others = agent:memories("ally", { visible = true })
    local escape = agent:find_escape(enemies, { steps = LOOKS_AHEAD, taken = others })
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

-- He waits with his back to the wall. It serves the same fact as `close_in`, and the planner takes the cheaper.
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
