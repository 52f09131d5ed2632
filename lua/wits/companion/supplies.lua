-- Supplies: the agent picks up items near the player when it is low on them, unless the player has even fewer.
local wits = require "wits"
local team = require "wits.companion.team"

local DETOUR = 9 -- metres of path
local SETTLE = 0.1 -- seconds for the game to update what the agent carries

-- The kind of place, the item that it gives, and the count below which the agent wants more.
local SUPPLIES = {
  { kind = "ammo", item = "clips", below = 8, animation = "take_ammo" },
  { kind = "medkit", item = "medkits", below = 1, animation = "take_medkit" },
}

---@param agent wits.Agent
---@return wits.Belief?
local function wanted_supply(agent)
  if agent.goal == "restock" and agent.subject.exists then return agent.subject end
  local leader = team.leader(agent)
  if not leader or agent.vars.order then return nil end
  for _, supply in ipairs(SUPPLIES) do
    local carried = agent.props[supply.item]
    if carried and carried < supply.below and carried <= (leader.props[supply.item] or math.huge) then
      local place = agent:places(supply.kind, { around = leader, within = DETOUR, usable = true, limit = 1 })[1]
      if place and agent:path_cost(place) <= DETOUR then return place end
    end
  end
end

wits.facts { collected = wits.ref }

wits.action "collect" {
  effects = { collected = wits.arg },
  claim = true,
  run = {
    function(agent, place) agent:move_to(place, { pace = "run" }) end,
    function(agent, place)
      for _, supply in ipairs(SUPPLIES) do
        if supply.kind == place.kind then agent:use(place, { animation = supply.animation }) end
      end
      agent:commit() -- the place vanishes when it is picked up, and that must not fail the action
    end,
    function(agent) agent:wait(SETTLE) end,
  },
}

wits.goal "restock" {
  subject = wanted_supply,
  wants = { collected = wits.arg },
  priority = function(agent) return team.on_foot(agent, team.PRIORITY.restock) end,
  stop = function(agent) agent.facts.collected = wits.none end,
}
