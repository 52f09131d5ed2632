-- From the table of test.given to a game: the room, and changes to the scenario's rules.
local engine = require "harness.engine"
local faults = require "harness.faults"

local KINDS = { "stance", "pace", "item", "condition", "weapon", "animation", "thing", "body", "cast" }
local MOST_DEPTH = 16

local GIVEN = {
  room = "string|nil", level = "string|nil", markers = "table|nil", scenario = "table|nil",
  facts = "table|nil", vars = "table|nil",
}
for _, kind in ipairs(KINDS) do GIVEN[kind] = "table|nil" end

local staging = {}

---A value as Lua, on one line.
---@param value any
---@param depth integer
---@return string
local function source_of(value, depth)
  if type(value) == "function" or depth > MOST_DEPTH then
    faults.mistake("the rules of test.given are plain data: no function, and no table inside itself")
  end
  if type(value) ~= "table" then return (("%q"):format(value):gsub("\\\n", "\\n")) end
  local parts = {}
  for _, key in ipairs(faults.sorted_keys(value)) do
    parts[#parts + 1] = ("[%s] = %s"):format(source_of(key, depth + 1), source_of(value[key], depth + 1))
  end
  return "{ " .. table.concat(parts, ", ") .. " }"
end

---One that extends another comes after it.
---@param kind string
---@param definitions table<string, table>
---@param statements string[]
local function add_definitions(kind, definitions, statements)
  local added = {}
  local function add(name)
    if added[name] or definitions[name] == nil then return end
    added[name] = true
    faults.check_type(("%s.%s in test.given"):format(kind, name), definitions[name], "table")
    add(definitions[name].extends or name)
    statements[#statements + 1] = ("game.%s(%s)(%s);"):format(kind, source_of(name, 0), source_of(definitions[name], 0))
  end
  for _, name in ipairs(faults.sorted_keys(definitions)) do add(name) end
end

---All on the test's own line, so that the scenario's loader blames that.
---@param given table
---@param line integer
---@return string
local function changes_of(given, line)
  local settings = { level = given.level, markers = given.markers }
  for key, value in pairs(given.scenario or {}) do settings[key] = value end
  local statements = { ("\n"):rep(line - 1), 'local game = require "game";' }
  if next(settings) then statements[#statements + 1] = ("game.scenario(%s);"):format(source_of(settings, 0)) end
  for _, kind in ipairs(KINDS) do add_definitions(kind, given[kind] or {}, statements) end
  return table.concat(statements)
end

---Without the indentation that its rows share, or the blank lines round it.
---@param room string
---@return string
local function unindented(room)
  local rows, margin = {}, math.huge
  for row in room:gsub("^%s*\n", ""):gsub("%s+$", ""):gmatch("[^\n]*") do
    rows[#rows + 1] = row
    margin = math.min(margin, row:find("%S") or math.huge)
  end
  for number, row in ipairs(rows) do rows[number] = row:sub(margin) end
  return table.concat(rows, "\n") .. "\n"
end

---@param scenario string its folder
---@param seed integer
---@param given table
---@return any stage, number step_seconds
function staging.start(scenario, seed, given)
  faults.check_keys("test.given", given, GIVEN)
  if given.room and given.level then faults.mistake("test.given takes a room or a level, not both") end
  local calls = faults.calls()
  local file, line = (calls[1] or "test:1"):match("^(.*):(%d+)$")
  local stage, answer = engine.start(scenario, seed, file, changes_of(given, math.tointeger(line) or 1),
    given.room or given.level, given.room and unindented(given.room))
  if not stage then
    local own = calls[1] and answer:sub(1, #calls[1] + 2) == calls[1] .. ": "
    faults.mistake("%s", answer:sub(own and #calls[1] + 3 or 1):gsub("\n$", ""))
  end
  return stage, answer
end

return staging
