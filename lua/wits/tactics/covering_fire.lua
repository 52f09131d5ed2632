-- Covering fire: the order, and the roles, that the fighting tactics share.
local wits = require "wits"
local line_of_fire = require "wits.common.line_of_fire"
local shelter = require "wits.common.shelter"
local squad = require "wits.tactics.squad"
local target = require "wits.common.target"
require "wits.common.weapons"

wits.tuning {
  crossing_speed_limit = 1, -- metres a second; across the line of fire, above which an enemy is hard to hit
  hard_shot_factor = 0.6, -- factor; on the score of an enemy who is crossing, and again on one behind low cover
  crouched_target_height = 0.9,
  sidestep_interval = 0.4,
  covering_fire_range = 24, -- metres; within which a member of a squad gives covering fire
  engaged_enemy_factor = 0.1, -- factor; on an enemy's score while an ally is firing at it
  engaged_enemy_time = 0.9, -- seconds; after a burst, for which allies count that enemy as taken
  covering_fire_look_interval = 0.1, -- seconds; between looks, while there is nobody to fire at
  order_priority = squad.ORDER_PRIORITY, -- priority; of a tactic's orders: above the intent `fight`, below `assist`
}

local fire = {}

---A factor on an enemy's score. It only chooses between enemies, so a lone one is fired at however it moves.
---@param agent wits.Agent
---@param enemy wits.Belief
---@return number
local function ease_of_hitting(agent, enemy)
  local tuning, velocity = agent.tuning, enemy.velocity --[[@as wits.Vector]]
  local limit = tuning.crossing_speed_limit
  local line = velocity:length() > limit and (enemy.position - agent.position):unit()
  local is_crossing = line and (velocity - line * velocity:dot(line)):length() > limit
  local is_exposed = agent:can_shoot(enemy, { height = tuning.crouched_target_height })
  return (is_crossing and tuning.hard_shot_factor or 1) * (is_exposed and 1 or tuning.hard_shot_factor)
end

wits.facts {
  fire_laid = wits.outcome,
  -- The usual reason that a member can give covering fire. It can step round any ally who is in the way.
  has_open_line_to_target = {
    when = {
      "target_visible",
      { "target_distance", max = "covering_fire_range" },
      { "at.cover", is = false },
      { "clear_shot.aimed", level_only = true },
    },
  },
  has_shot_at_anyone = {
    when = { "memories.contact", visible = true, within = "covering_fire_range", clear_shot = "aimed" },
  },
}

