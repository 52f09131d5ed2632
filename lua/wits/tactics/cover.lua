-- get_to_cover and advance_cover: one lays suppressing fire while the others move.
local wits = require "wits"
local cover = require "wits.common.cover"
local fire = require "wits.tactics.covering_fire"
local squad = require "wits.tactics.squad"
local target = require "wits.common.target"
require "wits.common.cover_queries"

wits.tuning {
  get_to_cover_priority = 0.7, -- priority; of the tactic `get_to_cover`
  advance_cover_priority = 0.6, -- priority; of the tactic `advance_cover`
  advance_fire_time = 0.4, -- seconds; of covering fire before anyone advances
  squad_move_timeout = 5, -- seconds; that the movers have to reach their cover
  squad_move_cooldown = 8, -- seconds; before the squad makes the same move again
  advance_min_range = 12, -- metres; the squad does not advance on a nearer enemy
  advance_range = 7, -- metres; the distance from the enemy that an advance aims for
  advance_gain = 2.5, -- metres; nearer to the enemy, that new cover has to be
  advance_health = 50, -- percent; the least health for being sent forward
  order_priority = squad.ORDER_PRIORITY,
}

---@param member wits.Agent
---@return boolean, string
local function needs_cover(member)
  return member.facts.can_fire and target.is_located(member) and not member.facts.in_cover, "the agent needs no cover"
end

---@param member wits.Agent
---@return boolean, string
local function can_reach_cover(member)
  return needs_cover(member) and #member:query("cover") > 0, "nobody who is in the open has cover to go to"
end

wits.query "cover_ahead" {
  extends = "cover",
  require = { { "approach", min = "advance_gain" } },
  score = wits.merge { range = { ideal = "advance_range" } },
}

---The healthiest goes first.
---@param member wits.Agent
---@return number|false, string?
local function can_advance(member)
  if member.facts.health < member.tuning.advance_health or not member.facts.can_fire then
    return false, "the agent is not fit to advance"
  end
  local has_cover = target.is_located(member) and #member:query("cover_ahead") > 0
  return has_cover and member.facts.health, "there is no cover ahead"
end

wits.facts { advanced = wits.outcome }

wits.action "bound_forward" {
  choose = "cover_ahead",
  claim = true,
  cost = cover.cost,
  effects = { advanced = true },
  run = cover.stages("moving_up"),
  update = cover.recheck,
  stop = target.note_stop,
}

wits.goal "run_for_cover" { ordered = true, priority = "order_priority", wants = { in_cover = true } }
wits.goal "move_up" { ordered = true, priority = "order_priority", wants = { advanced = true } }

wits.tactic "get_to_cover" {
  priority = "get_to_cover_priority",
  check = function(leader) return squad.anyone(leader, needs_cover), "nobody is caught in the open" end,
  keep = squad.while_fighting,
  roles = {
    { name = "gunner", suits = fire.suits },
    { name = "mover", max = 5, suits = can_reach_cover },
    fire.SUPPORT,
  },
  stages = {
    {
      name = "move", timeout = "squad_move_timeout",
      orders = { fire.order("gunner"), fire.order("support"), { role = "mover", goal = "run_for_cover" } },
    },
  },
  cooldown = "squad_move_cooldown",
}

wits.tactic "advance_cover" {
  priority = "advance_cover_priority",
  check = {
    when = {
      { target.IS_LOCATED, why = "no enemy is located" },
      { "target_distance", min = "advance_min_range", why = "the enemy is near enough" },
    },
  },
  keep = squad.while_fighting,
  roles = {
    { name = "gunner", suits = fire.suits },
    { name = "mover", max = 2, suits = can_advance },
    fire.SUPPORT,
  },
  stages = {
    { name = "open_fire", lasts = "advance_fire_time", orders = { fire.order("gunner"), fire.order("support") } },
    {
      name = "move", timeout = "squad_move_timeout",
      orders = { { role = "mover", goal = "move_up", rehearse = true } },
    },
  },
  cooldown = "squad_move_cooldown",
}
