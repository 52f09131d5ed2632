-- Holds the numbers in docs/limits.md to the source. A row's closing comment names a constant for each number in its
-- second cell, as NAME, FILE:NAME, NAME-1 or NAME+1.
local support = require "support"

local definitions = {} -- by name: a list of { file, expression }
for path in assert(io.popen "find src -name '*.[ch]' -o -name '*.lua'"):lines() do
  for line in support.read(path):gmatch "[^\n]+" do
    line = line:gsub("/%*.*", ""):gsub("%-%-.*", "")
    local name, expression = line:match "^#define (%u[%u_]+) (.+)"
    if not name then name, expression = line:gsub("^local", " "):match "^ +(%u[%u_]+) = ([^,]+)" end
    if name then
      definitions[name] = definitions[name] or {}
      table.insert(definitions[name], { file = path:match "[^/]+$", expression = expression })
    end
  end
end

local function value_of(name, file)
  if name == "INT32_MAX" then return 0x7FFFFFFF end
  local found = {}
  for _, definition in ipairs(definitions[name] or {}) do
    if not file or definition.file == file then found[#found + 1] = definition.expression end
  end
  assert(#found == 1, ("%s is defined %d times"):format(name, #found))
  local constants = setmetatable({}, { __index = function(_, other) return value_of(other) end })
  return assert(load("return " .. found[1]:gsub("%([%w]+_t%)", ""), name, "t", constants))()
end

local function numbers_in(cell)
  local units = { KiB = 1 << 10, MiB = 1 << 20, GiB = 1 << 30 }
  local numbers = {}
  for digits, unit in cell:gsub("(%d),(%d)", "%1%2"):gsub("10^", "1e"):gmatch "(%d[%d.e]*) ?(%a*)" do
    numbers[#numbers + 1] = tonumber(digits) * (units[unit] or 1)
  end
  return numbers
end

support.test("each number in docs/limits.md is that of the constant that its row names", function()
  local rows = 0
  for cell, names in support.read("docs/limits.md"):gmatch "\n|[^|\n]*|([^|\n]*)|[^|\n]*<!%-%- ([^\n]-) %-%->" do
    local stated, count = numbers_in(cell), 0
    for word in names:gmatch "%S+" do
      local name, offset = word:match "([%u_]+)([-+]?1?)$"
      local actual = value_of(name, word:match "(.*):") + (tonumber(offset) or 0)
      count = count + 1
      assert(stated[count] == actual, ("%s is %s, but the page has%s"):format(word, actual, cell))
    end
    assert(count == #stated, names .. " does not cover" .. cell)
    rows = rows + 1
  end
  assert(rows > 70)
end)

support.run()
