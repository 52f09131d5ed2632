-- The pages for engine programmers keep up with the installed headers, and with the stock cast.
local support = require "support"
local tools = dofile "tests/docs/tools.lua"

local page = support.read "docs/programmers/c_reference.md"

local exported, declared = {}, {}
for path in tools.shell("find src -path '*/wits/*.h' -not -path 'src/deps/*'"):gmatch "[^\n]+" do
  local header = support.read(path)
  for name in header:gmatch "\nWITS_[%u_]*API [^(;]-(wits_[%w_]+)%(" do exported[name] = path:match "[^/]*$" end
  for name in header:lower():gmatch "wits_[%w_]+" do declared[name] = true end
end

-- The header under whose heading each function has its row.
local listed = {}
local heading
for line in page:gmatch "[^\n]+" do
  heading = line:match "^## `(.*)`" or heading
  for name in (line:match "^| ([^|]*) |.*|.*|.*|$" or ""):gmatch "`(wits_[%w_]+)`" do listed[name] = heading end
end

support.test("every exported function has a row, under its header", function()
  assert(exported.wits_tick == "runtime.h" and exported.wits_set_poses == "objects.h")
  local missing = {}
  for name, header in pairs(exported) do
    local is_initialiser = name:find "^wits_init_" and page:find("`" .. name .. "`", 1, true)
    if listed[name] ~= header and not is_initialiser then missing[#missing + 1] = header .. ": " .. name end
  end
  table.sort(missing)
  assert(#missing == 0, "docs/programmers/c_reference.md lacks\n" .. table.concat(missing, "\n"))
end)

support.test("the guides name nothing that the headers lack", function()
  for _, topic in ipairs { "c_reference", "embedding", "hosts" } do
    local guide = "docs/programmers/" .. topic .. ".md"
    for name in support.read(guide):lower():gmatch "`(wits_[%w_]*%w)[`(]" do
      assert(declared[name], guide .. " names " .. name)
    end
  end
end)

support.test("the guide names every animation, kind of place, pace and custom event of the stock cast", function()
  local guide = support.read("docs/programmers/embedding.md"):match "\n## What the stock cast expects\n(.-)\n## "
  local cast = tools.shell "find lua/wits -name types -prune -o -name '*.lua' -exec cat {} +"
  for _, pattern in ipairs { ":animate%(", "animation = ", "strike ", ":places%(", "pace = ", ":emit%(" } do
    assert(cast:find(pattern .. '"'), pattern)
    for name in cast:gmatch(pattern .. '"([%w_]+)"') do
      assert(guide:find("`" .. name .. "`", 1, true), "docs/programmers/embedding.md lacks " .. name)
    end
  end
end)

support.run()
