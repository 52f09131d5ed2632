-- Fighting from cover. These actions have the same effect, so their costs and checks decide: the agent aims when it
-- can, fires blind when it is pinned down, and suppresses a hidden target.
local wits = require "wits"
local line_of_fire = require "wits.common.line_of_fire"
local shelter = require "wits.common.shelter"
local target = require "wits.common.target"
require "wits.common.weapons"

wits.tuning {
  spotting_time = 0.25, -- seconds; to find the target again after leaning out
  cover_rest_min = 0.3, -- seconds; the shortest rest behind cover between bursts
  cover_rest_max = 0.7, -- seconds; the longest
  pinned_time = 3, -- seconds; after a hit, for which the agent fires blind instead of leaning out
  suppress_delay = 2.5, -- seconds; that the target stays hidden before suppressing it becomes cheap
  suppress_hidden_cost = 0.8, -- cost; of `suppress` from then on
  suppress_cost = 6, -- cost; of `suppress` until then
}

---@param agent wits.Agent
local function fire_if_seen(agent)
  local enemy = agent.target
  if enemy and enemy.visible and agent.facts.loaded then line_of_fire.fire(agent, "fire") end
end

---@param agent wits.Agent
local function rest(agent)
  local shortest, longest = agent.tuning.cover_rest_min, agent.tuning.cover_rest_max
  agent:wait(shortest + math.random() * (longest - shortest))
end

wits.facts { target_suppressed = wits.outcome }

wits.action "fire_from_cover" {
  token = "attack",
  cost = 1,
  requires = { armed = true, loaded = true, in_cover = true },
  effects = { target_hit = true },
  check = function(agent) return shelter.has_clear_shot(agent) end,
  run = {
    shelter.lean_out,
    function(agent) agent:wait(agent.target and agent.target.visible and 0 or agent.tuning.spotting_time) end,
    fire_if_seen,
    fire_if_seen,
    shelter.duck,
    rest,
  },
  update = line_of_fire.WATCH_BURST,
  stop = target.note_stop,
}

wits.action "blind_fire" {
  token = "attack",
  cost = 0.5,
  requires = { armed = true, loaded = true, in_cover = true },
  effects = { target_hit = true },
  check = function(agent)
    local cover = shelter.occupied(agent)
    if not (cover and cover.props.low) then return false, "the cover is too high to fire over" end
    if not agent:recall("damage", { max_age = agent.tuning.pinned_time }) then
      return false, "the agent is not pinned down"
    end
    return shelter.has_clear_shot(agent, "blind_fire")
  end,
  run = {
    shelter.duck,
    function(agent)
      if line_of_fire.fire(agent, "blind_fire") then agent:say("pinned") end
    end,
  },
  update = line_of_fire.WATCH_BURST,
  stop = target.note_stop,
}

wits.action "suppress" {
  token = "attack",
  cost = function(agent)
    local enemy, tuning = agent.target, agent.tuning
    return enemy and enemy.age > tuning.suppress_delay and tuning.suppress_hidden_cost or tuning.suppress_cost
  end,
  requires = { armed = true, loaded = true },
  effects = { target_hit = true, target_suppressed = true },
  check = {
    when = { target.IS_LOCATED, { any = { "at.cover", "clear_shot.aimed" } } }, -- a wild burst needs even more room
    function(agent)
      local clear, why = shelter.has_clear_shot(agent, "suppress")
      return clear and not why, why == "pending" and "the game has not answered yet" or why
    end,
  },
  run = {
    shelter.lean_out,
    function(agent)
      if line_of_fire.fire(agent, "suppress") then agent:say("suppressing") end
    end,
    shelter.duck,
    rest,
  },
  update = line_of_fire.WATCH_BURST,
  stop = target.note_stop,
}

wits.action_set "cover_fire" { "fire_from_cover", "blind_fire", "suppress" }
