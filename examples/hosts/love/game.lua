-- The rules: the game moves the bodies, and Wits tells the guards' bodies what to do.
local level = require "level"
local native = require "native"
local C, vec = native.C, native.vec

local THIEF_SPEED = 4 -- metres a second
local PACES = { walk = 1.6, run = 3.6 }
local TURN_SPEED = 6 -- radians a second
local LOOK_SECONDS, GRAB_SECONDS, SPEECH_SECONDS = 1.5, 0.2, 2.5
local GEM_REACH, GRAB_REACH, KNOCK_CARRIES = 0.7, 1.3, 16 -- metres
local NAMES = { "Ada", "Boris" }

---@class love.Guard: love.Point
---@field id number
---@field name string
---@field angle number
---@field action string?
---@field task {command: number, route: love.Point[]?, speed: number?, name: string?, ends: number?}?
---@field speech {text: string, ends: number}?

---@class love.Game
---@field ai any
---@field grid any
---@field time number
---@field thief {id: number, x: number, y: number}
---@field guards love.Guard[]
---@field gems love.Point[]
---@field knock {x: number, y: number, time: number}?
---@field news string?
---@field is_over boolean?
local Game = {}
Game.__index = Game

---@param a love.Point
---@param b love.Point
---@return number
local function distance(a, b)
  return math.sqrt((a.x - b.x) ^ 2 + (a.y - b.y) ^ 2)
end

---@param add function wits_add_agent or one of its like
---@param at love.Point
---@param fields table<string, any>
---@return number id which fits in a Lua number
function Game:add(add, at, fields)
  fields.position = vec(at.x, at.y)
  local id = tonumber(add(self.ai, native.default("object_def", fields)))
  return id ~= 0 and id or error(native.text(C.wits_last_error(self.ai)), 0)
end

---@param scripts string a folder
---@return love.Game
function Game.new(scripts)
  local self = setmetatable({ grid = level.new_grid(), time = 0, gems = level.find "$", guards = {} }, Game)
  local config = native.default("config", { scripts = scripts, world = C.wits_grid_world(self.grid), watch = true })
  self.ai = native.create(C.wits_create, config)
  local start = level.find("@")[1]
  local thief = self:add(C.wits_add_entity, start, { name = "thief", team = "thieves" })
  self.thief = { id = thief, x = start.x, y = start.y }
  for _, post in ipairs(level.find ".") do self:add(C.wits_add_place, post, { kind = "post" }) end
  for i, at in ipairs(level.find "G") do
    local id = self:add(C.wits_add_agent, at, { character = "watchman", name = NAMES[i], team = "guards" })
    self.guards[i] = { id = id, name = NAMES[i], x = at.x, y = at.y, angle = 0 }
  end
  return self
end

function Game:close()
  C.wits_destroy(self.ai)
  C.wits_grid_destroy(self.grid)
end

---@param news string
function Game:tell(news)
  self.news = news
  print(news)
end

function Game:make_noise()
  self.knock = { x = self.thief.x, y = self.thief.y, time = self.time }
  local position = vec(self.thief.x, self.thief.y)
  C.wits_noise(self.ai, native.default("noise_def", { kind = "knock", position = position, radius = KNOCK_CARRIES }))
end

---@param guard love.Guard
---@return string
function Game:why(guard)
  return native.text(C.wits_why(self.ai, guard.id)) or ""
end

