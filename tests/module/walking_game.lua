-- A small game for the tests of changing sides, deaths, teleports and earshot. Bodies walk in straight lines at
-- 1.4 m/s, and every animation takes half a second.
local host = require "wits.host"

local STEP, SPEED, ANIMATION_SECONDS = 0.05, 1.4, 0.5

local World = {}
World.__index = World

local function new(script, callbacks)
  local files = { ["main.lua"] = 'local wits = require "wits"\n' .. script }
  local function read_scripts() return files end
  local ai = assert(host.new { scripts = "ai", seed = 1, world = callbacks, read_scripts = read_scripts })
  return setmetatable({ ai = ai, log = {}, at = {}, commands = {} }, World)
end

function World:add(character, team, x, y, z)
  local def = { character = character, team = team, position = { x, y, z or 0 } }
  local id = assert(character and self.ai:add_agent(def) or self.ai:add_entity(def))
  self.at[id] = def.position
  return id
end

function World:add_armed(character, x, y)
  local id = self:add(character, "red", x, y)
  assert(self.ai:set_fact(id, "armed", true) and self.ai:set_fact(id, "loaded", true))
  return id
end

function World:put(id, x, y, z)
  self.at[id] = { x, y, z or 0 }
  assert(self.ai:set_pose(id, self.at[id]))
end

-- Returns whether the command is finished. A walker faces its way, or the point `watched` if a test has set that.
function World:carry_out(command)
  local at = self.at[command.agent]
  if command.type ~= "move" then return self.ai:time() - command.time >= ANIMATION_SECONDS end
  local x, y = command.position.x - at[1], command.position.y - at[2]
  local left = math.sqrt(x * x + y * y)
  if left <= math.max(command.values.within or 0, SPEED * STEP) then return true end
  at[1], at[2] = at[1] + x / left * SPEED * STEP, at[2] + y / left * SPEED * STEP
  if self.watched then x, y = self.watched[1] - at[1], self.watched[2] - at[2] end
  assert(self.ai:set_pose(command.agent, at, { x, y, 0 }))
  return false
end

function World:take(event)
  assert(event.type ~= "error", event.message)
  table.insert(self.log, event)
  if event.type == "move" or event.type == "animate" then table.insert(self.commands, event) end
  for index, command in ipairs(self.commands) do
    if event.type == "cancel" and command.command == event.command then table.remove(self.commands, index) end
  end
  local aim, at = event.type == "animate" and event.values and event.values.aim, self.at[event.agent]
  if aim then self.ai:set_pose(event.agent, at, { aim.x - at[1], aim.y - at[2], 0 }) end
end

function World:play(seconds, each)
  for _ = 1, math.floor(seconds / STEP + 0.5) do
    if each then each(self.ai:time()) end
    for index = #self.commands, 1, -1 do
      if self:carry_out(self.commands[index]) then self.ai:finish(table.remove(self.commands, index).command, true) end
    end
    assert(self.ai:tick(STEP))
    for event in self.ai:events() do self:take(event) end
  end
end

-- The events of a type since the log was cleared; `name` may be nil.
function World:events(type, name)
  local found = {}
  for _, event in ipairs(self.log) do
    if event.type == type and (not name or event.name == name) then table.insert(found, event) end
  end
  return found
end

function World:names(type)
  local names = {}
  for index, event in ipairs(self:events(type)) do names[index] = event.name end
  return table.concat(names, " ")
end

function World:clear() self.log = {} end

-- The agent's memory of an object, as wits_describe gives it, or else an empty table.
function World:memory(agent, about)
  for _, memory in ipairs(self.ai:describe(agent).memories) do
    if memory.id == about then return memory end
  end
  return {}
end

return { new = new }
