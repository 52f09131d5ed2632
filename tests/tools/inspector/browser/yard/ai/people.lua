local wits = require "wits"

wits.facts { rested = wits.outcome, fed = wits.outcome }

wits.action "read" {
  effects = { rested = true },
  run = function(agent) agent:say("reading"); agent:wait(0.5) end,
}

wits.action "doze" {
  cost = 4,
  effects = { rested = true },
  run = function(agent) agent:wait(0.5) end,
}

wits.action "raid_larder" {
  effects = { fed = true },
  check = function() return false, "the larder is locked" end,
}

wits.goal "eat" { wants = { fed = true }, priority = 0.8 }
wits.goal "rest" { wants = { rested = true }, priority = 0.5 }
wits.barks "reader" { { on = "reading", say = { "A good book." }, once = true } }
wits.character "reader" { goals = { "eat", "rest" }, actions = { "read", "doze", "raid_larder" }, barks = { "reader" } }
