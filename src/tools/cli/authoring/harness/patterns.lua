-- Patterns: what a test expects, as an event to look for, a state of someone, or a function.
local engine = require "harness.engine"
local faults = require "harness.faults"

local NEAR = 1 -- metres
local HEIGHTS = { stand = 1.5, crouch = 0.9, prone = 0.3 } -- metres: of what has to be out of view

-- For each key that names an event: the type of its entries, where it is not the key; and what its name is one of.
local EVENTS = {
  goal = { among = "goal" }, goal_stop = { among = "goal" },
  action = { type = "action_start", among = "action" }, action_stop = { among = "action" },
  tactic = { among = "tactic" }, tactic_stop = { among = "tactic" },
  order = { among = "goal" }, order_stop = { among = "goal" },
  bark = { among = "bark" }, awareness = {}, emit = { type = "custom" }, phase = {}, spawn = {},
  move = { nameless = true }, animate = { among = "animation" }, use = { among = "animation" },
  landed = { among = "animation" }, ending = { among = "thing" }, told = {},
  afflicted = { among = "condition" }, cured = { among = "condition" },
  shot = { nameless = true }, hit = {}, death = { nameless = true }, left = { nameless = true },
}

local EVENT_KEYS = { who = "string|nil", about = "string|nil", reason = "string|nil", text = "string|nil" }
local STATE_KEYS = {
  who = "string", facts = "table|nil", vars = "table|nil", alive = "boolean|nil", hidden_from = "string|table|nil",
  near = "string|table|nil", far_from = "string|table|nil", metres = "number|nil",
}
local ALL_KEYS = { after = "table|nil" }
for key in pairs(EVENTS) do ALL_KEYS[key] = "string|boolean|nil" end
for key, types in pairs(STATE_KEYS) do ALL_KEYS[key] = types end
for key, types in pairs(EVENT_KEYS) do ALL_KEYS[key] = types end

local patterns = {}

---@class harness.Pattern
---@field given table what the test wrote
---@field key string? the event's, or nil for a state or a function
---@field type string?
---@field name string?
---@field test function?
---@field calls string[]

