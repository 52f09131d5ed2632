-- get_to_cover and advance_cover: one lays suppressing fire while the others move.
local wits = require "wits"
local cover = require "wits.common.cover"
local fire = require "wits.tactics.covering_fire"
local squad = require "wits.tactics.squad"
local target = require "wits.common.target"

local COVER_PRIORITY = 0.7
local ADVANCE_PRIORITY = 0.6
local HEAD_START = 0.4 -- seconds of fire before anyone advances
local MOVE_SECONDS = 5
local REST_SECONDS = 8 -- cooldown before the same move is made again
local ADVANCE_FROM = 12 -- metres; the squad does not advance on a nearer enemy
local CLOSE_RANGE = 7 -- metres from the enemy that an advance aims for
local LEAST_GAIN = 2.5 -- metres nearer to the enemy that new cover has to be
local FIT = 50 -- the minimum health for being sent forward

---@param member wits.Agent
---@return boolean, string
local function needs_cover(member)
  return member.facts.can_fire and target.is_located(member) and not member.facts.in_cover, "the agent needs no cover"
end

---@param member wits.Agent
---@return boolean, string
local function can_reach_cover(member)
  return needs_cover(member) and #cover.find(member) > 0, "nobody who is in the open has cover to go to"
end

---@param agent wits.Agent
---@param place wits.Belief
---@return boolean
local function is_nearer(agent, place)
  return place.position:distance(agent.target.position) < agent:distance(agent.target) - LEAST_GAIN
end

---@param agent wits.Agent
---@return wits.Belief[]
local function cover_ahead(agent)
  return cover.find(agent, CLOSE_RANGE, is_nearer)
end

---The healthiest goes first.
---@param member wits.Agent
---@return number|false, string?
local function can_advance(member)
  if member.facts.health < FIT or not member.facts.can_fire then return false, "the agent is not fit to advance" end
  return target.is_located(member) and #cover_ahead(member) > 0 and member.facts.health, "there is no cover ahead"
end

wits.facts { advanced = wits.outcome }

wits.action "bound_forward" {
  choose = cover_ahead,
  claim = true,
  cost = cover.cost,
  effects = { advanced = true },
  run = cover.stages("moving_up"),
  update = cover.recheck,
}

wits.goal "run_for_cover" { ordered = true, priority = squad.ORDER_PRIORITY, wants = { in_cover = true } }
wits.goal "move_up" { ordered = true, priority = squad.ORDER_PRIORITY, wants = { advanced = true } }

wits.tactic "get_to_cover" {
  priority = function(leader)
    return squad.anyone(leader, needs_cover) and COVER_PRIORITY, "nobody is caught in the open"
  end,
  roles = {
    { name = "gunner", suits = fire.suits },
    { name = "mover", max = 5, suits = can_reach_cover },
    fire.SUPPORT,
  },
  stages = {
    {
      name = "move", timeout = MOVE_SECONDS,
      orders = { fire.order("gunner"), fire.order("support"), { role = "mover", goal = "run_for_cover" } },
    },
  },
  cooldown = REST_SECONDS,
}

wits.tactic "advance_cover" {
  priority = function(leader)
    if not target.is_located(leader) then return 0, "no enemy is located" end
    return leader:distance(leader.target) >= ADVANCE_FROM and ADVANCE_PRIORITY, "the enemy is near enough"
  end,
  roles = {
    { name = "gunner", suits = fire.suits },
    { name = "mover", max = 2, suits = can_advance },
    fire.SUPPORT,
  },
  stages = {
    { name = "open_fire", lasts = HEAD_START, orders = { fire.order("gunner"), fire.order("support") } },
    { name = "move", timeout = MOVE_SECONDS, orders = { { role = "mover", goal = "move_up" } } },
  },
  cooldown = REST_SECONDS,
}
