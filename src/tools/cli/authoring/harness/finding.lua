-- Finding the scenarios and test files that a path stands for.
local engine = require "harness.engine"

local MOST_DEPTH = 16

local finding = {}

---@class harness.Suite
---@field scenario string its folder
---@field folder string that of its tests
---@field files string[]

---An editor's swap, lock and backup files are left out.
---@param folder string
---@return string[] paths
local function contents(folder)
  local paths = {}
  for _, name in ipairs(engine.list(folder)) do
    if not name:find("^[.#~]") then paths[#paths + 1] = folder .. "/" .. name end
  end
  table.sort(paths)
  return paths
end

---@param path string
---@param files string[]
---@param depth integer
---@return string[] files
local function add_files(path, files, depth)
  local sort = engine.sort_of(path)
  if sort == "file" and path:lower():find("%.lua$") then files[#files + 1] = path end
  if sort == "folder" and depth < MOST_DEPTH then
    for _, inner in ipairs(contents(path)) do add_files(inner, files, depth + 1) end
  end
  return files
end

---@param folder string
---@return boolean
local function is_scenario(folder)
  return engine.sort_of(folder .. "/scenario.lua") == "file"
end

---@param folder string
---@param suites harness.Suite[]
---@param depth integer
local function add_suites(folder, suites, depth)
  if is_scenario(folder) then
    local tests = folder .. "/tests"
    suites[#suites + 1] = { scenario = folder, folder = tests, files = add_files(tests, {}, 0) }
  elseif engine.sort_of(folder) == "folder" and depth < MOST_DEPTH then
    for _, inner in ipairs(contents(folder)) do add_suites(inner, suites, depth + 1) end
  end
end

---The scenario whose tests a file or a folder is among.
---@param path string
---@return string?
local function scenario_around(path)
  local folder = engine.sort_of(path) == "folder" and path or path:match("^(.*)[/\\]") or "."
  for _ = 1, MOST_DEPTH do
    local above, name = folder:match("^(.*)[/\\]([^/\\]+)$")
    above, name = above or ".", name or folder
    if name == "tests" and is_scenario(above) then return above end
    if name == "." or name == ".." then return is_scenario(folder .. "/..") and folder .. "/.." or nil end
    folder = above
  end
end

---@param path string
---@return harness.Suite[]
function finding.suites(path)
  path = path:gsub("(.)[/\\]+$", "%1")
  if not engine.sort_of(path) then error(path .. ": no such file or folder", 0) end
  local suites = {}
  add_suites(path, suites, 0)
  local scenario = #suites == 0 and scenario_around(path)
  if not scenario then return suites end
  return { { scenario = scenario, folder = scenario .. "/tests", files = add_files(path, {}, 0) } }
end

return finding
