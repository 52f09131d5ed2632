---@meta _
-- The part of `wits.host` that stands for wits/world.h.

---@class wits.host.World
---@field visible? fun(from: wits.host.Point, to: wits.host.Point, kind: wits.host.RayKind, ...: wits.host.Id): any
---@field path_cost? fun(from: wits.host.Point, to: wits.host.Point, ticket: wits.host.Id, agent: wits.host.Id, ...):any
---@field light? fun(point: wits.host.Point): number
---@field room? fun(point: wits.host.Point): integer?
---@field steps? fun(from: wits.host.Point, agent: wits.host.Id?): wits.host.Point[]

---@class wits.host.Portal
---@field room_a integer
---@field room_b integer
---@field position wits.host.Point
---@field width? number Metres.
---@field openness? number From 0, a shut door, to 1.
---@field terrain? wits.host.Terrain Only in what a grid returns.

---@class wits.host.Runtime
local ai = {}

---@param ticket wits.host.Id
---@param clear boolean
---@return true?, string? message
function ai:answer_ray(ticket, clear) end

---@param ticket wits.host.Id
---@param cost number|false|nil
---@return true?, string? message
function ai:answer_path(ticket, cost) end

--- Says that the geometry inside a box has changed.
---@param low wits.host.Point
---@param high wits.host.Point
---@return true?, string? message
function ai:invalidate(low, high) end

---@param room_count integer
---@param portals wits.host.Portal[]
---@return true?, string? message
function ai:set_rooms(room_count, portals) end

---@param portal integer
---@param openness number
---@return true?, string? message
function ai:set_portal_openness(portal, openness) end
