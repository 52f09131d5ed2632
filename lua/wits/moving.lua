-- Getting about. One action serves every destination: whichever step needs him somewhere says where.
local wits = require "wits"
require "wits.target"

local METRES_PER_COST = 10 -- a walk this long costs as much as an ordinary action
local HURRYING_ALARM = 0.55 -- from 0 to 1: at this he runs

wits.facts { at = wits.location }

wits.action "go_to" {
  -- Walking off loses sight of the target, so a plan does its errands before it closes in.
  effects = { at = wits.arg, has_shot = false, beside_target = false },
  cost = function(agent, place) return 1 + agent:path_cost(place) / METRES_PER_COST end,
  run = function(agent, place)
    agent:move_to(place, { pace = agent.alarm >= HURRYING_ALARM and "run" or "walk" })
  end,
}
