-- The module against the C headers, its types and its manual, so that none of them falls behind.
local host = require "wits.host"
local t = require "support"

local headers = ""
for name in t.read "src/include/wits/wits.h":gmatch '#include "(.-)"' do
  headers = headers .. t.read("src/include/wits/" .. name):gsub("/%*.-%*/", "")
end

local types = dofile("tests/docs/tools.lua").shell "cat lua/wits/types/host.lua lua/wits/types/host/*.lua"

local ai, guard = t.standoff()
local grid = host.new_grid { width = 4, height = 4 }

local replay = assert(host.open_replay { bytes = ai:recorder_bytes(assert(ai:record())) })

local offered = {}
for prefix, object in pairs { ai = ai, grid = grid, problem = ai:problem(guard), replay = replay } do
  for name in pairs(getmetatable(object).__index) do offered[prefix .. ":" .. name] = true end
end
for name in pairs(host) do offered["host." .. name] = true end

-- Otherwise wits_NAME is ai:NAME, wits_grid_NAME is grid:NAME and so for problems and replays, without a "get_".
local renamed = {
  wits_create = "host.new", wits_destroy = "ai:close", wits_version = "host.version",
  wits_event_name = "host.event_types", wits_describe_event = "ai:next_event", wits_finish_with = "ai:finish",
  wits_problem_create = "ai:problem", wits_problem_destroy = "problem:close", wits_problem_step = "problem:solve",
  wits_grid_create = "host.new_grid", wits_grid_destroy = "grid:close", wits_grid_world = "host.new",
  wits_replay_open = "host.open_replay",
}

-- Lua has its own tables, its own defaults for a key left out, and a second result for a message.
local function is_part_of_lua(name)
  return name:find "^wits_table_" or name:find "^wits_init_" or name:find "_last_error$" or
    name == "wits_last_status"
end

t.test("every function of the C API has a counterpart", function()
  local count, missing = 0, {}
  for name in headers:gmatch "\nWITS_API [^(]-(wits_[%w_]+)%(" do
    local plain = name:gsub("_get_", "_"):gsub("^wits_grid_", "grid:"):gsub("^wits_problem_", "problem:")
      :gsub("^wits_replay_", "replay:")
    if not is_part_of_lua(name) and not offered[renamed[name] or plain:gsub("^wits_", "ai:")] then
      missing[#missing + 1] = name
    end
    count = count + 1
  end
  t.same(missing, {})
  t.same(count, select(2, headers:gsub("\nWITS_API ", "")))
  assert(count > 100)
end)

t.test("every field of a struct that the game fills is a key", function()
  local takers = {
    wits_config = host.new,
    wits_grid_config = host.new_grid,
    wits_object_def = function(def) ai:add_entity(def) end,
    wits_noise_def = function(def) ai:noise(def) end,
    wits_damage_def = function(def) ai:damage(guard, def) end,
    wits_memory_def = function(def) ai:remember(guard, def) end,
    wits_portal = function(def) ai:set_rooms(2, { def }) end,
    wits_path_request = function(def) grid:find_path(def) end,
    wits_view = function(def) grid:cells_in_view("sight", def) end,
    wits_grid_sampler = function(def) grid:fill(def) end,
    wits_place_options = function(def) grid:add_places(ai, def) end,
    wits_light = function(def) grid:add_light(def) end,
    wits_recorder_config = function(def) ai:record(def) end,
    wits_replay_config = host.open_replay,
    wits_world = false, -- its batches are one call each, under other names
    wits_drawer = false, -- its functions are the types of the shapes in a list
    wits_pen = false, -- its fields come with each shape
    wits_detection = false, -- the library fills it
  }
  local count = 0
  for struct, body in headers:gmatch "typedef struct ([%w_]+) {%s*size_t size;(.-)}" do
    assert(takers[struct] ~= nil, struct .. " has no counterpart")
    for field in (takers[struct] and body or ""):gmatch "([%w_]+)[,;]" do
      if field ~= "user" and field ~= "allocate" and field ~= "length" and not field:find "_count$" then
        t.raises(field .. " must be", takers[struct], { [field] = coroutine.running() })
        t.contains(types, "---@field " .. field)
        count = count + 1
      end
    end
  end
  assert(count > 60)
end)

t.test("every value of an enum that the game passes has a name", function()
  local takers = {
    WITS_TERRAIN_ = function(name) return grid:set_terrain({ 0, 0 }, name) and grid:terrain { 0, 0 } == name end,
    WITS_ASPECT_ = function(name) return ai:set_aspect(guard, name) end,
    WITS_UP_ = function(name) return t.new { up = name } end,
  }
  for prefix, take in pairs(takers) do
    t.contains(headers, prefix)
    for name in headers:gmatch(prefix .. "([%u_]+)") do assert(take(name:lower()), name) end
  end
  local events = {}
  for name in headers:gmatch "WITS_EVENT_([%u_]+)" do events[#events + 1] = name:lower() end
  t.same(host.event_types(), events)
end)

t.test("the types declare what the module offers, and the manual names it", function()
  local declared = { ["host.later"] = true }
  for name in types:gmatch "\nfunction ([%w_.:]+)" do declared[name] = true end
  for name in pairs(declared) do assert(offered[name], name .. " is not in the module") end
  local manual = t.read "docs/programmers/host.md"
  for name in pairs(offered) do
    assert(declared[name], name .. " has no type")
    assert(manual:find("`" .. name:gsub("%.", "%%.") .. "[`( ]"), name .. " is not in the manual")
  end
end)

t.run()
