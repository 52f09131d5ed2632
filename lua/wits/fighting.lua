-- Fighting: closing with the target, and hitting him with whatever is cheapest.
local wits = require "wits"
require "wits.weapons"

local PRIORITY = 0.8
local NEW_COURSE = 1 -- metres that the target moves before a pursuer heads for the new spot

---@param agent wits.Agent
local function head_for_target(agent)
  agent.vars.course = agent.target.position
  agent:move_to(agent.vars.course, { pace = "run", within = 1 })
end

---An action that runs to where the target is believed to be, until `fact` holds.
---@param fact string
---@param cost number
---@param requires wits.Conditions?
---@return wits.ActionDef
local function pursuit(fact, cost, requires)
  return {
    cost = cost,
    requires = requires,
    effects = { [fact] = true, at = wits.none },
    check = function(agent) return agent.target ~= nil, "he has no target" end,
    retry_after = 1,
    run = {
      head_for_target,
      function(agent) agent:animate("look", { aim = agent.vars.course }) end,
      -- The trail ends here. Dismissing the target ends the fight until there is news of him, and the search begins.
      function(agent)
        if agent.target and not agent.target.visible then agent:dismiss(agent.target) end
      end,
    },
    update = function(agent)
      if agent.facts[fact] or not agent.target then return "done" end
      if agent.target.position:distance(agent.vars.course) > NEW_COURSE then head_for_target(agent) end
    end,
  }
end

wits.facts { target_hit = wits.outcome }

wits.action "chase" (pursuit("has_shot", 3, { loaded = true }))
wits.action "charge" (pursuit("beside_target", 20)) -- dear, so that he would rather fetch a weapon

wits.action "shoot" {
  cost = 1,
  requires = { armed = true, loaded = true, has_shot = true },
  effects = { target_hit = true },
  run = function(agent) agent:animate("fire", { aim = agent.target.position }) end,
}

wits.action "melee" {
  cost = 2,
  requires = { beside_target = true },
  effects = { target_hit = true },
  run = function(agent) agent:animate("melee", { aim = agent.target.position, target = agent.target }) end,
}

wits.action_set "fighting" { "chase", "charge", "shoot", "melee" }

wits.goal "kill_enemy" {
  wants = { target_hit = true },
  priority = function(agent) return agent.target and not agent.target.dismissed and PRIORITY or 0 end,
}
