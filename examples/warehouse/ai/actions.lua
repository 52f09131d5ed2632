-- An action for the warehouse, in addition to the stock soldier's.
local wits = require "wits"
local line_of_fire = require "wits.common.line_of_fire"

local POINT_BLANK = 4 -- metres; try 20

-- A long, unaimed burst. It has the preconditions and effects of the stock `shoot`, so the cheaper one is used.
wits.action "spray" {
  cost = function(agent)
    return agent.target and agent:distance(agent.target) <= POINT_BLANK and 0.5 or 3
  end,
  requires = { armed = true, loaded = true, has_shot = true },
  effects = { target_hit = true },
  check = function(agent)
    if not agent.facts.has_shot then return true end -- an earlier step of the plan has to find one
    return line_of_fire.is_clear(agent, agent.target, "suppress")
  end,
  run = function(agent)
    agent:say("spraying")
    line_of_fire.fire(agent, "suppress") -- an animation of the game's: see ../scenario.lua
  end,
  update = line_of_fire.cease_fire,
}
