-- Judges a round from the game's truth. It uses none of the cast's facts or checks, and needs nothing but Lua.
-- docs/cast/gauntlet.md defines each figure.
--
--     local referee = judge.new(world)
--     ... each tick: referee:event(event) for the runtime's events and the game's own ...
--     ... ten times a second: referee:sample(seconds, bodies) ...
--     local counts, misses = referee:finish()
local players = require "players"
local distance, raised = players.distance, players.raised

---@class gauntlet.Body
---@field id integer the runtime's
---@field name string
---@field team string
---@field agent boolean
---@field alive boolean
---@field position gauntlet.Point of the feet
---@field chest number metres above them
---@field armed boolean it is on its feet, with a weapon and something to load it with
---@field busy boolean it is reloading, or recovering from an attack

---@class gauntlet.World
---@field ray fun(from: gauntlet.Point, to: gauntlet.Point, kind: "sight"|"fire"): boolean
---@field route fun(from: gauntlet.Point, to: gauntlet.Point): gauntlet.Point[]?
---@field sees fun(agent: integer, enemy: integer): boolean whether its detection meter is full and in sight
---@field describe fun(agent: integer): table wits_describe

local MUZZLE, EYE = 1.44, 1.65 -- metres, standing
local EFFECTIVE_RANGE = 18 -- metres
local WEAPON_RANGE = 35 -- metres; it applies to an enemy that no route leads to
local FRIEND_CLEARANCE, SPREAD = 0.5, 0.07 -- metres beside the line of fire, and more for each metre along it
local AWARE_FOR = 5 -- seconds after seeing an enemy or being hit by it
local FORGIVEN_BREAK = 0.35 -- seconds without a clear shot that pause the clock, and do not reset it
local TOKENS = 4
local NEWS_LASTS = 30 -- seconds for which a perceived position may be fired at
local AIM_TOLERANCE = 4 -- metres, for leading a runner

local judge = { LONGEST_HESITATION = 2, MOST_FAILED_MOVES = 6, SHORT_TACTIC = 1 }
judge.__index = judge

---@param world gauntlet.World
function judge.new(world)
  local counts = setmetatable({}, { __index = function() return 0 end })
  return setmetatable({
    world = world, counts = counts, misses = {}, now = 0,
    bodies = {}, by_id = {}, agents = {}, tactics = {}, trail = {},
  }, judge)
end

function judge:count(name, amount) self.counts[name] = self.counts[name] + (amount or 1) end

function judge:record(name, value) self.counts[name] = math.max(self.counts[name], value) end

function judge:state(id)
  self.agents[id] = self.agents[id] or { aware = {}, clock = 0, clear_at = 0, attacked_at = -math.huge, failures = {} }
  return self.agents[id]
end

