-- The level, as a Wits grid of one-metre cells.
local ffi = require "ffi"
local native = require "native"
local C, vec = native.C, native.vec

local BODY_RADIUS = 0.3 -- metres
local EYE_HEIGHT = 1.6

local level = {}

-- # is a wall, @ the thief, $ a gem, G a guard and . a post on the guards' rounds.
level.rows = {
  "########################",
  "#@ $  #         #      #",
  "#     #  .    . #  $   #",
  "#     #   ##           #",
  "#         ##  G     .  #",
  "#     #         #      #",
  "### ######  ######## ###",
  "#        #  #          #",
  "#  .     #  #   ##     #",
  "#               ##  .  #",
  "#   ##   #  #          #",
  "# $ ## G #  #  .     $ #",
  "#        #  #          #",
  "########################",
}

---@class love.Point
---@field x number
---@field y number

---The middle of each cell that holds this character.
---@param character string
---@return love.Point[]
function level.find(character)
  local found = {}
  for y, row in ipairs(level.rows) do
    for x = 1, #row do
      if row:sub(x, x) == character then found[#found + 1] = { x = x - 0.5, y = y - 0.5 } end
    end
  end
  return found
end

---@return any grid
function level.new_grid()
  local config = native.default("grid_config", { width = #level.rows[1], height = #level.rows })
  local grid = native.create(C.wits_grid_create, config)
  for _, wall in ipairs(level.find "#") do
    C.wits_grid_set_terrain(grid, { wall.x - 0.5, wall.y - 0.5 }, C.WITS_TERRAIN_WALL)
  end
  return grid
end

---@param grid any
---@param x number
---@param y number
---@return boolean
function level.has_room(grid, x, y)
  return C.wits_grid_can_walk_straight(grid, vec(x, y), vec(x, y), BODY_RADIUS)
end

---The points to walk to in turn, or nil when there is no way.
---@param grid any
---@param from love.Point
---@param to love.Point
---@return love.Point[]?
function level.route(grid, from, to)
  local request = native.default("path_request", { from = vec(from.x, from.y), to = vec(to.x, to.y) })
  local found = ffi.new "const wits_path *[1]" --[[@as any]]
  if C.wits_grid_find_path(grid, request, found) ~= C.WITS_OK or found[0].length == math.huge then return nil end
  local route = {}
  for i = 1, tonumber(found[0].point_count) do
    route[i] = { x = found[0].points[i - 1].x, y = found[0].points[i - 1].y }
  end
  return route
end

---Where a look in that direction ends.
---@param grid any
---@param from love.Point
---@param angle number
---@param range number
---@return love.Point
function level.look(grid, from, angle, range)
  local far = vec(from.x + range * math.cos(angle), from.y + range * math.sin(angle), EYE_HEIGHT)
  return C.wits_grid_trace(grid, C.WITS_RAY_SIGHT, vec(from.x, from.y, EYE_HEIGHT), far)
end

return level
