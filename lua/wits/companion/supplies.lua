-- Supplies: the agent picks up items near the player when it is low on them, unless the player has even fewer.
local wits = require "wits"
local team = require "wits.companion.team"

wits.tuning {
  restock_detour = 9, -- metres; of path that a companion goes for an item
  restock_clips_below = 8, -- count; it wants ammunition while it has fewer clips
  restock_medkits_below = 1, -- count; it wants a medkit while it has fewer
  companion_restock_priority = team.PRIORITY.restock, -- priority; of the goal `restock`
}

local SETTLE = 0.1 -- seconds for the game to update what the agent carries

-- The kind of place, the item that it gives, and the tuning value below which the agent wants more.
local SUPPLIES = {
  { kind = "ammo", item = "clips", below = "restock_clips_below", animation = "take_ammo" },
  { kind = "medkit", item = "medkits", below = "restock_medkits_below", animation = "take_medkit" },
}

---@param agent wits.Agent
---@return wits.Belief?
local function wanted_supply(agent)
  if agent.goal == "restock" and agent.subject.exists then return agent.subject end
  local leader = team.leader(agent)
  if not leader or agent.vars.order then return nil end
  local tuning = agent.tuning
  for _, supply in ipairs(SUPPLIES) do
    local carried = agent.props[supply.item]
    if carried and carried < tuning[supply.below] and carried <= (leader.props[supply.item] or math.huge) then
      local detour = tuning.restock_detour
      local place = agent:places(supply.kind, { around = leader, within = detour, usable = true, limit = 1 })[1]
      local is_needed = place and not (supply.item == "clips" and agent.facts.unlimited_ammo)
      if is_needed and agent:path_cost(place) <= detour then return place end
    end
  end
end

wits.facts { collected = wits.ref, unlimited_ammo = wits.external(false) }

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
  priority = function(agent) return team.on_foot(agent, agent.tuning.companion_restock_priority) end,
  stop = function(agent) agent.facts.collected = wits.none end,
}
