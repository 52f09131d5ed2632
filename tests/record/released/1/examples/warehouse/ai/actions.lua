-- An action of the warehouse's own, beside the stock soldier's.
local wits = require "wits"

local POINT_BLANK = 4 -- metres; try 20

-- A long, wild burst. It needs and does the same as the stock `shoot`, so whichever costs less at the time is used.
wits.action "spray" {
  cost = function(agent)
    return agent.target and agent:distance(agent.target) <= POINT_BLANK and 0.5 or 3
  end,
  requires = { armed = true, loaded = true, has_shot = true },
  effects = { target_hit = true },
  run = function(agent)
    agent:say("spraying")
    agent:animate("suppress", { aim = agent.target.position }) -- an animation of the game's: see ../scenario.lua
  end,
}
