-- Throwing grenades: at a target that is hiding, and never near an ally.
local wits = require "wits"
local shelter = require "wits.common.shelter"
local target = require "wits.common.target"

local MOST_GRENADES = 5
local NEAREST, FARTHEST = 7, 18 -- metres
local BLAST_RADIUS = 5.5 -- metres
local BLAST_SECONDS = 4 -- from the throw until it is safe to go in
local THROW_EVERY = 12 -- seconds between one team's grenades at the same spot
local HIDDEN_AFTER = 4 -- seconds

local grenades = {}

---@param agent wits.Agent
---@return boolean, string?
function grenades.can_throw(agent)
  local enemy = agent.target
  if not enemy or not target.is_located(agent) then return target.is_located(agent) end
  local distance = agent:distance(enemy)
  if distance < NEAREST or distance > FARTHEST then return false, "the range is wrong" end
  if agent:marked("grenaded", enemy) then return false, "a grenade has just gone there" end
  for _, ally in ipairs(agent:memories("ally")) do
    if ally.position:distance(enemy.position) < BLAST_RADIUS then return false, "a friend is too close" end
  end
  return shelter.has_line(agent), "a wall is in the way"
end

wits.facts { grenades = wits.external(wits.int(0, MOST_GRENADES)), target_flushed = wits.outcome }

wits.token "grenade" { count = 1, cooldown = 3 } -- one member of a squad at a time

wits.action "throw_grenade" {
  cost = function(agent) return agent.target and agent.target.age > HIDDEN_AFTER and 0.6 or 7 end,
  requires = { grenades = wits.at_least(1) },
  effects = { target_hit = true, target_flushed = true, grenades = wits.add(-1) },
  check = grenades.can_throw,
  token = "grenade",
  interruptible = false,
  run = {
    function(agent)
      -- The marks inform the team, so that nobody throws a second grenade, is startled by this one, or runs into it.
      agent:mark("grenaded", agent.target, { radius = BLAST_RADIUS, lasts = THROW_EVERY })
      agent:mark("blast", agent.target, { radius = BLAST_RADIUS, lasts = BLAST_SECONDS })
      agent.vars.throw_at = agent.target.position
      agent:say("grenade_out")
      shelter.lean_out(agent)
    end,
    function(agent) agent:animate("throw_grenade", { aim = agent.vars.throw_at }) end,
    shelter.duck,
  },
}

return grenades
