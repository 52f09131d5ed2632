-- A scene: one game under test, with the log of all that has happened in it. types/test.lua documents each method.
local changing = require "harness.changing"
local engine = require "harness.engine"
local explaining = require "harness.explaining"
local faults = require "harness.faults"
local patterns = require "harness.patterns"

local MOST_SECONDS = 3600

local Scene = {}

local metatable = {
  __index = function(_, key)
    return Scene[key]
      or faults.mistake('a scene has no "%s"%s', key, engine.hint(tostring(key), faults.sorted_keys(Scene)))
  end,
}

---@param scene table
---@param pattern harness.Pattern
---@param message string
---@param culprit table? the event that should not have happened
local function fail(scene, pattern, message, culprit)
  patterns.check_names(pattern, scene)
  local details = explaining.scene(scene, pattern, culprit and culprit.who, not culprit)
  faults.raise { kind = "failure", calls = pattern.calls, message = message, details = details }
end

---@param scene table
---@param given any
---@return harness.Pattern
local function expectation(scene, given)
  scene.trial.expectations = scene.trial.expectations + 1
  return patterns.read(given)
end

---@param scene table
---@param pattern harness.Pattern
---@param after integer
---@return table? entry for a state that holds, the present moment
local function find(scene, pattern, after)
  if not pattern.key then return not patterns.objection(pattern, scene) and scene:now() or nil end
  for index = after + 1, #scene.log do
    if patterns.matches(pattern, scene.log[index]) then return scene.log[index] end
  end
end

---@param pattern harness.Pattern
---@param otherwise integer
---@return integer
local function start_of(pattern, otherwise)
  return pattern.given.after and pattern.given.after.index or otherwise
end

---@param scene table
---@param pattern harness.Pattern
---@param after integer
local function check_ban(scene, pattern, after)
  local found = find(scene, pattern, after)
  if not found then return end
  local what = pattern.key and explaining.line(found):gsub("^ *", "") or ("%.2f s it was so"):format(scene.time)
  fail(scene, pattern, ("expected never %s, but at %s"):format(patterns.describe(pattern), what), found)
end

