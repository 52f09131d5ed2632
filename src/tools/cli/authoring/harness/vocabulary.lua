-- The module "wits.test", which types/test.lua documents.
local engine = require "harness.engine"
local explaining = require "harness.explaining"
local faults = require "harness.faults"
local patterns = require "harness.patterns"
local scenes = require "harness.scene"
local staging = require "harness.staging"

local MOST_SEEDS = 10000
local MOST_SCENES = 200 -- in one test, on one seed

---@class harness.Case
---@field name string
---@field where string "file:line"
---@field file string
---@field seeds integer[]
---@field run function

---@class harness.Session
---@field scenario string
---@field cases harness.Case[]
---@field trial { seed: integer, expectations: integer, scenes: table[] }? while a test runs

---@param seeds any
---@return integer[]
local function seeds_of(seeds)
  local list = {}
  if math.type(seeds) == "integer" and seeds <= MOST_SEEDS then
    for seed = 1, seeds do list[seed] = seed end
  elseif type(seeds) == "table" then
    for number, seed in ipairs(seeds) do
      list[number] = math.type(seed) == "integer" and seed or faults.mistake("a seed is a whole number")
    end
  end
  if #list == 0 then faults.mistake('"seeds" takes a count from 1 to %d, or a list of seeds', MOST_SEEDS) end
  return list
end

---@param session harness.Session
---@return table
return function(session)
  local test = {}

  local function trial()
    if not session.trial then faults.mistake("this belongs inside the function of a test.case") end
    return assert(session.trial)
  end

  local function judge(holds, message, words)
    local running = trial()
    running.expectations = running.expectations + 1
    if holds then return end
    local scene = running.scenes[#running.scenes]
    faults.raise {
      kind = "failure", calls = faults.calls(), message = message .. (words and ": " .. tostring(words) or ""),
      details = scene and explaining.scene(scene),
    }
  end

  function test.case(name, options, run)
    if run == nil then options, run = {}, options end
    if session.trial then faults.mistake("a test.case cannot be inside another") end
    faults.check_type("a test's name", name, "string")
    faults.check_keys("test.case", options, { seeds = "number|table|nil" })
    faults.check_type("a test", run, "function")
    local calls = faults.calls()
    local where = calls[#calls]
    local file = where:match("^(.*):")
    for _, other in ipairs(session.cases) do
      if other.name == name and other.file == file then faults.mistake("%s has a test of this name", other.where) end
    end
    local seeds = seeds_of(options.seeds or 1)
    table.insert(session.cases, { name = name, where = where, file = file, seeds = seeds, run = run })
  end

  function test.given(given)
    local running = trial()
    given = given or {}
    if #running.scenes == MOST_SCENES then faults.mistake("a test has at most %d scenes", MOST_SCENES) end
    local scene = scenes.new(running, staging.start(session.scenario, running.seed, given))
    table.insert(running.scenes, scene)
    for _, kind in ipairs { "facts", "vars" } do
      for _, who in ipairs(faults.sorted_keys(given[kind] or {})) do scene:set(who, { [kind] = given[kind][who] }) end
    end
    return scene
  end

  function test.check(holds, words)
    judge(holds, "a check failed", words)
  end

  function test.equal(actual, expected, words)
    local shown = patterns.show(expected)
    judge(actual == expected, ("expected %s, but it is %s"):format(shown, patterns.show(actual)), words)
  end

  function test.between(actual, least, most, words)
    faults.check_type("the least", least, "number")
    faults.check_type("the most", most, "number")
    judge(type(actual) == "number" and actual >= least and actual <= most,
      ("expected from %g to %g, but it is %s"):format(least, most, patterns.show(actual)), words)
  end

  local names = faults.sorted_keys(test)
  return setmetatable(test, {
    __index = function(_, key) faults.mistake("there is no test.%s%s", key, engine.hint(tostring(key), names)) end,
  })
end
