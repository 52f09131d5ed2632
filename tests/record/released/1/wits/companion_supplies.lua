-- Supplies: he picks up what he is short of when it lies near the player, unless the player is shorter still.
local wits = require "wits"
local team = require "wits.companion_team"

local DETOUR = 9 -- metres on foot
local SETTLE = 0.1 -- seconds for the game to say what he carries

-- The kind of place, the item that it gives, and the count below which he wants more.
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
      agent:commit() -- it vanishes as he takes it, which is no failure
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
