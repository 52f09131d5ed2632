-- A small game for the tests of shared facts and queues. Bodies walk at 5 m/s, and an animation takes a second unless
-- `seconds` has another time for its name.
local host = require "wits.host"

local STEP, SPEED = 0.1, 5

local Game = {}
Game.__index = Game

local function new(script, config)
  local game = setmetatable({ script = script, log = {}, at = {}, names = {}, commands = {}, seconds = {} }, Game)
  config = config or {}
  config.scripts, config.seed = "ai", 1
  config.read_scripts = function() return { ["main.lua"] = 'local wits = require "wits"\n' .. game.script } end
  game.ai = assert(host.new(config))
  return game
end

function Game:add(name, character, team, x, y)
  local position = { x or 0, y or 0, 0 }
  local id = assert(self.ai:add_agent { name = name, character = character, team = team, position = position })
  self.at[id], self.names[id] = position, name
  return id
end

function Game:place(name, kind, x, y)
  local id = assert(self.ai:add_place { name = name, kind = kind, position = { x, y or 0, 0 } })
  self.names[id] = name
  return id
end

function Game:edit(from, to)
  local first, last = assert(self.script:find(from, 1, true))
  self.script = self.script:sub(1, first - 1) .. to .. self.script:sub(last + 1)
end

function Game:reload(from, to)
  if from then self:edit(from, to) end
  assert(self.ai:reload())
end

function Game:save_and_load()
  assert(self.ai:load(assert(self.ai:save())))
end

function Game:is_finished(command)
  if command.type ~= "move" then return self.ai:time() - command.time >= (self.seconds[command.name] or 1) - 1e-6 end
  local at = self.at[command.agent]
  local x, y = command.position.x - at[1], command.position.y - at[2]
  local left = math.sqrt(x * x + y * y)
  if left < 1e-6 then return true end
  local part = math.min(1, SPEED * STEP / left)
  at[1], at[2] = at[1] + x * part, at[2] + y * part
  assert(self.ai:set_pose(command.agent, at))
  return false
end

function Game:drain()
  for event in self.ai:events() do
    assert(event.type ~= "error", event.message)
    table.insert(self.log, event)
    if event.type == "move" or event.type == "animate" then table.insert(self.commands, event) end
    for index, command in ipairs(self.commands) do
      if event.type == "cancel" and command.command == event.command then table.remove(self.commands, index) end
    end
    if self.on_event then self.on_event(event) end
  end
end

function Game:play(seconds)
  for _ = 1, math.floor(seconds / STEP + 0.5) do
    self:drain()
    for index = #self.commands, 1, -1 do
      if self:is_finished(self.commands[index]) then
        self.ai:finish(table.remove(self.commands, index).command, true)
      end
    end
    assert(self.ai:tick(STEP))
    self:drain()
  end
end

function Game:fail_command(agent)
  for index, command in ipairs(self.commands) do
    if command.agent == agent then return self.ai:finish(table.remove(self.commands, index).command, false) end
  end
end

-- The logged events that have all of these fields.
function Game:events(fields)
  local found = {}
  for _, event in ipairs(self.log) do
    local matches = true
    for key, value in pairs(fields) do matches = matches and event[key] == value end
    if matches then table.insert(found, event) end
  end
  return found
end

-- The names of those events' agents, in order.
function Game:who(fields)
  local names = {}
  for index, event in ipairs(self:events(fields)) do names[index] = self.names[event.agent] end
  return table.concat(names, " ")
end

function Game:trace()
  local lines = {}
  for _, event in ipairs(self.log) do
    if event.agent then
      lines[#lines + 1] = ("%.1f %s %s %s %s"):format(event.time, event.agent, event.type, event.name, event.message)
    end
  end
  return table.concat(lines, "\n")
end

-- Raises an error unless a recording replays to its end without a difference.
local function replay(bytes)
  local player <close> = assert(host.open_replay { bytes = bytes })
  local steps = 0
  while player:step() do steps = steps + 1 end
  assert(steps > 0 and player:state() == "faithful", player:state())
end

return { new = new, replay = replay }
