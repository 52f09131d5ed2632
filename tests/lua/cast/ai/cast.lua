require "wits.soldier"
require "wits.assassin"
require "wits.rat"

local wits = require "wits"

wits.facts { heeled = false }
wits.action "heel" {
  effects = { heeled = true },
  run = function(agent) agent:move_to(agent.target, { within = 1.5, follow = true }) end,
}
wits.goal "heel" { wants = { heeled = true }, priority = function(agent) return agent.target and 1 end }
wits.character "hound" { goals = { "heel" }, actions = { "heel" } }
