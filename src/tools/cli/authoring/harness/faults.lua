-- Ending a test, with the line of the designer's that is to blame.
local engine = require "harness.engine"

local faults = {}

---@class harness.Fault
---@field kind "failure"|"error" an expectation that was not met, or a mistake in the test or the scripts
---@field calls string[] "file:line", the innermost first
---@field message string
---@field details string[]?

---The designer's lines that are running.
---@return string[]
function faults.calls()
  local calls = {}
  for level = 2, 200 do
    local frame = debug.getinfo(level, "Sl")
    if not frame then break end
    if frame.source:sub(1, 1) == "@" then calls[#calls + 1] = frame.source:sub(2) .. ":" .. frame.currentline end
  end
  return calls
end

local Fault = {}

---@param fault harness.Fault
function faults.raise(fault)
  error(setmetatable(fault, Fault), 0)
end

---@param format string
function faults.mistake(format, ...)
  faults.raise { kind = "error", calls = faults.calls(), message = format:format(...) }
end

---A message handler: makes a fault of anything that was raised.
---@param raised any
---@return harness.Fault
function faults.catch(raised)
  if getmetatable(raised) == Fault then return raised end
  local calls = faults.calls()
  local message = tostring(raised):gsub("^harness:%d+: ", ""):gsub("^wits_[%l_]+: ", "")
  local line = calls[1] and calls[1]:match(":%d+$")
  local _, ends = message:find("^[^\n]-%.%a+" .. (line or "\n") .. ": ") -- Lua's own prefix may have the path cut short
  return { kind = "error", calls = calls, message = message:sub((ends or 0) + 1) }
end

---@param map table
---@return any[]
function faults.sorted_keys(map)
  local keys = {}
  for key in pairs(map) do keys[#keys + 1] = key end
  table.sort(keys, function(a, b)
    if type(a) == "number" and type(b) == "number" then return a < b end
    return type(a) .. tostring(a) < type(b) .. tostring(b)
  end)
  return keys
end

---@param what string such as "scene:wait's time"
---@param value any
---@param wanted string the names of the types that will do, between bars
function faults.check_type(what, value, wanted)
  if not wanted:find(type(value), 1, true) then
    faults.mistake("%s has to be a %s, not %s", what, wanted:gsub("|nil", ""):gsub("|", " or a "), type(value))
  end
end

---@param what string
---@param given any
---@param shape table<string, string> each key's types; one without "nil" is required
function faults.check_keys(what, given, shape)
  faults.check_type(what, given, "table")
  for _, key in ipairs(faults.sorted_keys(given)) do
    if not shape[key] then
      faults.mistake('%s has no key "%s"%s', what, key, engine.hint(tostring(key), faults.sorted_keys(shape)))
    end
  end
  for _, key in ipairs(faults.sorted_keys(shape)) do
    faults.check_type(('"%s" in %s'):format(key, what), given[key], shape[key])
  end
end

return faults
