-- The description of the API: what is generated from it is up to date, and a forgotten step stops the build.
local support = require "support"
local tools = dofile "tests/docs/tools.lua"

local lua = tools.quoted(arg[-1])

support.test("the committed types and reference tables are up to date", function()
  tools.shell(lua .. " src/api/refresh.lua check")
end)

-- Runs a script of src/api on a copy of the sources with one edit, and expects it to fail with a message.
local function refuses(path, old, new, message, script)
  local folder <close> = tools.scratch()
  local copy = tools.quoted(folder.path)
  tools.shell("tar c src/api src/include src/tools/inspector/wits docs/programmers lua/wits/types | tar x -C " .. copy)
  local command = ("cd %s && %s src/api/%s"):format(copy, lua, script or "generate.lua entries.c entries.d")
  tools.shell(command)
  local text = support.read(path)
  local first, last = text:find(old, 1, true)
  assert(first, path .. " lacks " .. old)
  tools.write(folder.path .. "/" .. path, text:sub(1, first - 1) .. new .. text:sub(last + 1))
  local output, status = tools.attempt(command)
  assert(status ~= 0, "nothing noticed " .. new)
  support.contains(output, message)
end

local agents, described = "src/include/wits/agents.h", "src/api/description/agents.lua"

support.test("a function, type, member, value or constant that only a header has stops the build", function()
  refuses(agents, "WITS_API wits_status wits_think(", "WITS_API void wits_nap(void);\nWITS_API wits_status wits_think(",
    "agents.h: wits_nap is not in src/api/description")
  refuses(agents, "#endif\n", "#endif\n#define WITS_NAPS 3\n", "WITS_NAPS is not in")
  refuses(agents, "#endif\n", "#endif\ntypedef struct wits_bed wits_bed;\n", "wits_bed is not in")
  refuses("src/include/wits/objects.h", "WITS_HOSTILE\n", "WITS_HOSTILE,\n    WITS_WARY\n", "wits_relation is\n")
  refuses("src/include/wits/objects.h", "} wits_object_def", "double mass;\n} wits_object_def", "double mass;")
end)

support.test("a header that differs from the description stops the build", function()
  refuses(agents, "wits_id agent, double rate", "wits_id agent, float rate", "wits_set_think_rate is\n")
  refuses(agents, "WITS_API wits_status wits_think(", "wits_status wits_think(", "lacks the described wits_think")
  refuses("src/include/wits/squads.h", "WITS_MAX_SQUAD 16", "WITS_MAX_SQUAD 17", "WITS_MAX_SQUAD is\n")
end)

support.test("a change that a recording would miss or misread stops the build", function()
  refuses(described, "record = 34, ", "", "set_off_screen changes a runtime, so it needs `record`")
  refuses(described, "record = 34", "record = 33", "has the record number of another call")
  refuses(described, "source from props", "source props", "damage: `layout` lacks from")
  refuses(described, "record = 32, after = true", "record = 32", "so it needs `after`")
end)

support.test("a misspelt option stops the build", function()
  refuses(described, 'when = "outside"', 'wen = "outside"', "add_agent has an unknown option, wen")
  refuses(described, 'when = "outside"', 'when = "outsde"', "add_agent has an unknown `when`")
end)

support.test("a description that has changed since the last refresh is noticed", function()
  refuses(described, "shortens its hearing range", "shortens its hearing", "is out of date", "refresh.lua check")
end)

support.run()