---Of the visible enemies with a clear line of fire, the nearest and weakest that nobody else is firing at, so that the
---squad pins down all of them.
---@param agent wits.Agent
---@return wits.Belief?
local function best_mark(agent)
  if not agent.facts.has_shot_at_anyone then return nil end
  local enemies, marks = agent:memories("contact", { visible = true, within = agent.tuning.covering_fire_range }), {}
  for i = 1, #enemies do
    if agent:has_clear_shot(enemies[i], "aimed") then marks[#marks + 1] = enemies[i] end
  end
  if #marks <= 1 then return marks[1] end
  local best, highest = nil, 0
  for _, enemy in ipairs(marks) do
    local share = agent:marked("engaged", enemy) and agent.tuning.engaged_enemy_factor or 1
    local score = share / agent:distance(enemy) / math.max(enemy.props.health or 1, 1)
    if score > highest then score = score * ease_of_hitting(agent, enemy) end
    if score > highest then best, highest = enemy, score end
  end
  return best
end

---@param agent wits.Agent
---@param enemy wits.Belief
---@param animation string
---@param is_tight boolean? as for line_of_fire.fire
---@return boolean fired
local function engage(agent, enemy, animation, is_tight)
  if not line_of_fire.fire(agent, animation, enemy, is_tight) then return false end
  -- Allies choose another enemy. The mark covers the ground that this one will cross.
  local seconds = agent.tuning.engaged_enemy_time
  local half_way = enemy.velocity * (enemy.visible and seconds / 2 or 0)
  agent:mark("engaged", enemy.position + half_way, { radius = math.min(0.5 + half_way:length(), 5), lasts = seconds })
  return true
end

---Fires at where the target is hiding, unless an ally is.
---@param agent wits.Agent
---@param enemy wits.Belief
---@return boolean fired
local function pin_down(agent, enemy)
  if agent:marked("engaged", enemy) then return false end
  return agent.role == "gunner" and engage(agent, enemy, "suppress") or engage(agent, enemy, "fire")
end

---Steps to where the line to the target is clear, if there is such a spot.
---@param agent wits.Agent
---@param enemy wits.Belief
---@return boolean moving
local function step_aside(agent, enemy)
  local vars = agent.vars
  if agent.time < (vars.seeks_shot_at or 0) then return false end
  local point = line_of_fire.find_position(agent)
  if not point then
    vars.seeks_shot_at = agent.time + agent.tuning.sidestep_interval
    return false
  end
  vars.steps_for_shot = true
  agent:move_to(point, { pace = "run", face = enemy.position })
  return true
end

---Beside an ally who is at grips with the target, no spot has the usual clearance. The agent then settles for less.
---@param agent wits.Agent
---@param enemy wits.Belief
---@return boolean acting
local function get_past_ally(agent, enemy)
  return step_aside(agent, enemy) or engage(agent, enemy, "fire", true)
end

---@param member wits.Agent
---@return boolean
function fire.sees_enemy(member)
  return member:recall("contact", { visible = true, within = member.tuning.covering_fire_range }) ~= nil
end

---@param member wits.Agent
---@param enemy wits.Belief the target
---@return boolean, string?
local function can_cover(member, enemy)
  if member:distance(enemy) > member.tuning.covering_fire_range then return false, "the target is out of range" end
  local cover = shelter.occupied(member)
  local clear, why, ally = line_of_fire.is_clear(member, enemy, "fire", cover and cover.props.peek)
  if enemy.visible then return clear or ally ~= nil, why end -- it can step round an ally
  return clear and not why, why == "pending" and "the game has not answered yet" or why
end

---The target is tried first, since that spares a look at every other enemy.
---@param member wits.Agent
---@return boolean, string?
local function has_field_of_fire(member)
  if member.facts.has_open_line_to_target then return true end
  if not target.is_located(member) then return target.is_located(member) end
  local can, why = can_cover(member, member.target)
  if can or member.facts.has_shot_at_anyone then return true end
  return false, why
end

---Whether the member has a loaded weapon, and somewhere to aim it.
---@param member wits.Agent
---@return boolean, string?
function fire.is_able(member)
  local facts = member.facts
  if not (facts.armed and facts.loaded) then return false, "the agent has no loaded weapon" end
  return has_field_of_fire(member)
end

---A role's `suits`. A member who sees an enemy scores highest, and then one who is in cover.
---@param member wits.Agent
---@return number|false, string?
function fire.suits(member)
  local can, why = fire.is_able(member)
  if not can then return false, why end
  return 1 + (fire.sees_enemy(member) and 2 or 0) + (member.facts.in_cover and 1 or 0)
end

---The role for any other member who can fire without leaving cover.
---@type wits.RoleDef
fire.SUPPORT = {
  name = "support", min = 0, max = 14,
  suits = function(member) return member.facts.in_cover and fire.suits(member) end,
}

---The order for a role to keep firing for as long as the tactic lasts.
---@param role string
---@return wits.OrderDef
function fire.order(role)
  return { role = role, goal = "lay_fire", wait = false, again = true }
end

---A stage: one burst, step aside or look.
---@param agent wits.Agent
---@return "again"?
local function keep_firing(agent)
  local facts, enemy = agent.facts, agent.target
  agent.vars.steps_for_shot = nil
  if not (enemy and facts.armed and facts.loaded and (enemy.visible or target.is_located(agent))) then return end
  local mark = best_mark(agent)
  if mark and engage(agent, mark, "fire") then return "again" end
  if not (facts.has_open_line_to_target or can_cover(agent, enemy)) then return end
  local make_a_chance = enemy.visible and get_past_ally or pin_down
  if not make_a_chance(agent, enemy) then
    agent:animate("look", { aim = enemy.position, seconds = agent.tuning.covering_fire_look_interval })
  end
  return "again"
end

local HAS_STEPPED_CLEAR = { "vars.steps_for_shot", "facts.has_shot_at_anyone" }

-- Unlike a soldier fighting alone, the member stays exposed until its weapon is empty.
wits.action "covering_fire" {
  token = "attack",
  requires = { armed = true, loaded = true },
  effects = { fire_laid = true },
  check = has_field_of_fire,
  run = {
    function(agent)
      if shelter.occupied(agent) and not agent.facts.has_shot_at_anyone then shelter.lean_out(agent) end
    end,
    keep_firing,
    shelter.duck,
  },
  -- The order is given again, so ending a step aside as soon as the line is clear starts a burst.
  update = {
    when = { any = { line_of_fire.MAY_HAVE_TO_CEASE, HAS_STEPPED_CLEAR } },
    function(agent)
      return agent.vars.steps_for_shot and agent.facts.has_shot_at_anyone and "done" or line_of_fire.cease_fire(agent)
    end,
  },
  stop = function(agent, reason)
    agent.vars.steps_for_shot = nil
    target.note_stop(agent, reason)
  end,
}

wits.goal "lay_fire" { ordered = true, priority = "order_priority", wants = { fire_laid = true } }

return fire
