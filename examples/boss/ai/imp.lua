-- The imps keep an even ring round their target, and attack one at a time.
local wits = require "wits"
require "melee"

wits.tuning { ring_radius = 3, lead_seconds = 0.4 }

local function ahead_of_target(agent)
  local target = agent.target
  return target and target.position + target.velocity * agent.tuning.lead_seconds
end

wits.query "slot" {
  from    = { ring = "ring_radius", around = ahead_of_target, count = 36 },
  require = { "reachable" },
  score   = { { input = "slot_angle", kind = "imp", from = 180, to = 0 } },
}
wits.query "slot_in_reach" { extends = "slot", from = { ring = 1.2, around = ahead_of_target, count = 36 } }

local function head_for(agent, query)
  local spot = agent:query(query)[1]
  if spot then agent:move_to(spot, { face = agent.target.position }) end
end

wits.facts { surrounded = wits.outcome }

wits.action "keep_slot" {
  effects = { surrounded = true },
  run     = function(agent) agent:wait(math.huge) end,
  update  = function(agent) head_for(agent, "slot") end,
}
wits.goal "surround" { wants = { surrounded = true }, priority = { weight = 0.3, { input = "target_visible" } } }

wits.token "turn" { per = "target", cooldown = 0.8, timeout = 4 }

wits.action "pounce" {
  token = "turn", interruptible = false,
  requires = { in_reach = true }, effects = { attacked = true },
  run = function(agent)
    head_for(agent, "slot_in_reach")
    agent:animate("claw")
  end,
}

wits.character "imp" {
  senses  = "arena",
  goals   = { "attack", "surround" },
  actions = { "close_in", "pounce", "keep_slot" },
  tuning  = { reach = 4 },
}
