-- Scripted players, who play as people do. This file needs nothing but Lua, so any engine can run it.
--
--     local think = players.new("circle_strafe", host, seed)
--     ... ten times a second or more: local input = think(seconds)
--
-- Points are { x, y, z } in metres, with z up. A player knows where its enemies are, as someone who has played the
-- level before does, but fires only along a clear line and after a person's reaction time.

---@class gauntlet.Point
---@field x number
---@field y number
---@field z number

---@class gauntlet.Host
---@field position fun(): gauntlet.Point of the player's feet
---@field enemies fun(): gauntlet.Point[] the feet of the living ones
---@field ray fun(from: gauntlet.Point, to: gauntlet.Point): boolean whether a shot would pass
---@field route fun(from: gauntlet.Point, to: gauntlet.Point): gauntlet.Point[]? its corners, or nil if there is none

---@class gauntlet.Input
---@field move gauntlet.Point? a direction; nil stands still
---@field stance "run"|"walk"|"crouch"
---@field aim gauntlet.Point? the feet of the enemy to face
---@field fire boolean

local CHEST = 1.4 -- metres
local KNEE = 0.5 -- metres
local REACTION = 0.3 -- seconds from a clear line to the first shot
local BURST_EVERY = 0.9 -- seconds
local LONGEST_SHOT = 35 -- metres
local NEW_ROUTE_EVERY = 0.5 -- seconds
local DIRECTIONS = {}
for index, x in ipairs { 1, 0.7071, 0, -0.7071, -1, -0.7071, 0, 0.7071 } do
  DIRECTIONS[index] = { x = x, y = ({ 0, 0.7071, 1, 0.7071, 0, -0.7071, -1, -0.7071 })[index], z = 0 }
end

local function along(point, direction, metres)
  return { x = point.x + direction.x * metres, y = point.y + direction.y * metres, z = point.z }
end

local function raised(point, metres) return { x = point.x, y = point.y, z = point.z + metres } end

local function distance(a, b)
  local x, y, z = a.x - b.x, a.y - b.y, a.z - b.z
  return math.sqrt(x * x + y * y + z * z)
end

local function toward(from, to)
  local x, y = to.x - from.x, to.y - from.y
  local length = math.max(math.sqrt(x * x + y * y), 1e-9)
  return { x = x / length, y = y / length, z = 0 }
end

-- `direction` times `ahead`, plus its left-hand side times `aside`.
local function mixed(direction, ahead, aside)
  return { x = direction.x * ahead - direction.y * aside, y = direction.y * ahead + direction.x * aside, z = 0 }
end

-- What every way of playing can do ------------------------------------------------------------------------------------

local player = {}
player.__index = player

-- From 0 to 1. Each player has a generator of its own, so that it draws the same numbers in every engine.
function player:random()
  self.state = (self.state * 1103515245 + 12345) % 2147483648
  return (self.state >> 8) / 8388608
end

function player:has_line(from, to) return self.host.ray(raised(from, CHEST), raised(to, CHEST)) end

function player:has_room(from, direction, metres)
  return self.host.ray(raised(from, KNEE), raised(along(from, direction, metres), KNEE))
end

-- The nearest enemy in the line of fire, or else the nearest.
function player:choose_enemy()
  local best, lowest = nil, math.huge
  for _, enemy in ipairs(self.host.enemies()) do
    local metres = distance(self.at, enemy)
    local score = metres + (metres <= LONGEST_SHOT and self:has_line(self.at, enemy) and 0 or 1000)
    if score < lowest then best, lowest = enemy, score end
  end
  self.enemy, self.sees = best, lowest < 1000
end

-- The direction of the route to `goal`, or nil once there or if there is no route.
function player:head_for(goal)
  if distance(self.at, goal) < 0.35 then return nil end
  if self.now >= self.route_until or distance(goal, self.goal) > 1 then
    self.corners, self.goal, self.route_until = self.host.route(self.at, goal) or {}, goal, self.now + NEW_ROUTE_EVERY
  end
  while self.corners[1] and distance(self.at, self.corners[1]) < 0.45 and self.corners[2] do
    table.remove(self.corners, 1)
  end
  return self.corners[1] and toward(self.at, self.corners[1])
end

-- 1 or -1, which changes after between `shortest` and `longest` seconds.
function player:side(shortest, longest)
  if self.now >= self.side_until then
    self.sign, self.side_until = -self.sign, self.now + shortest + self:random() * (longest - shortest)
  end
  return self.sign
end

-- Moves across the enemy's view, at about `metres` from it, and turns back at a wall.
function player:strafe(metres, shortest, longest)
  if not self.sees then return self:head_for(self.enemy) end
  local line = toward(self.at, self.enemy)
  local closing = math.max(-1, math.min(1, (distance(self.at, self.enemy) - metres) / 3))
  if not self:has_room(self.at, mixed(line, 0, self.sign), 0.9) then self.side_until = 0 end
  return mixed(line, closing, self:side(shortest, longest))
end

