---@meta wits.host
-- Types for `wits.host`, the module for games written in Lua. docs/programmers/host.md is the manual.
-- The folder host has the methods of its objects, in a file for each C header.

---@alias wits.host.Id integer
---@alias wits.host.Point { x: number, y: number, z: number }|number[]
---@alias wits.host.Cell { x: integer, y: integer }|integer[]
---@alias wits.host.Value nil|boolean|number|string|table|wits.host.Reference
---@alias wits.host.RayKind "sight"|"fire"
---@alias wits.host.Terrain
---| "floor"
---| "wall"
---| "low_cover"
---| "pit"
---| "window"
---| "open_window"
---| "open_door"
---| "closed_door"
---| "locked_door"

--- An id that is marked as one, by host.id.
---@class wits.host.Reference

---@class wits.host
---@field later lightuserdata What a world callback returns in order to answer on a later frame.
local host = {}

---@param config wits.host.Config
---@return wits.host.Runtime?, string? message
function host.new(config) end

---@param config wits.host.GridConfig
---@return wits.host.Grid?, string? message
function host.new_grid(config) end

--- Marks an integer as an id, for vars, props and other values that can be of any type.
---@param id wits.host.Id
---@return wits.host.Reference
function host.id(id) end

---@return string
function host.version() end

---@return string[]
function host.event_types() end

---@param config wits.host.ReplayConfig
---@return wits.host.Replay?, string? message
function host.open_replay(config) end

return host
