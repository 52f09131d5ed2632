-- A game for tests of agents that act together: bodies walk at 2 m/s, and an animation lasts its `seconds`.
local host = require "wits.host"

local Crowd = {}
Crowd.__index = Crowd

local TICK = 0.02

function Crowd.new(script)
  local self = setmetatable({ script = script, events = {}, commands = {}, at = {}, names = {} }, Crowd)
  self.ai = assert(host.new {
    scripts = "ai",
    read_scripts = function() return { ["main.lua"] = 'local wits = require "wits"\n' .. self.script } end,
  })
  return self
end

function Crowd:add(name, x, y, more)
  local def = { name = name, character = "c", team = "red", position = { x, y, 0 } }
  for key, value in pairs(more or {}) do def[key] = value end
  local id = assert(self.ai:add_agent(def))
  self.at[id], self.names[id] = { x, y, 0 }, name
  return id
end

function Crowd:reload(script)
  self.script = script
  assert(self.ai:reload())
end

local function is_over(self, command)
  if command.type ~= "move" then return self.ai:time() >= command.time + (command.values or {}).seconds - 1e-9 end
  local at, to = self.at[command.agent], command.position
  local left = math.sqrt((to.x - at[1]) ^ 2 + (to.y - at[2]) ^ 2)
  local part = left > 2 * TICK and 2 * TICK / left or 1
  at[1], at[2] = at[1] + (to.x - at[1]) * part, at[2] + (to.y - at[2]) * part
  self.ai:set_pose(command.agent, at)
  return part == 1
end

local function read_events(self)
  for event in self.ai:events() do
    assert(event.type ~= "error" or self.expects_errors, event.message)
    self.events[#self.events + 1] = event
    if event.type == "move" or event.type == "animate" then table.insert(self.commands, event) end
    for i = event.type == "cancel" and #self.commands or 0, 1, -1 do
      if self.commands[i].command == event.command then table.remove(self.commands, i) end
    end
  end
end

-- Calls `each` after every tick, and stops early if it returns true.
function Crowd:play(seconds, each)
  for _ = 1, math.floor(seconds / TICK + 0.5) do
    read_events(self)
    for i = #self.commands, 1, -1 do
      if is_over(self, self.commands[i]) then assert(self.ai:finish(table.remove(self.commands, i).command, true)) end
    end
    assert(self.ai:tick(TICK))
    read_events(self)
    if each and each() then return true end
  end
  return false
end

function Crowd:all(type, name, agent)
  local found = {}
  for _, event in ipairs(self.events) do
    if event.type == type and event.name == (name or event.name) and event.agent == (agent or event.agent) then
      found[#found + 1] = event
    end
  end
  return found
end

-- The names of the agents that had such events, in order.
function Crowd:who(type, name)
  local names = {}
  for i, event in ipairs(self:all(type, name)) do names[i] = self.names[event.agent] end
  return table.concat(names, " ")
end

-- The agents that are playing an animation.
function Crowd:playing(name)
  local agents = {}
  for _, command in ipairs(self.commands) do
    if command.name == name then agents[#agents + 1] = command.agent end
  end
  return agents
end

-- Every event, as text.
function Crowd:story()
  local lines = {}
  for i, event in ipairs(self.events) do
    lines[i] = ("%.2f %s %s %s %s %s"):format(event.time, self.names[event.agent], event.type, event.name, event.reason,
      event.message)
  end
  return table.concat(lines, "\n")
end

return Crowd