-- The reachable spot within `reach` metres that `rate` scores highest, and rate's second result for it.
function player:find_spot(reach, rate)
  local found = {}
  for x = -reach, reach do
    for y = -reach, reach do
      local spot = { x = self.at.x + x, y = self.at.y + y, z = self.at.z }
      local score, detail = rate(spot)
      if score then found[#found + 1] = { spot, detail, score - distance(self.at, spot) / 100, #found } end
    end
  end
  table.sort(found, function(a, b) return a[3] > b[3] or a[3] == b[3] and a[4] < b[4] end)
  for _, each in ipairs(found) do
    local corners = self.host.route(self.at, each[1])
    if corners and distance(corners[#corners], each[1]) < 0.5 then return each[1], each[2] end
  end
end

-- The ways of playing. Each gives a direction to move in and a stance. ------------------------------------------------

local styles = {}

function styles.stand() return nil, "walk" end

function styles.sidestep(self) return self:strafe(10, 4, 6), self.sees and "walk" or "run" end

function styles.circle_strafe(self) return self:strafe(7, 6, 12), "run" end

function styles.zigzag(self) return self:strafe(4, 0.4, 0.9), "run" end

function styles.rush(self)
  return (not self.sees or distance(self.at, self.enemy) > 1.5) and self:head_for(self.enemy) or nil, "run"
end

function styles.kite(self)
  local metres = distance(self.at, self.enemy)
  if metres > 20 then return self:head_for(self.enemy), "run" end
  if metres > 15 then return nil, "run" end
  local away = toward(self.enemy, self.at)
  for _, way in ipairs { away, mixed(away, 0.7, self.sign * 0.7), mixed(away, 0, self.sign) } do
    if self:has_room(self.at, way, 1.5) then return way, "run" end
  end
  self.sign = -self.sign
  return mixed(away, 0, self.sign), "run"
end

function styles.camp_corner(self)
  self.spot = self.spot or self:find_spot(8, function(spot)
    local walls = 0
    for _, direction in ipairs(DIRECTIONS) do
      walls = walls + (self:has_line(spot, along(spot, direction, 1.2)) and 0 or 1)
    end
    return walls <= 5 and walls
  end) or self.at
  local way = self:head_for(self.spot)
  return way, way and "run" or "crouch"
end

-- Steps out for a burst and back, and looks for another pillar once the enemy has come round this one.
function styles.peek(self)
  if self.now >= (self.search_at or 0) and (not self.spot or self:has_line(self.spot, self.enemy)) then
    self.search_at = self.now + 2
    self.spot, self.out = self:find_spot(5, function(spot)
      if self:has_line(spot, self.enemy) then return nil end
      for sign = -1, 1, 2 do
        local side = mixed(toward(spot, self.enemy), 0, sign)
        local out = along(spot, side, 1.5)
        if self:has_line(out, self.enemy) and self:has_room(spot, side, 1.9) then return 0, out end
      end
    end)
  end
  if not self.spot then return styles.circle_strafe(self) end
  return self:head_for(self:side(1, 1.6) > 0 and self.out or self.spot), "run"
end

-- Runs in and out through the nearest gap between two walls.
function styles.doorway_dance(self)
  if not self.spot then
    self.spot, self.through = self:find_spot(12, function(spot)
      for index = 1, 3, 2 do
        local across, through = DIRECTIONS[index], DIRECTIONS[index + 2]
        local function is_walled(at, metres) return not self:has_line(at, along(at, across, metres)) end
        if is_walled(spot, 1.6) and is_walled(spot, -1.6) and not is_walled(along(spot, through, 1.5), 1.6)
          and self:has_line(along(spot, through, -2), along(spot, through, 2)) then
          return 0, through
        end
      end
    end)
    self.spot = self.spot or self.at
  end
  return self:head_for(along(self.spot, self.through or DIRECTIONS[1], 2 * self:side(0.8, 1.4))), "run"
end

-- The host starts this one where no route leads. It ducks between volleys.
function styles.snipe(self) return nil, self:side(1.5, 4) > 0 and "walk" or "crouch" end

-- The host starts this one behind something that stops shots but not sight.
function styles.behind_glass(self)
  self.spot = self.spot or self.at
  return self:head_for(along(self.spot, DIRECTIONS[1], 0.9 * self:side(1, 3))), "walk"
end

local players = {
  distance = distance,
  raised = raised,
  NAMES = {
    "stand", "sidestep", "circle_strafe", "zigzag", "rush", "kite", "camp_corner", "peek", "doorway_dance", "snipe",
    "behind_glass",
  },
}

---@param name string one of players.NAMES
---@param host gauntlet.Host
---@param seed integer
---@return fun(seconds: number): gauntlet.Input
function players.new(name, host, seed)
  local style = assert(styles[name], "there is no such player")
  local self = setmetatable({
    host = host, state = seed * 7919 % 2147483648, sign = 1, side_until = 0, route_until = 0, fire_at = 0,
  }, player)
  return function(seconds)
    self.now, self.at = seconds, host.position()
    self:choose_enemy()
    if not self.enemy then return { stance = "walk", fire = false } end
    if not self.sees then self.fire_at = math.max(self.fire_at, seconds + REACTION) end
    local fire = self.sees and seconds >= self.fire_at
    if fire then self.fire_at = seconds + BURST_EVERY end
    local move, stance = style(self)
    return { move = move, stance = stance, aim = self.enemy, fire = fire }
  end
end

return players
