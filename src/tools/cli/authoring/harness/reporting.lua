-- Results as text, as TAP and as JUnit XML.
local reporting = {}

---@class harness.Result
---@field name string
---@field file string
---@field seconds number
---@field seed integer? on which it failed
---@field fault harness.Fault?

---@param result harness.Result
---@return string[]
local function fault_lines(result)
  local fault = assert(result.fault)
  local lines = {}
  for line in ((fault.calls[1] and fault.calls[1] .. ": " or "") .. fault.message):gmatch("[^\n]+") do
    lines[#lines + 1] = line
  end
  for number = 2, math.min(#fault.calls, 5) do lines[#lines + 1] = "  called from " .. fault.calls[number] end
  for _, line in ipairs(fault.details or {}) do lines[#lines + 1] = "  " .. line:gsub("\n", " ") end
  return lines
end

---@param result harness.Result
---@param number integer? in TAP, its place among the results
---@return string
function reporting.text(result, number)
  local name = result.name:gsub("%c", " ") .. (result.seed and (" (seed %d)"):format(result.seed) or "")
  local lines = result.fault and fault_lines(result) or {}
  if number then
    table.insert(lines, 1, ("%sok %d - %s"):format(result.fault and "not " or "", number, name:gsub("#", "\\#")))
    return table.concat(lines, "\n# ") .. "\n"
  end
  return result.fault and ("FAIL  %s\n%s\n\n"):format(name, table.concat(lines, "\n")) or ("ok    %s\n"):format(name)
end

local ENTITIES = { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;", ['"'] = "&quot;", ["\r"] = "&#13;" }
local REPLACEMENT = "\u{FFFD}"

---XML cannot hold most control characters, nor bytes that are not UTF-8, even as entities.
---@param text string
---@return string
local function escaped(text)
  local parts, from = {}, 1
  while true do
    local _, bad = utf8.len(text, from)
    parts[#parts + 1] = text:sub(from, (bad or 0) - 1)
    if not bad then break end
    from = bad + 1
  end
  text = table.concat(parts, REPLACEMENT):gsub("[\0-\8\11\12\14-\31]", REPLACEMENT)
  return (text:gsub("\xEF\xBF[\xBE\xBF]", REPLACEMENT):gsub('[&<>"\r]', ENTITIES))
end

---@param results harness.Result[]
---@return string
local function counts_of(results)
  local counts, seconds = { failure = 0, error = 0 }, 0
  for _, result in ipairs(results) do
    if result.fault then counts[result.fault.kind] = counts[result.fault.kind] + 1 end
    seconds = seconds + result.seconds
  end
  return ('tests="%d" failures="%d" errors="%d" time="%.3f"'):format(#results, counts.failure, counts.error, seconds)
end

---CI servers split a class name at its last dot into a package and a class, so "yard/tests/guard.lua" is
---"yard.tests.guard".
---@param file string
---@return string
local function class_name(file)
  local parts = {}
  for part in file:gsub("%.[Ll][Uu][Aa]$", ""):gmatch("[^/\\]+") do
    if part ~= "." and part ~= ".." then parts[#parts + 1] = part:gsub("%.", "_") end
  end
  return table.concat(parts, ".")
end

---@param result harness.Result
---@return string
local function test_case(result)
  local opening = ('    <testcase name="%s" classname="%s" file="%s" time="%.3f"'):format(
    escaped(result.name), escaped(class_name(result.file)), escaped(result.file), result.seconds)
  if not result.fault then return opening .. "/>" end
  local kind, lines = result.fault.kind, fault_lines(result)
  if result.seed then lines[#lines + 1] = ("  On seed %d."):format(result.seed) end
  return ('%s>\n      <%s message="%s">%s</%s>\n    </testcase>'):format(
    opening, kind, escaped(lines[1]), escaped(table.concat(lines, "\n")), kind)
end

---One suite for each file.
---@param results harness.Result[]
---@return string
function reporting.junit(results)
  local suites, by_file = {}, {}
  for _, result in ipairs(results) do
    if not by_file[result.file] then
      by_file[result.file] = {}
      suites[#suites + 1] = by_file[result.file]
    end
    table.insert(by_file[result.file], result)
  end
  local lines = { '<?xml version="1.0" encoding="UTF-8"?>', ("<testsuites %s>"):format(counts_of(results)) }
  for _, suite in ipairs(suites) do
    lines[#lines + 1] = ('  <testsuite name="%s" %s>'):format(escaped(suite[1].file), counts_of(suite))
    for _, result in ipairs(suite) do lines[#lines + 1] = test_case(result) end
    lines[#lines + 1] = "  </testsuite>"
  end
  return table.concat(lines, "\n") .. "\n</testsuites>\n"
end

return reporting
