-- Holds the sources to the layers that docs/contributors/architecture.md describes.
local support = require "support"

-- The library, from the bottom up. A folder includes only itself and those before it.
local layers = {
  "include", "api", "support", "core/base", "core/planner", "core/blackboard", "core/perception", "core/places",
  "core/query", "core/barks", "core/agent", "core/squad", "core/director", "core/systems", "core/drawing", "script",
  "record", "runtime", "replay",
}

-- The folders that are not in that stack, with what they may use. Each may also include itself.
local only = {
  grid = { "include", "support", "core/base" },
  bindings = { "include", "support" },
  module = { "include", "support" },
  tools = { "include", "support" },
}

-- The headers of core/agent that other folders may include.
local agent_interface = {
  ["core/agent/agents.h"] = true, ["core/agent/inspection.h"] = true, ["core/agent/overrides.h"] = true,
  ["core/agent/rules.h"] = true, ["core/agent/when.h"] = true,
}

-- The playground reads scenario.lua with the library's sandbox and definitions reader.
local scenario_loader = {
  ["tools/playground/defining.c"] = true, ["tools/playground/defining.h"] = true,
  ["tools/playground/loading.c"] = true, ["tools/playground/reader.h"] = true,
}

local height = {}
for index, layer in ipairs(layers) do height[layer] = index end

local function folder_of(path) return path:match("^core/[^/]+") or path:match("^([^/]+)/") end

-- Why `file` may not include `header`, or nil. Both are relative to src.
local function objection(file, header)
  local from, to = folder_of(file), folder_of(header)
  if not (height[from] or only[from]) then return from .. " is in no layer; add it to this test" end
  if from == to or not (height[to] or only[to]) then return nil end
  if to == "core/agent" and not agent_interface[header] then return "that header is private to core/agent" end
  if to == "script" and scenario_loader[file] then return nil end
  for _, allowed in ipairs(only[from] or {}) do
    if allowed == to then return nil end
  end
  if only[from] or not height[to] or height[to] > height[from] then return from .. " may not use " .. to end
end

-- Calls visit(file, header, bracket) for each #include in src.
local function each_include(visit)
  local listing = assert(io.popen("find src -name '*.[ch]' -not -path 'src/deps/*'"))
  local count = 0
  for path in listing:lines() do
    for line in io.lines(path) do
      local bracket, header = line:match('^#%s*include ([<"])(.-)[>"]')
      if header then
        visit(path:sub(#"src/" + 1), header, bracket)
        count = count + 1
      end
    end
  end
  assert(listing:close() and count > 1000, "the sources were not found")
end

support.test("the rules refuse what they are meant to", function()
  assert(not objection("core/squad/orders.c", "core/agent/agents.h"))
  assert(objection("core/squad/orders.c", "core/agent/state.h"))
  assert(objection("core/agent/scheduler.c", "core/squad/squads.h"))
  assert(objection("tools/cli/main.c", "runtime/runtime.h"))
  assert(objection("runtime/calls.c", "tools/common/json.h"))
end)

support.test("includes point down the layers, and agent state stays in core/agent", function()
  local faults = {}
  each_include(function(file, header, bracket)
    local why = bracket == '"' and objection(file, header)
    if why then faults[#faults + 1] = ("src/%s includes %s: %s"):format(file, header, why) end
  end)
  assert(#faults == 0, table.concat(faults, "\n"))
end)

support.test("the core and the public headers include no Lua", function()
  each_include(function(file, header)
    local is_lua = header:match("^lua") or header == "lauxlib.h"
    assert(not (is_lua and (file:match("^core/") or file:match("^include/"))), file .. " includes " .. header)
  end)
end)

support.run()
