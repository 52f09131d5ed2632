-- The guard watches the store. Whoever it sees stealing is its enemy from then on, however long that one stays away.
local wits = require "wits"

wits.facts { watched = wits.outcome, caught = wits.outcome }

wits.stimulus "theft" { witnessed = true }

wits.goal "keep_watch" { priority = 0.1, wants = { watched = true } }

wits.action "watch" {
  choose   = function(agent) return agent:places("sentry_box") end,
  requires = { at = wits.arg },
  effects  = { watched = true },
  run      = function(agent) agent:animate("look", { aim = agent:places("store")[1].position, seconds = 5 }) end,
}

wits.goal "catch_thief" {
  priority = { { input = "target_age", from = 5, to = 0 } },
  wants    = { caught = true },
  cooldown = 20,
}

wits.action "collar" {
  effects = { caught = true },
  run     = {
    function(agent) agent:move_to(agent.target, { pace = "run", within = 1, follow = true }) end,
    function(agent) agent:animate("collar", { target = agent.target }) end,
  },
}

wits.barks "guard" {
  { on = "theft", say = "Stop, thief!" },
  { on = "saw_enemy", say = "I know your face. Out!" },
}

wits.character "guard" {
  goals   = { "catch_thief", "eat", "keep_watch" },
  actions = { "go_to", "collar", "eat_bread", "watch" },
  barks   = { "guard" },
  on      = {
    saw_change = function(agent, _, change)
      if change.kind == "theft" and change.source then
        agent:set_relation(change.source, "hostile")
        agent:say("theft")
      end
    end,
  },
}
