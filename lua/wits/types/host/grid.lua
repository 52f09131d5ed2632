---@meta _
-- The part of `wits.host` that stands for wits/grid.h.

---@class wits.host.GridConfig
---@field width integer Cells.
---@field height integer Cells.
---@field cell_size? number Metres.
---@field low_cover_height? number Metres.
---@field ambient_light? number From 0 to 1.

---@class wits.host.PathRequest
---@field from wits.host.Point
---@field to wits.host.Point
---@field body_radius? number Metres.
---@field threat? wits.host.Point The eye of someone to stay hidden from.
---@field threat_penalty? number The extra cost of each metre in his view.
---@field threat_range? number Metres.
---@field body_height? number Metres.

---@class wits.host.Path
---@field length number Metres, or math.huge for no route.
---@field exposed_length number Metres.
---@field cells wits.host.Cell[]
---@field points wits.host.Point[] The route pulled straight.

---@class wits.host.Area
---@field cells wits.host.Cell[]
---@field distances number[] Metres.

---@class wits.host.View
---@field eye wits.host.Point
---@field facing? wits.host.Point
---@field field_of_view? number Degrees.
---@field range? number Metres.
---@field target_height? number Metres.

---@class wits.host.Light
---@field position wits.host.Point
---@field radius? number Metres.
---@field brightness? number

---@class wits.host.Room
---@field center wits.host.Point
---@field area number Square metres.

---@class wits.host.Cover
---@field position wits.host.Point
---@field direction wits.host.Point Toward the obstacle.
---@field peek wits.host.Point Where to stand to shoot.
---@field low boolean

---@class wits.host.Grid
local grid = {}

---@return true?, string? message
function grid:close() end

---@return integer
function grid:width() end

---@return integer
function grid:height() end

---@return number
function grid:cell_size() end

---@param point wits.host.Point
---@return wits.host.Cell?, string? message
function grid:cell_at(point) end

---@param cell wits.host.Cell
---@return wits.host.Point
function grid:center(cell) end

---@param cell wits.host.Cell
---@return wits.host.Terrain
function grid:terrain(cell) end

---@param cell wits.host.Cell
---@param terrain wits.host.Terrain
---@return true?, string? message
function grid:set_terrain(cell, terrain) end

--- Works out rooms and cover now, and not in the first call that wants them.
---@return true?, string? message
function grid:prepare() end

--- Call before each tick.
---@param runtime wits.host.Runtime
---@return true?, string? message
function grid:sync(runtime) end

---@return true
function grid:reset_sync() end

---@param kind wits.host.RayKind
---@param from wits.host.Point
---@param to wits.host.Point
---@return boolean
function grid:ray_is_clear(kind, from, to) end

---@param kind wits.host.RayKind
---@param from wits.host.Point
---@param to wits.host.Point
---@return wits.host.Point
function grid:trace(kind, from, to) end

---@param cell wits.host.Cell
---@return boolean
function grid:is_walkable(cell) end

---@param from wits.host.Point
---@param to wits.host.Point
---@param radius number
---@return boolean
function grid:can_walk_straight(from, to, radius) end

---@param point wits.host.Point
---@param radius? number
---@return wits.host.Cell?, string? message
function grid:nearest_walkable(point, radius) end

--- Cells with the same number have a route between them.
---@param cell wits.host.Cell
---@return integer?
function grid:component(cell) end

---@param from wits.host.Point
---@param to wits.host.Point
---@return number
function grid:path_cost(from, to) end

---@param request wits.host.PathRequest
---@return wits.host.Path?, string? message
function grid:find_path(request) end

---@param from wits.host.Point
---@param range? number
---@return wits.host.Area?, string? message
function grid:reachable_cells(from, range) end

---@param from wits.host.Point
---@param range number
---@param muffle number The share of the range that a shut door uses up.
---@return wits.host.Area?, string? message
function grid:audible_cells(from, range, muffle) end

---@param kind wits.host.RayKind
---@param view wits.host.View
---@return wits.host.Area?, string? message
function grid:cells_in_view(kind, view) end

---@param light wits.host.Light
---@return integer?, string? message
function grid:add_light(light) end

---@param number integer
---@param light wits.host.Light
---@return true?, string? message
function grid:set_light(number, light) end

---@param number integer
---@param on boolean
---@return true?, string? message
function grid:switch_light(number, on) end

---@param number integer
---@return boolean
function grid:light_is_on(number) end

---@param level number
---@return true?, string? message
function grid:set_ambient_light(level) end

---@param point wits.host.Point
---@return number
function grid:light_at(point) end

---@return integer
function grid:room_count() end

---@param number integer
---@return wits.host.Room?, string? message
function grid:room(number) end

---@param point wits.host.Point
---@return integer?
function grid:room_at(point) end

---@return integer
function grid:portal_count() end

---@param number integer
---@return wits.host.Portal?, string? message
function grid:portal(number) end

---@return integer
function grid:cover_count() end

---@param number integer
---@return wits.host.Cover?, string? message
function grid:cover(number) end

---@return string? bytes, string? message
function grid:save() end

---@param bytes string
---@return true?, string? message
function grid:load(bytes) end