---Looks through what the log has gained since `before`.
---@param scene table
---@param before integer
local function review(scene, before)
  for index = before + 1, #scene.log do
    local entry = scene.log[index]
    if entry.type == "error" then
      local message = ("a script failed at %.2f s: %s"):format(entry.time, entry.text)
      local details = {}
      for line in (entry.values and entry.values.traceback or ""):gmatch "[^\n]+" do
        details[#details + 1] = "from: " .. line
      end
      faults.raise { kind = "error", calls = faults.calls(), message = message, details = details }
    end
  end
  for _, pattern in ipairs(scene.bans) do check_ban(scene, pattern, before) end
end

---@param scene table
local function step(scene)
  if scene.time >= MOST_SECONDS then faults.mistake("the scene has run for %d s, which is the limit", MOST_SECONDS) end
  while scene.cues[1] and scene.cues[1].time < scene.time + scene.step_seconds / 2 do
    table.remove(scene.cues, 1).run()
  end
  local before = #scene.log
  scene.time = scene.stage:step(scene.log)
  review(scene, before)
end

---@param scene table
---@param seconds any
---@return number deadline
local function deadline_in(scene, seconds)
  faults.check_type("the time", seconds, "number")
  if seconds ~= seconds or seconds < 0 then faults.mistake("the time cannot be %s", seconds) end
  return scene.time + seconds - scene.step_seconds / 2
end

---@param scene table
---@param deadline number
---@param pattern harness.Pattern?
---@param after integer
---@return table?
local function play_until(scene, deadline, pattern, after)
  local found = pattern and find(scene, pattern, after)
  while not found and scene.time < deadline do
    local before = #scene.log
    step(scene)
    found = pattern and find(scene, pattern, before)
  end
  return found
end

---@param scene table
---@param pattern harness.Pattern
---@param when string
local function fail_as_missing(scene, pattern, when)
  local instead = pattern.key and "it did not happen" or patterns.objection(pattern, scene)
  fail(scene, pattern, ("expected %s %s, but %s"):format(patterns.describe(pattern), when, instead))
end

-- Expecting -----------------------------------------------------------------------------------------------------------

function Scene:within(seconds, given)
  local deadline, pattern = deadline_in(self, seconds), expectation(self, given)
  return play_until(self, deadline, pattern, start_of(pattern, self.changed_at))
    or fail_as_missing(self, pattern, ("within %g s"):format(seconds))
end

function Scene:in_order(seconds, list)
  local deadline, found = deadline_in(self, seconds), {}
  faults.check_type("what scene:in_order expects", list, "table")
  if #list == 0 then faults.mistake("scene:in_order takes a list of expectations") end
  for number, given in ipairs(list) do
    local pattern, last = expectation(self, given), found[number - 1]
    found[number] = play_until(self, deadline, pattern, last and last.index or start_of(pattern, self.changed_at))
    if not found[number] then
      local turn = last and (", as number %d and so after %.2f s"):format(number, last.time) or ""
      fail_as_missing(self, pattern, ("within %g s%s"):format(seconds, turn))
    end
  end
  return table.unpack(found)
end

function Scene:expect(given)
  local pattern = expectation(self, given)
  return find(self, pattern, start_of(pattern, 0)) or fail_as_missing(self, pattern, ("by %.2f s"):format(self.time))
end

function Scene:never(given)
  local pattern = expectation(self, given)
  check_ban(self, pattern, start_of(pattern, 0))
  self.bans[#self.bans + 1] = pattern
end

function Scene:all(given)
  local pattern, found = patterns.read(given), {}
  if not pattern.key then faults.mistake("only events can be listed or counted") end
  for index = start_of(pattern, 0) + 1, #self.log do
    if patterns.matches(pattern, self.log[index]) then found[#found + 1] = self.log[index] end
  end
  if #found == 0 then self.unmatched[#self.unmatched + 1] = pattern end
  return found
end

function Scene:times(wanted, given)
  faults.check_type("the number of times", wanted, "number")
  local pattern, found = expectation(self, given), self:all(given)
  if #found == wanted then return table.unpack(found) end
  local message = "expected %s %s times by %.2f s, but the count is %d"
  fail(self, pattern, message:format(patterns.describe(pattern), wanted, self.time, #found), found[wanted + 1])
end

-- Playing -------------------------------------------------------------------------------------------------------------

function Scene:wait(seconds, given)
  local deadline, pattern = deadline_in(self, seconds), given and patterns.read(given)
  local found = play_until(self, deadline, pattern, pattern and start_of(pattern, self.changed_at) or 0)
  if pattern and not found then self.unmatched[#self.unmatched + 1] = pattern end
  return found
end

function Scene:at(time, run)
  faults.check_type("the time", time, "number")
  faults.check_type("what scene:at runs", run, "function")
  if time ~= time or time < self.time - self.step_seconds / 2 then faults.mistake("%s s has passed already", time) end
  local place = 1
  while self.cues[place] and self.cues[place].time <= time do place = place + 1 end
  table.insert(self.cues, place, { time = time, run = run, calls = faults.calls() })
end

for name, change in pairs(changing) do
  Scene[name] = function(self, ...)
    self.changed_at = #self.log
    local result = change(self, ...)
    self.stage:collect(self.log)
    review(self, self.changed_at)
    return result
  end
end

-- Asking --------------------------------------------------------------------------------------------------------------

function Scene:now()
  return { index = #self.log, time = self.time }
end

function Scene:who(name)
  local body = self.stage:body(name)
  local mind = body.is_agent and self.stage:mind(name) or {}
  for _, key in ipairs { "goal", "action", "awareness", "facts", "vars" } do body[key] = mind[key] end
  return body
end

function Scene:count(name, item)
  faults.check_type("the name of a body or a thing", name, "string")
  faults.check_type("an item", item, "string")
  return self.stage:count(name, item) or faults.mistake('no body or thing in the scene is called "%s"', name)
end

function Scene:spot(where)
  faults.check_type("a spot", where, "string|table")
  if type(where) == "table" then
    local spot = { x = where.x or where[1], y = where.y or where[2] }
    if type(spot.x) ~= "number" or type(spot.y) ~= "number" then faults.mistake("a spot is a name, or { x, y }") end
    return spot
  end
  return self.stage:spot(where)
    or faults.mistake('nothing in the scene is called "%s"%s', where, engine.hint(where, self.stage:bodies()))
end

function Scene:distance(from, to)
  local start, finish = assert(self:spot(from)), assert(self:spot(to))
  local across, down = finish.x - start.x, finish.y - start.y
  return math.sqrt(across * across + down * down)
end

function Scene:in_view(from, to, height)
  return self.stage:in_view(self:spot(from), self:spot(to), height or 1.5)
end

function Scene:terrain(where)
  return self.stage:terrain(self:spot(where))
end

function Scene:why(name)
  return self.stage:why(name)
end

-- Its life ------------------------------------------------------------------------------------------------------------

for name, method in pairs(Scene) do
  Scene[name] = function(self, ...)
    if getmetatable(self) ~= metatable then faults.mistake("write scene:%s, with a colon", name) end
    return method(self, ...)
  end
end

local scenes = {}

---@param trial table the run of a test that it belongs to
---@param stage any
---@param step_seconds number
---@return table
function scenes.new(trial, stage, step_seconds)
  return setmetatable({
    trial = trial, stage = stage, step_seconds = step_seconds, time = 0, changed_at = 0,
    log = {}, bans = {}, cues = {}, unmatched = {},
  }, metatable)
end

---Refuses whatever in a scene that has passed could not have failed.
---@param scene table
function scenes.conclude(scene)
  local function refuse(what, message) faults.raise { kind = "error", calls = what.calls, message = message } end
  for _, pattern in ipairs(scene.bans) do
    if scene.time == 0 then refuse(pattern, "no time passed, so this could not fail; add scene:wait") end
    patterns.check_names(pattern, scene)
  end
  for _, pattern in ipairs(scene.unmatched) do patterns.check_names(pattern, scene) end
  local cue = scene.cues[1]
  if cue then refuse(cue, ("the test ended at %.2f s, before this was due at %g s"):format(scene.time, cue.time)) end
end

return scenes
