-- Draws the level of one round: a square cut from a map, with doors, a place for the player, and the cast's markers.
local SIDE = 56 -- cells, or metres
local NEW_DOORS = 8
local WALKABLE = { ["."] = true, ["/"] = true, ["+"] = true }
local STEPS = { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } }

-- What is built round the player. The glass is bulletproof, but the door can be kicked in.
local PENS = {
  snipe = { "~~~~~", "~~~~~", "~~.~~", "~~~~~", "~~~~~" },
  behind_glass = { "#---#", "|...|", "|...%", "|...|", "#---#" },
}

local levels = {}
local read_maps = {}

-- The rows of a Moving AI map or a text level, with no markers.
local function read(path)
  if read_maps[path] then return read_maps[path] end
  local rows, is_moving_ai = {}, path:find("%.map$")
  for line in io.lines(path) do
    line = line:gsub("\r", "")
    rows[#rows + 1] = is_moving_ai and line:gsub("[^.G]", "#"):gsub("G", ".") or line:gsub("[^#=~|:/+%%-]", ".")
  end
  read_maps[path] = is_moving_ai and table.move(rows, 5, #rows, 1, {}) or rows
  return read_maps[path]
end

-- Cells are kept by number, so that a missing one reads as nil and a neighbour is a sum.
local function key(x, y) return y * 256 + x end

local function cut(rows)
  local width, height, x, y = #rows[1], #rows
  repeat
    x, y = math.random(width), math.random(height)
  until rows[y]:sub(x, x) == "."
  local level = { width = math.min(width, SIDE), height = math.min(height, SIDE) }
  local left = math.max(0, math.min(x - SIDE // 2, width - level.width))
  local top = math.max(0, math.min(y - SIDE // 2, height - level.height))
  for row = 1, level.height do
    for column = 1, level.width do
      local is_edge = row == 1 or column == 1 or row == level.height or column == level.width
      level[key(column, row)] = is_edge and "#" or rows[top + row]:sub(left + column, left + column)
    end
  end
  return level, key(x - left, y - top)
end

-- The cells that can be walked to, nearest first, and the steps to each.
local function flood(level, from)
  local order, steps = { from }, { [from] = 0 }
  for _, cell in ipairs(order) do
    for _, step in ipairs(STEPS) do
      local beside = cell + key(step[1], step[2])
      if WALKABLE[level[beside]] and not steps[beside] then
        order[#order + 1], steps[beside] = beside, steps[cell] + 1
      end
    end
  end
  return order, steps
end

local function pick(level, from, nearest, farthest)
  local order, steps = flood(level, from)
  local fitting = {}
  for _, cell in ipairs(order) do
    if level[cell] == "." and steps[cell] >= nearest and steps[cell] <= farthest then fitting[#fitting + 1] = cell end
  end
  return fitting[1] and fitting[math.random(#fitting)]
end

local function build_pen(level, middle, pen)
  for y = -2, 2 do
    for x = -2, 2 do
      if level[middle + key(x, y)] ~= "." then return false end
    end
  end
  for y = -2, 2 do
    for x = -2, 2 do level[middle + key(x, y)] = pen[y + 3]:sub(x + 3, x + 3) end
  end
  return true
end

-- Walls up some gaps of three cells or fewer, each with a door in it, and then locks a third of all the doors.
local function hang_doors(level, near)
  local order, hung = flood(level, near), {}
  for _ = 1, 200 do
    local cell, across = order[math.random(#order)], math.random(2) == 1 and key(1, 0) or key(0, 1)
    local through = key(1, 1) - across
    local fits = #hung < NEW_DOORS and level[cell] == "." and level[cell - through] == "."
      and level[cell + through] == "."
    for _, side in ipairs { across, -across } do
      fits = fits and (level[cell + side] == "#" or level[cell + side] == "." and level[cell + 2 * side] == "#")
    end
    for _, other in ipairs(hung) do
      fits = fits and math.abs(other % 256 - cell % 256) + math.abs(other // 256 - cell // 256) > 5
    end
    if fits then
      level[cell - across], level[cell], level[cell + across], hung[#hung + 1] = "#", "/", "#", cell
    end
  end
  for _, cell in ipairs(order) do
    if (level[cell] == "/" or level[cell] == "+") and math.random(3) == 1 then level[cell] = "%" end
  end
end

local function mark(level, markers, from, nearest, farthest)
  local cells = {}
  for index = 1, #markers do
    cells[index] = pick(level, from, nearest, farthest)
    if not cells[index] then return nil end
    level.markers[cells[index]] = markers:sub(index, index)
  end
  return cells
end

local function try_to_draw(rows, player, allies, enemies)
  local level, start = cut(rows)
  level.markers = {}
  if level[start] ~= "." then return nil end
  local camp = pick(level, start, 16, 28)
  if not (camp and mark(level, "111", start, 4, 9) and mark(level, enemies, camp, 0, 4)
    and mark(level, allies, start, 1, 3)) then
    return nil
  end
  level.markers[start] = allies == "" and "p" or "l"
  if PENS[player] and not build_pen(level, start, PENS[player]) then return nil end
  hang_doors(level, camp)
  local lines, marked = {}, 0
  for y = 1, level.height do
    local line = {}
    for x = 1, level.width do
      local marker = level[key(x, y)] == "." and level.markers[key(x, y)]
      line[x], marked = marker or level[key(x, y)], marked + (marker and 1 or 0)
    end
    lines[y] = table.concat(line)
  end
  return marked == 4 + #allies + #enemies and table.concat(lines, "\n") .. "\n" or nil
end

---@param path string of a map
---@param seed integer
---@param player string
---@param allies string a marker for each
---@param enemies string
---@return string the text of a level
function levels.draw(path, seed, player, allies, enemies)
  math.randomseed(seed)
  for _ = 1, 10000 do
    local text = try_to_draw(read(path), player, allies, enemies)
    if text then return text end
  end
  error(path .. " has no room for a round")
end

return levels
