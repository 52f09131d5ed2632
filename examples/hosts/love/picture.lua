-- Drawing the game.
local graphics = require("love").graphics
local level = require "level"

local SCALE = 40 -- pixels to the metre
local LAMP_RANGE, LAMP_ANGLE, LAMP_RAYS = 7, math.rad(90), 40 -- as the guards' sight, in ai/watchman.lua
local REASONS_TOP = 356 -- pixels
local HELP = "Take the gems.   Arrows: move   Space: knock   Tab: ask why   R: again   Edit ai/watchman.lua and save."

---@param point love.Point
---@return number, number
local function pixels(point)
  return point.x * SCALE, point.y * SCALE
end

---@param text string
---@param at love.Point
---@param below number pixels
local function label(text, at, below)
  local x, y = pixels(at)
  graphics.printf(text, math.floor(x) - 100, math.floor(y) + below, 200, "center")
end

---@param game love.Game
---@param guard love.Guard
local function draw_lamp(game, guard)
  graphics.setColor(1, guard.action == "chase" and 0.3 or 0.9, 0.3, 0.16)
  local x, y = pixels(guard)
  local last_x, last_y
  for ray = 0, LAMP_RAYS do
    local angle = guard.angle + LAMP_ANGLE * (ray / LAMP_RAYS - 0.5)
    local end_x, end_y = pixels(level.look(game.grid, guard, angle, LAMP_RANGE))
    if last_x then graphics.polygon("fill", x, y, last_x, last_y, end_x, end_y) end
    last_x, last_y = end_x, end_y
  end
end

---@param point love.Point
---@param radius number metres
---@param mode "fill"|"line"
---@param sides integer?
local function disc(point, radius, mode, sides)
  local x, y = pixels(point)
  graphics.circle(mode, x, y, radius * SCALE, sides or 32)
end

---@param game love.Game
local function draw_people(game)
  graphics.setColor(0.4, 0.7, 1)
  disc(game.thief, 0.3, "fill")
  local knock = game.knock
  if knock and game.time < knock.time + 0.5 then disc(knock, 6 * (game.time - knock.time), "line") end
  for _, guard in ipairs(game.guards) do
    graphics.setColor(0.95, 0.4, 0.3)
    disc(guard, 0.35, "fill")
    graphics.setColor(0.75, 0.75, 0.8)
    label(("%s: %s"):format(guard.name, guard.action or "idle"), guard, 16)
    graphics.setColor(1, 1, 1)
    if guard.speech and game.time < guard.speech.ends then label(guard.speech.text, guard, -34) end
  end
end

---@param game love.Game
local function draw_reasons(game)
  local width = graphics.getWidth() / #game.guards
  graphics.setScissor(0, REASONS_TOP, graphics.getWidth(), #level.rows * SCALE - REASONS_TOP)
  graphics.setColor(0, 0, 0, 0.8)
  graphics.rectangle("fill", 0, 0, graphics.getDimensions())
  graphics.setColor(1, 1, 1)
  for i, guard in ipairs(game.guards) do
    local reasons = game:why(guard):gsub("%([^()]*/ai/", "(")
    graphics.printf(reasons, (i - 1) * width + 12, REASONS_TOP + 8, width - 24)
  end
  graphics.setScissor()
end

---@param game love.Game
---@param with_reasons boolean
return function(game, with_reasons)
  graphics.clear(0.08, 0.09, 0.12)
  for _, guard in ipairs(game.guards) do draw_lamp(game, guard) end
  graphics.setColor(0.25, 0.28, 0.36)
  for _, wall in ipairs(level.find "#") do
    graphics.rectangle("fill", (wall.x - 0.5) * SCALE, (wall.y - 0.5) * SCALE, SCALE, SCALE)
  end
  graphics.setColor(0.3, 0.95, 0.6)
  for _, gem in ipairs(game.gems) do disc(gem, 0.28, "fill", 4) end
  draw_people(game)
  if with_reasons then draw_reasons(game) end

  local bottom = #level.rows * SCALE
  graphics.setColor(0.7, 0.7, 0.75)
  graphics.print(HELP, 12, bottom + 10)
  graphics.setColor(1, 0.9, 0.4)
  graphics.printf(game.news or "", 12, bottom + 34, graphics.getWidth() - 24)
end