---@param dx number metres
---@param dy number
function Game:move_thief(dx, dy)
  local thief = self.thief
  if level.has_room(self.grid, thief.x + dx, thief.y) then thief.x = thief.x + dx end
  if level.has_room(self.grid, thief.x, thief.y + dy) then thief.y = thief.y + dy end
  C.wits_set_pose(self.ai, thief.id, vec(thief.x, thief.y), vec(dx, dy))
  for i = #self.gems, 1, -1 do
    if distance(thief, self.gems[i]) < GEM_REACH then
      table.remove(self.gems, i)
      self.is_over = #self.gems == 0
      self:tell(self.is_over and "You have them all!" or ("Gems left: %d"):format(#self.gems))
    end
  end
end

---@param guard love.Guard
---@param route love.Point[]
---@param step number metres
---@param seconds number
local function walk(guard, route, step, seconds)
  local to = route[1]
  local left = distance(guard, to)
  if left <= step then
    guard.x, guard.y = to.x, to.y
    table.remove(route, 1)
    return
  end
  local dx, dy = (to.x - guard.x) / left, (to.y - guard.y) / left
  guard.x, guard.y = guard.x + dx * step, guard.y + dy * step
  local heading = (dy < 0 and -1 or 1) * math.acos(math.max(-1, math.min(1, dx)))
  local turn = (heading - guard.angle + math.pi) % (2 * math.pi) - math.pi
  guard.angle = guard.angle + math.max(-TURN_SPEED * seconds, math.min(TURN_SPEED * seconds, turn))
end

---@param guard love.Guard
---@param succeeded boolean
function Game:finish(guard, succeeded)
  C.wits_finish(self.ai, guard.task.command, succeeded)
  guard.task = nil
end

---@param guard love.Guard
---@param seconds number
function Game:carry_out(guard, seconds)
  local task = guard.task
  if not task then return end
  if task.route and #task.route > 0 then
    walk(guard, task.route, task.speed * seconds, seconds)
  elseif task.ends and self.time < task.ends then
    if task.name == "look" then guard.angle = guard.angle + math.pi * seconds / LOOK_SECONDS end
  elseif task.name == "grab" then
    self.is_over = self.is_over or distance(guard, self.thief) <= GRAB_REACH
    if self.is_over then self:tell("Caught by " .. guard.name) end
    self:finish(guard, true)
  else
    self:finish(guard, task.route ~= nil or task.name ~= nil)
  end
end

---@param guard love.Guard
---@param type string
---@param event any
function Game:hear(guard, type, event)
  local command, name = tonumber(event.command) --[[@as number]], native.text(event.name)
  if type == "move" then
    local speed = PACES[native.string_in(event.values, "pace")] or PACES.walk
    guard.task = { command = command, route = level.route(self.grid, guard, event.position), speed = speed }
  elseif type == "animate" then
    local lasts = name == "grab" and GRAB_SECONDS or LOOK_SECONDS
    guard.task = { command = command, name = name, ends = self.time + lasts }
  elseif type == "use" then
    C.wits_finish(self.ai, command, false)
  elseif type == "cancel" and guard.task and guard.task.command == command then
    guard.task = nil
  elseif type == "action_start" then
    guard.action = name
  elseif type == "bark" then
    guard.speech = { text = native.text(event.text) or "", ends = self.time + SPEECH_SECONDS }
    print(("%s: %s"):format(guard.name, guard.speech.text))
  end
end

function Game:read_events()
  while true do
    local event = C.wits_next_event(self.ai)
    if event == nil then return end
    local type = native.text(C.wits_event_name(event.type)) or ""
    if type == "reload" and event.ok then
      self:tell "Scripts reloaded"
    elseif type == "reload" or type == "error" then
      self:tell(native.text(event.message) or type)
    end
    for _, guard in ipairs(self.guards) do
      if event.agent == guard.id then self:hear(guard, type, event) end
    end
  end
end

---@param seconds number
---@param right number from -1 to 1
---@param down number
function Game:update(seconds, right, down)
  if self.is_over then return end
  self.time = self.time + seconds
  local step = THIEF_SPEED * seconds / math.max(1, math.sqrt(right ^ 2 + down ^ 2))
  self:move_thief(right * step, down * step)
  for _, guard in ipairs(self.guards) do
    if not self.is_over then self:carry_out(guard, seconds) end
    C.wits_set_pose(self.ai, guard.id, vec(guard.x, guard.y), vec(math.cos(guard.angle), math.sin(guard.angle)))
  end
  C.wits_grid_sync(self.grid, self.ai)
  C.wits_tick(self.ai, seconds)
  self:read_events()
end

return Game
