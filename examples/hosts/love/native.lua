-- libwits through LuaJIT's FFI: as much of the C headers as this game uses.
--
-- A struct that starts with `size` may leave out trailing fields, if that leaves no padding. The library uses defaults
-- for the rest. So these declarations stay correct when a later release adds fields.
local ffi = require "ffi"

ffi.cdef [[
  typedef uint64_t wits_id;
  typedef struct wits_runtime wits_runtime;
  typedef struct wits_grid wits_grid;
  typedef struct wits_world wits_world;
  typedef struct wits_table wits_table;
  typedef struct { double x, y, z; } wits_vec3;
  typedef struct { int32_t x, y; } wits_cell;
  typedef struct { int status; char message[2048]; } wits_error;
  typedef struct { int type; union { wits_vec3 vector; const char *string; } as; } wits_value;
  enum { WITS_OK = 0, WITS_STRING = 4, WITS_TERRAIN_WALL = 1, WITS_RAY_SIGHT = 0 };

  typedef struct {
    size_t size; const char *scripts; const wits_world *world; int up; bool watch, turn_based; void *user;
  } wits_config;
  void wits_init_config(wits_config *, size_t);
  wits_runtime *wits_create(const wits_config *, wits_error *);
  int wits_destroy(wits_runtime *);
  int wits_tick(wits_runtime *, double seconds);
  const char *wits_last_error(const wits_runtime *);
  const char *wits_why(wits_runtime *, wits_id agent);

  typedef struct {
    size_t size; const char *character, *kind, *name, *team; wits_vec3 position, facing;
  } wits_object_def;
  void wits_init_object_def(wits_object_def *, size_t);
  wits_id wits_add_agent(wits_runtime *, const wits_object_def *);
  wits_id wits_add_entity(wits_runtime *, const wits_object_def *);
  wits_id wits_add_place(wits_runtime *, const wits_object_def *);
  int wits_set_pose(wits_runtime *, wits_id, wits_vec3 position, wits_vec3 facing);

  typedef struct { size_t size; const char *kind; wits_vec3 position; double radius; } wits_noise_def;
  void wits_init_noise_def(wits_noise_def *, size_t);
  int wits_noise(wits_runtime *, const wits_noise_def *);

  typedef struct {
    int type; bool ok; double time; wits_id agent; uint64_t key; wits_id command, object; wits_vec3 position;
    wits_value subject; const char *name, *reason, *message, *text; const wits_table *values;
  } wits_event;
  const wits_event *wits_next_event(wits_runtime *);
  const char *wits_event_name(int type);
  wits_value wits_table_get(const wits_table *, const char *name);
  int wits_finish(wits_runtime *, wits_id command, bool succeeded);

  typedef struct { size_t size; int32_t width, height; } wits_grid_config;
  void wits_init_grid_config(wits_grid_config *, size_t);
  wits_grid *wits_grid_create(const wits_grid_config *, wits_error *);
  void wits_grid_destroy(wits_grid *);
  int wits_grid_set_terrain(wits_grid *, wits_cell, int terrain);
  const wits_world *wits_grid_world(wits_grid *);
  int wits_grid_sync(wits_grid *, wits_runtime *);
  wits_vec3 wits_grid_trace(const wits_grid *, int kind, wits_vec3 from, wits_vec3 to);
  bool wits_grid_can_walk_straight(const wits_grid *, wits_vec3 from, wits_vec3 to, double radius);

  typedef struct { size_t size; wits_vec3 from, to; } wits_path_request;
  typedef struct {
    double length, exposed_length; const wits_cell *cells; size_t cell_count;
    const wits_vec3 *points; size_t point_count;
  } wits_path;
  void wits_init_path_request(wits_path_request *, size_t);
  int wits_grid_find_path(wits_grid *, const wits_path_request *, const wits_path **);
]]

local native = {}

---WITS_LIBRARY may name its file; otherwise the system looks for it.
---@type any
native.C = ffi.load(os.getenv "WITS_LIBRARY" or (ffi.os == "Windows" and "libwits-1" or "wits"))

---What wits_default_NAME() gives in C. That is an inline function, which the FFI cannot call.
---@param name string such as "config"
---@param fields table<string, any> a string among them must stay in use until the library has read the struct
---@return any
function native.default(name, fields)
  local struct = ffi.new("wits_" .. name) --[[@as any]]
  native.C["wits_init_" .. name](struct, ffi.sizeof(struct))
  for field, value in pairs(fields) do struct[field] = value end
  return struct
end

---Calls wits_create or wits_grid_create, and raises its error if it fails.
---@param create function
---@param config any
---@return any
function native.create(create, config)
  local fault = ffi.new "wits_error" --[[@as any]]
  local made = create(config, fault)
  if made == nil then error(ffi.string(fault.message), 0) end
  return made
end

---@param x number
---@param y number
---@param z number?
---@return any
function native.vec(x, y, z)
  return ffi.new("wits_vec3", x, y, z or 0)
end

---@param pointer any
---@return string?
function native.text(pointer)
  return pointer ~= nil and ffi.string(pointer) or nil
end

---@param values any a wits_table
---@param name string
---@return string?
function native.string_in(values, name)
  local value = native.C.wits_table_get(values, name)
  return value.type == native.C.WITS_STRING and ffi.string(value.as.string) or nil
end

return native