---@param value any
---@return string
function patterns.show(value)
  if type(value) == "string" then return '"' .. value .. '"' end
  if math.type(value) == "float" then return ("%.4g"):format(value) end
  if type(value) ~= "table" then return tostring(value) end
  if value.index and value.time then return ("(%.2f s)"):format(value.time) end
  local parts = { value.who and "who = " .. patterns.show(value.who) }
  for _, key in ipairs(faults.sorted_keys(value)) do
    local label = math.type(key) and "" or tostring(key) .. " = "
    if key ~= "who" then parts[#parts + 1] = label .. patterns.show(value[key]) end
  end
  return "{ " .. table.concat(parts, ", ") .. " }"
end

---@param pattern harness.Pattern
---@return string
function patterns.describe(pattern)
  return pattern.test and "the function to return true" or patterns.show(pattern.given)
end

---@param given any
---@return harness.Pattern
function patterns.read(given)
  local pattern = { given = given, calls = faults.calls() }
  if type(given) == "function" then return { given = {}, test = given, calls = pattern.calls } end
  faults.check_keys("an expectation", given, ALL_KEYS)
  if given.after and not given.after.index then faults.mistake('"after" takes an event, or scene:now()') end
  local asks_state = false
  for _, key in ipairs(faults.sorted_keys(given)) do
    if EVENTS[key] and pattern.key then faults.mistake('an expectation has both "%s" and "%s"', pattern.key, key) end
    pattern.key = EVENTS[key] and key or pattern.key
    asks_state = asks_state or (STATE_KEYS[key] ~= nil and key ~= "who" and key ~= "metres" and
      (type(given[key]) ~= "table" or next(given[key]) ~= nil))
  end
  if (pattern.key ~= nil) == asks_state then
    faults.mistake("an expectation names either one event, such as `action`, or a state, such as `facts`")
  elseif asks_state then
    faults.check_keys("an expectation of a state", given, STATE_KEYS)
  elseif given[pattern.key] ~= true and (not given[pattern.key] or EVENTS[pattern.key].nameless) then
    faults.mistake('"%s" takes %strue; use scene:never for what must not happen', pattern.key,
      EVENTS[pattern.key].nameless and "" or "a name, or ")
  else
    pattern.type = EVENTS[pattern.key].type or pattern.key
    pattern.name = given[pattern.key] ~= true and given[pattern.key] or nil
  end
  return pattern
end

---@param pattern harness.Pattern
---@param entry table
---@return boolean
function patterns.matches(pattern, entry)
  local given = pattern.given
  return entry.type == pattern.type and (pattern.name or entry.name) == entry.name
    and (given.who or entry.who) == entry.who and (given.about or entry.about) == entry.about
    and (given.reason or entry.reason) == entry.reason
    and (not given.text or (entry.text or ""):find(given.text, 1, true) ~= nil)
end

---Why a state does not hold now, or nil if it does.
---@param pattern harness.Pattern
---@param scene table
---@return string?
function patterns.objection(pattern, scene)
  if pattern.test then return not pattern.test() and "it did not" or nil end
  local given, stage = pattern.given, scene.stage
  local body = stage:body(given.who)
  if given.alive ~= nil and given.alive ~= body.alive then return body.alive and "it is alive" or "it is dead" end
  for _, name in ipairs(faults.sorted_keys(given.facts or {})) do
    local value = stage:fact(given.who, name)
    if value ~= given.facts[name] then return ("the fact %s is %s"):format(name, patterns.show(value)) end
  end
  local vars = given.vars and stage:mind(given.who).vars or {}
  for _, name in ipairs(faults.sorted_keys(given.vars or {})) do
    if (vars[name] or false) ~= given.vars[name] then
      return ("the var %s is %s"):format(name, patterns.show(vars[name]))
    end
  end
  for _, key in ipairs { "near", "far_from" } do
    local metres = given[key] and scene:distance(body, given[key])
    if metres and (metres <= (given.metres or NEAR)) ~= (key == "near") then
      return ("it is %.2f m from there, at (%.2f, %.2f)"):format(metres, body.x, body.y)
    end
  end
  if given.hidden_from and stage:in_view(scene:spot(given.hidden_from), body, HEIGHTS[body.stance] or 1) then
    return ("it is in view, at (%.2f, %.2f)"):format(body.x, body.y)
  end
end

---Every name of a kind that the scene's scripts or rules have; nil when that cannot be told.
---@param stage any
---@param kind string
---@return string[]?
local function names_of(stage, kind)
  local names = {}
  local function add(list, key)
    for _, each in ipairs(list or {}) do names[#names + 1] = each[key] end
  end
  if kind == "goal" or kind == "action" then
    for _, character in ipairs(stage:scripts().characters) do add(character[kind .. "s"], "name") end
  elseif kind == "bark" then
    add(stage:barks(), "concept")
  elseif kind == "tactic" then
    for _, who in ipairs(stage:bodies()) do
      add(stage:body(who).is_agent and (stage:mind(who).squad or {}).tactics, "name")
    end
    return #names > 0 and names or nil
  else
    return stage:rules(kind)
  end
  return names
end

---A name that nothing has could never match, and so would pass for ever under scene:never.
---@param pattern harness.Pattern
---@param scene table
function patterns.check_names(pattern, scene)
  local function check(kind, name, names)
    for _, each in ipairs(names or { name }) do
      if each == name then return end
    end
    for _, entry in ipairs(scene.log) do
      if (kind == "body" and entry.who or entry.type == pattern.type and entry.name) == name then return end
    end
    local message = ('there is no %s "%s" in this scene%s'):format(kind, name, engine.hint(name, names))
    faults.raise { kind = "error", calls = pattern.calls, message = message }
  end
  local among = pattern.name and EVENTS[pattern.key].among
  if pattern.given.who then check("body", pattern.given.who, scene.stage:bodies()) end
  if among then check(among, pattern.name, names_of(scene.stage, among)) end
end

return patterns
