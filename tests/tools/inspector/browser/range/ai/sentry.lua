local wits = require "wits"

wits.facts { watching = wits.outcome, ducking = wits.outcome }

wits.action "watch" { effects = { watching = true }, run = function(agent) agent:wait(0.5) end }
wits.action "duck" { effects = { ducking = true }, run = function(agent) agent:wait(0.5) end }

wits.goal "keep_watch" { wants = { watching = true }, priority = 0.2 }
wits.goal "keep_down" {
  wants = { ducking = true },
  priority = function(agent) return agent:recall("noise") and 0.9 or 0 end,
}

wits.character "sentry" { goals = { "keep_watch", "keep_down" }, actions = { "watch", "duck" } }
