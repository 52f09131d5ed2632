-- Night shift: a LÖVE game whose guards are run by Wits. LÖVE's Lua is LuaJIT, so libwits has to be built with its
-- private Lua 5.4, as docs/programmers/building.md shows.
local love = require "love"
local Game = require "game" --[[@as love.Game]]
local draw = require "picture"

local STEP = 1 / 60 -- seconds
local LONGEST_FRAME = 0.25

---@type love.Game
local game
local owed_seconds = 0
local with_reasons = false

---Replaces the game, unless the scripts do not load.
local function start()
  local started, made = pcall(Game.new, love.filesystem.getSource() .. "/ai")
  if not started and not game then error(made, 0) end
  if not started then return game:tell(tostring(made)) end
  if game then game:close() end
  game = made
  game:tell(("Gems left: %d"):format(#game.gems))
end

---@param less string
---@param more string
---@return number
local function axis(less, more)
  return (love.keyboard.isDown(more) and 1 or 0) - (love.keyboard.isDown(less) and 1 or 0)
end

function love.load()
  io.stdout:setvbuf "no"
  start()
end

---@param seconds number
function love.update(seconds)
  owed_seconds = owed_seconds + math.min(seconds, LONGEST_FRAME)
  while owed_seconds >= STEP do
    owed_seconds = owed_seconds - STEP
    game:update(STEP, axis("left", "right"), axis("up", "down"))
  end
end

function love.draw()
  draw(game, with_reasons)
end

---@param key string
function love.keypressed(key)
  if key == "space" then game:make_noise() end
  if key == "tab" then with_reasons = not with_reasons end
  if key == "r" then start() end
  if key == "escape" then love.event.quit() end
end

function love.quit()
  if game then game:close() end
end
