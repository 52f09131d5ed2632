---@meta _
-- The part of `wits.host` that stands for wits/director.h.

---@class wits.host.Runtime
local ai = {}

--- Starts a director of the scripts from its first phase; nil stops directing.
---@param name string?
---@return true?, string? message
function ai:set_director(name) end

--- Says whether the director follows this agent or entity, and spawns nothing in its sight.
---@param object wits.host.Id
---@param is_player boolean
---@return true?, string? message
function ai:set_player(object, is_player) end

--- Replaces the way through the level, from start to end.
---@param points wits.host.Point[]
---@return true?, string? message
function ai:set_route(points) end

--- Replaces the spawn points of one kind; nil is "ground".
---@param kind string?
---@param positions wits.host.Point[]
---@param progress number[]? Metres along the route of each. By default, those of its nearest part.
---@return true?, string? message
function ai:set_spawn_points(kind, positions, progress) end

--- Reports something that happened to an object, which the director's `stress` table turns into intensity.
---@param object wits.host.Id
---@param cause string
---@param amount number? Default 1.
---@return true?, string? message
function ai:stress(object, cause, amount) end

---@param player wits.host.Id? By default the highest of all.
---@return number intensity From 0 to 1.
function ai:intensity(player) end

---@param player wits.host.Id? By default the one in front.
---@return number metres
function ai:progress(player) end

---@return table?, string? message
function ai:describe_director() end