function judge:miss(kind, id, what)
  local described = self.world.describe(id)
  local miss = {
    kind = kind, time = self.now, agent = self.by_id[id].name, what = what, why = described.text, size = 0,
    cause = ("%s/%s"):format(described.goal or "no goal", described.action or "no action"),
  }
  self.misses[#self.misses + 1] = miss
  return miss
end

-- Hesitation ----------------------------------------------------------------------------------------------------------

-- Rounds that miss fly on, so a friend beyond the enemy counts too.
function judge:is_friend_in_line(shooter, enemy)
  local from, to = shooter.position, enemy.position
  local x, y, length = to.x - from.x, to.y - from.y, math.max(distance(from, to), 0.01)
  for _, friend in ipairs(self.bodies) do
    if friend.alive and friend.team == shooter.team and friend ~= shooter then
      local at = friend.position
      local ahead = ((at.x - from.x) * x + (at.y - from.y) * y) / length
      local aside = math.abs((at.x - from.x) * y - (at.y - from.y) * x) / length
      local above = math.abs(at.z - from.z - (to.z - from.z) * ahead / length)
      if ahead > 0 and aside < FRIEND_CLEARANCE + SPREAD * ahead and above < EYE
        and (ahead < length or self.world.ray(raised(from, MUZZLE), raised(at, friend.chest), "fire")) then
        return true
      end
    end
  end
  return false
end

function judge:has_clear_shot(shooter, enemy)
  local metres = distance(shooter.position, enemy.position)
  return metres <= WEAPON_RANGE
    and self.world.ray(raised(shooter.position, MUZZLE), raised(enemy.position, enemy.chest), "fire")
    and not self:is_friend_in_line(shooter, enemy)
    and (metres <= EFFECTIVE_RANGE or not self.world.route(shooter.position, enemy.position))
end

function judge:has_free_token(shooter)
  local taken = 0
  for _, friend in ipairs(self.bodies) do
    if friend.agent and friend.team == shooter.team and friend ~= shooter
      and self.now - self:state(friend.id).attacked_at < judge.LONGEST_HESITATION then
      taken = taken + 1
    end
  end
  return taken < TOKENS
end

function judge:could_attack(shooter, state)
  local could = false
  for _, enemy in ipairs(self.bodies) do
    if enemy.alive and enemy.team ~= shooter.team then
      if self.world.sees(shooter.id, enemy.id) then state.aware[enemy.id] = self.now end
      could = could or self.now - (state.aware[enemy.id] or -math.huge) <= AWARE_FOR
        and self:has_clear_shot(shooter, enemy)
    end
  end
  return could and shooter.armed and self:has_free_token(shooter)
end

function judge:time_hesitation(shooter, seconds)
  local state = self:state(shooter.id)
  self:count("agent_seconds", seconds)
  if not self:could_attack(shooter, state) then
    if self.now - state.clear_at > FORGIVEN_BREAK then state.clock, state.miss = 0, nil end
    return
  end
  state.clear_at = self.now
  self:count("clear_seconds", seconds)
  if shooter.busy then return end
  if state.clock == 0 then self:count("chances") end
  state.clock = state.clock + seconds
  self:record("longest_hesitation", state.clock)
  if state.clock <= judge.LONGEST_HESITATION + 1e-3 then return end
  if not state.miss then
    self:count("hesitations")
    state.miss = self:miss("hesitation", shooter.id)
  end
  state.miss.size = state.clock
  state.miss.what = ("has a clear shot, and does not attack for %.1f s"):format(state.clock)
end

-- Acting on what was perceived ----------------------------------------------------------------------------------------

-- Notes where a body is, if its enemies could know: one of them has a line of sight to it, or it has given itself away.
function judge:note_exposure(body, is_plain)
  for _, other in ipairs(self.bodies) do
    is_plain = is_plain or other.alive and other.team ~= body.team
      and self.world.ray(raised(other.position, EYE), raised(body.position, EYE), "sight")
  end
  if is_plain then self.trail[#self.trail + 1] = { time = self.now, team = body.team, position = body.position } end
end

function judge:check_aim(shooter, aim)
  for index = #self.trail, 1, -1 do
    local seen = self.trail[index]
    if self.now - seen.time > NEWS_LASTS then break end
    if seen.team ~= shooter.team and distance(seen.position, aim) <= AIM_TOLERANCE then return end
  end
  for _, enemy in ipairs(self.bodies) do
    if enemy.team ~= shooter.team and distance(enemy.position, aim) <= AIM_TOLERANCE then
      self:count("unperceived")
      self:miss("unperceived", shooter.id, "attacks " .. enemy.name .. " where nobody could have perceived it")
      return
    end
  end
end

-- Lines ---------------------------------------------------------------------------------------------------------------

local function recalls(mind, test)
  for _, memory in ipairs(mind.memories) do
    if test(memory) then return true end
  end
  return false
end

local function sees_enemy(mind)
  return recalls(mind, function(memory) return memory.type == "contact" and memory.visible end) and "sees an enemy"
end

local function knows_dead(mind, line)
  return line.subject and recalls(mind, function(memory)
    return memory.type == "body" and (memory.about == line.subject or memory.id == line.subject)
  end) and "knows that the enemy is dead"
end

local function has_no_enemy(mind)
  return not recalls(mind, function(memory) return memory.type == "contact" end) and "knows of no enemy"
end

local function has_lost_nobody(mind, line)
  return knows_dead(mind, line) or recalls(mind, function(memory)
    return memory.type == "contact" and memory.visible and (memory.about == line.subject or memory.id == line.subject)
  end) and "sees that enemy"
end

local function has_no_order(_, _, state) return not state.order and "has no order" end

local function has_no_tactic(mind) return not (mind.squad and mind.squad.tactic) and "follows no tactic" end

-- For each concept, what says that its lines are untrue.
local CONTRADICTIONS = {
  lost_enemy = has_lost_nobody,
  saw_enemy = function(mind, line) return knows_dead(mind, line) or has_no_enemy(mind) end,
  reloading = function(mind) return mind.props.rounds ~= 0 and mind.facts.loaded and "has a loaded weapon" end,
  ordered = has_no_order, moving_up = has_no_order, guarding = has_no_order,
  moving_out = has_no_tactic, start_search = has_no_tactic,
}
for concept in ([[glimpsed heard_noise all_clear searching room_clear search_over sweeping found_nothing on_duty
  going_to_look confer confer_answer stand_down alarm_fell]]):gmatch("%S+") do
  CONTRADICTIONS[concept] = sees_enemy
end
for concept in ("suppressing closing_in ambushing taking_cover left_cover no_cover pinned"):gmatch("%S+") do
  CONTRADICTIONS[concept] = has_no_enemy
end

-- Events --------------------------------------------------------------------------------------------------------------

local on = {}

function on:bark(line)
  self:count("lines")
  local test = CONTRADICTIONS[line.name]
  local untrue = test and test(self.world.describe(line.agent), line, self:state(line.agent))
  if not untrue then return end
  self:count("contradictions")
  self:miss("line", line.agent, ("says %q, but %s"):format(line.text, untrue)).cause = line.name
end

function on:order(event) self:state(event.agent).order = event.name end

function on:order_stop(event) self:state(event.agent).order = nil end

function on:tactic(event)
  self:count("tactics")
  self.tactics[event.values.squad] = event.time
end

function on:tactic_stop(event)
  local seconds = event.time - (self.tactics[event.values.squad] or -math.huge)
  if seconds >= judge.SHORT_TACTIC - 1e-3 then return end
  self:count("short_tactics")
  local what = ("leads %s, which ends after %.2f s: %s"):format(event.name, seconds, event.message or event.reason)
  self:miss("tactic", event.agent, what).cause = event.name .. "/" .. event.reason
end

function on:move() self:count("moves") end

function on.error(_, event) error(event.message, 0) end

-- The rest are the game's own. `agent` is who did it.

function on:move_failed(event)
  local failures = self:state(event.agent).failures
  failures[#failures + 1] = event.time
  while event.time - failures[1] > 60 do table.remove(failures, 1) end
  self:count("failed_moves")
  self:record("most_failed_moves", #failures)
  self:miss("move", event.agent, ("fails a move, its number %d within a minute"):format(#failures)).size = #failures
end

-- A burst, a blow or a throw has left the attacker, toward the feet at `aim`.
function on:attack(event)
  local attacker = self.by_id[event.agent]
  self:note_exposure(attacker, true)
  if not attacker.agent then return end
  local state = self:state(event.agent)
  state.clock, state.miss, state.attacked_at = 0, nil, self.now
  self:count("attacks")
  self:check_aim(attacker, event.aim)
end

-- A hit or a death with no `agent` is the victim's own doing.
local function is_friendly(self, event)
  return not event.agent or self.by_id[event.agent].team == self.by_id[event.victim].team
end

function on:hit(event)
  self:count("hits")
  if is_friendly(self, event) then return self:count("friendly_hits") end
  self:count(self.by_id[event.victim].agent and "hits_on_agents" or "hits_on_player")
  if event.direct then self:state(event.victim).aware[event.agent] = self.now end
end

function on:death(event)
  self:count("deaths")
  self:count(self.by_id[event.victim].agent and "agent_deaths" or "player_deaths")
  if not is_friendly(self, event) then return end
  self:count("friendly_deaths")
  self:miss("friendly_fire", event.agent or event.victim, "kills " .. self.by_id[event.victim].name)
end

---@param event table as wits_describe_event gives it, or a move_failed, attack, hit or death of the game's
function judge:event(event)
  self.now = event.time
  if on[event.type] then on[event.type](self, event) end
end

---@param seconds number
---@param bodies gauntlet.Body[]
function judge:sample(seconds, bodies)
  local elapsed = seconds - (self.sampled_at or seconds)
  self.now, self.sampled_at, self.bodies = seconds, seconds, bodies
  for _, body in ipairs(bodies) do self.by_id[body.id] = body end
  for _, body in ipairs(bodies) do
    if body.alive then self:note_exposure(body) end
    if body.alive and body.agent then self:time_hesitation(body, elapsed) end
  end
end

---@return table<string, number> counts those named longest_ or most_ are maxima, and the rest are sums
---@return table[] misses
function judge:finish() return self.counts, self.misses end

return judge
