-- Getting a weapon and keeping it loaded. The order is not written here: the planner works it out.
local wits = require "wits"
require "wits.common.moving"

local MOST_CLIPS = 9
local CLIPS_FOUND = 3 -- with a weapon, or in a box of ammunition

-- The game may overwrite these with the real values, as the playground does.
wits.facts { armed = false, loaded = false, clips = wits.int(0, MOST_CLIPS), unlimited_ammo = wits.external(false) }

-- The planner compares the nearest few by the length of the route.
wits.query "weapon" { from = { places = "weapon" }, require = { "reachable" }, limit = 16 }
wits.query "ammunition" { from = { places = "ammunition" }, require = { "reachable" }, limit = 16 }

wits.action "pick_up_weapon" {
  choose = "weapon",
  claim = true, -- so that two soldiers do not run for the same one
  requires = { at = wits.arg, armed = false },
  effects = { armed = true, loaded = false, clips = wits.add(CLIPS_FOUND) },
  interruptible = false,
  run = function(agent, weapon) agent:use(weapon) end,
  stop = function(agent, reason)
    if reason == "done" then agent.vars.dropped_weapon = nil end
  end,
}

wits.action "take_clips" {
  choose = "ammunition",
  requires = { at = wits.arg, armed = true },
  effects = { clips = wits.add(CLIPS_FOUND) },
  run = function(agent, box) agent:use(box) end,
}

---@param agent wits.Agent
local function reload(agent)
  agent:say("reloading")
  agent:animate("reload")
end

wits.action "reload" {
  cost = 2,
  requires = { armed = true, loaded = false, clips = wits.at_least(1) },
  effects = { loaded = true, clips = wits.add(-1) },
  interruptible = false,
  run = reload,
}

wits.action "reload_unlimited" {
  cost = 1.9, -- less than `reload`, so that the agent keeps any clips that it has
  requires = { armed = true, loaded = false, unlimited_ammo = true },
  effects = { loaded = true },
  interruptible = false,
  run = reload,
}

wits.action_set "weapon_handling" { "pick_up_weapon", "take_clips", "reload", "reload_unlimited" }

-- In a fight, killing the enemy already requires a weapon. This goal fetches a dropped one once the fight is over.
wits.goal "rearm" { wants = { armed = true }, priority = { { input = "vars.dropped_weapon" } } }
