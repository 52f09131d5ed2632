-- Holds that docs/cast/tuning.md lists just the tuning values that the stock cast has, and that each does something.
local host = require "wits.host"
local support = require "support"
local made = dofile "tests/docs/tuning.lua"

local CAST = [[
for _, name in ipairs { "assassin", "companion", "director", "guard", "infected", "monster", "rat", "tactics" } do
  require("wits." .. name)
end
]]

local function tuning_of(files)
  local ai = assert(host.new { scripts = "ai", read_scripts = function() return files end })
  return ai:describe(assert(ai:add_agent { character = "soldier", team = "red" })).tuning
end

support.test("the page is what the scripts make", function()
  local file <close> = assert(io.open "docs/cast/tuning.md")
  assert(file:read "a" == made.text, "run `lua5.4 tests/docs/tuning.lua write`")
end)

support.test("the page has each value that the runtime has, with its default, and no other", function()
  local tuning = tuning_of { ["a.lua"] = CAST }
  for name, row in pairs(tuning) do
    assert(made.values[name], name .. " needs a comment of the form `-- unit; meaning`")
    assert(tonumber(made.values[name]) == row.value, name .. " has another default")
  end
  for name in pairs(made.values) do assert(tuning[name], name .. " is not loaded") end
  assert(tuning.shooting_range)
end)

-- So a project that replaces one stock module with its own, as 1.0.0 allows, takes no value away from the others.
support.test("each file declares just the values that it reads", function()
  for path, source in pairs(made.sources) do
    local block = source:match("\nwits%.tuning (%b{})") or ""
    local rest = source:gsub("\nwits%.tuning %b{}", ""):gsub("%-%-[^\n]*", "")
    for name in block:gmatch("\n  ([%w_]+) =") do
      assert(rest:find("tuning%." .. name .. "%f[^%w_]") or rest:find('"' .. name .. '"'), path .. " ignores " .. name)
    end
    for word in rest:gmatch('[."]([%w_]+)') do
      assert(not made.values[word] or block:find("\n  " .. word .. " ="), path .. " does not declare " .. word)
    end
    for name in rest:gmatch("tuning%.([%w_]+)") do assert(made.values[name], path .. " misspells " .. name) end
  end
end)

support.test("a script's declaration replaces a stock default, whether it comes before or after", function()
  local own = 'require("wits").tuning { shooting_range = 60 }\n'
  for _, files in ipairs { { ["a.lua"] = own, ["b.lua"] = CAST }, { ["a.lua"] = CAST, ["b.lua"] = own } } do
    support.same(tuning_of(files).shooting_range.value, 60)
  end
end)

support.run()
