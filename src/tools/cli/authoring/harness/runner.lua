-- `wits test`: loading the test files, running each test on its seeds, and summing up.
local engine = require "harness.engine"
local faults = require "harness.faults"
local finding = require "harness.finding"
local reporting = require "harness.reporting"
local scenes = require "harness.scene"
local vocabulary = require "harness.vocabulary"

local MOST_INSTRUCTIONS = 200000000 -- of a file as it loads, and of a test on one seed

-- Tests have no files, no clock, and no pcall, which would swallow a failure.
local GLOBALS = {
  "assert", "error", "ipairs", "math", "next", "pairs", "select", "string", "table", "tonumber",
  "tostring", "type", "utf8",
}

---@param run function
---@return harness.Fault?
local function attempt(run, ...)
  debug.sethook(function()
    faults.mistake("it has run for %d instructions, which is the limit", MOST_INSTRUCTIONS)
  end, "", MOST_INSTRUCTIONS)
  local is_fine, fault = xpcall(run, faults.catch, ...)
  debug.sethook()
  if is_fine then return nil end
  return type(fault) == "table" and fault or faults.catch(fault) -- no handler runs when memory is out
end

---@param path string
---@return string
local function read_source(path)
  local file <close>, fault = io.open(path, "rb")
  local text = (file or error(fault, 0)):read "a" or ""
  if text:find("\0", 1, true) then error(path .. ":1: it is UTF-16, or not text; save it as UTF-8", 0) end
  return (text:gsub("^\xEF\xBB\xBF", ""):gsub("^#!", "--"))
end

---Lua gives no line for a file that starts as bytecode does, and gives an odd character as a number.
---@param fault string
---@return string
local function describe_syntax_error(fault)
  local hint = fault:find("near '<\\", 1, true) and " (a curly quote or a no-break space?)" or ""
  return (fault:match(":%d+: .*") or ":1: this file is compiled bytecode, or is not text") .. hint
end

---@param suite harness.Suite
---@param session harness.Session
---@param note fun(line: string)
---@return fun(path: string): any load_once
local function loader_for(suite, session, note)
  local test, loaded, globals = vocabulary(session), {}, {}
  for _, name in ipairs(GLOBALS) do globals[name] = _G[name] end

  local function load_once(path)
    if loaded[path] == nil then
      local chunk, fault = load(read_source(path), "@" .. path, "t", setmetatable({}, { __index = globals }))
      if not chunk then error(path .. describe_syntax_error(fault or ""), 0) end
      loaded[path] = true
      loaded[path] = chunk() or true
    end
    return loaded[path]
  end

  function globals.require(name)
    if name == "wits.test" then return test end
    local path = ("%s/%s.lua"):format(suite.folder, tostring(name):gsub("%.", "/"))
    if engine.sort_of(path) == "file" then return load_once(path) end
    faults.mistake('a test can require "wits.test" and the files in %s, but not "%s"', suite.folder, name)
  end

  function globals.print(...)
    local words = table.pack(...)
    for number = 1, words.n do words[number] = tostring(words[number]) end
    note(table.concat(words, "\t"))
  end

  return load_once
end

---@param case harness.Case
---@param session harness.Session
---@param seed integer
---@param warnings table<string, true>
---@param note_print fun(line: string)
---@return harness.Fault?
local function run_on_seed(case, session, seed, warnings, note_print)
  local trial = { seed = seed, expectations = 0, scenes = {} }
  session.trial = trial
  math.randomseed(seed)
  local fault = attempt(function()
    case.run(seed)
    if trial.expectations == 0 then error("this test expects nothing, so it could not fail", 0) end
    for _, scene in ipairs(trial.scenes) do scenes.conclude(scene) end
  end)
  session.trial = nil
  for _, scene in ipairs(trial.scenes) do
    for _, warning in ipairs(scene.stage:warnings()) do warnings[warning] = true end
    for _, line in ipairs(scene.stage:prints()) do note_print(line) end
    scene.stage:close()
  end
  if fault and #fault.calls == 0 then fault.calls = { case.where } end
  return fault
end

---@param case harness.Case
---@param session harness.Session
---@param seeds integer[]
---@param warnings table<string, true>
---@param note fun(line: string)
---@return harness.Result
local function run_case(case, session, seeds, warnings, note)
  local result, began, printed = { name = case.name, file = case.file }, os.clock(), {}
  local function note_print(line)
    if not printed[line] then note((line:gsub("%c", " "))) end -- every seed may print the same
    printed[line] = true
  end
  for _, seed in ipairs(seeds) do
    result.fault = run_on_seed(case, session, seed, warnings, note_print)
    if result.fault then
      result.seed = (#seeds > 1 or seed ~= 1) and seed or nil
      break
    end
  end
  result.seconds = os.clock() - began
  return result
end

---@param options table<string, any>
---@return integer[]?
local function chosen_seeds(options)
  local seeds = {}
  for seed = options.first_seed, options.last_seed do seeds[#seeds + 1] = seed end
  return seeds[1] and seeds or nil
end

---@param options table<string, any> those of the command line
---@return boolean passed
return function(options)
  local results, warnings, failed, left_out = {}, {}, 0, 0
  local function note(text)
    for line in text:gmatch("[^\n]+") do engine.write((options.tap and "# " or "") .. line .. "\n") end
  end
  local function record(result)
    results[#results + 1] = result
    failed = failed + (result.fault and 1 or 0)
    engine.write(reporting.text(result, options.tap and #results or nil))
  end

  for _, suite in ipairs(finding.suites(options.path)) do
    if not engine.check_suite(suite.scenario) then return false end
    local session = { scenario = suite.scenario, cases = {} }
    local load_once = loader_for(suite, session, note)
    for _, path in ipairs(suite.files) do
      local fault = attempt(load_once, path)
      if fault then record { name = "loading " .. path, file = path, seconds = 0, fault = fault } end
    end
    for _, case in ipairs(session.cases) do
      if case.name:lower():find((options.only or ""):lower(), 1, true) then
        record(run_case(case, session, chosen_seeds(options) or case.seeds, warnings, note))
      else
        left_out = left_out + 1
      end
    end
  end

  if #results == 0 and left_out > 0 then
    error(('%s: no test has "%s" in its name'):format(options.path, options.only), 0)
  elseif #results == 0 then
    error(options.path .. ': there is no test here; tests are .lua files in a folder "tests" beside scenario.lua', 0)
  end
  for _, warning in ipairs(faults.sorted_keys(warnings)) do note(warning) end
  local rest = left_out > 0 and (", %d left out"):format(left_out) or ""
  note(("%d passed, %d failed%s"):format(#results - failed, failed, rest))
  if options.tap then engine.write(("1..%d\n"):format(#results)) end
  if options.junit then engine.write_file(options.junit, reporting.junit(results)) end
  return failed == 0 and not (options.strict and next(warnings))
end
