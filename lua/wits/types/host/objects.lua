---@meta _
-- The part of `wits.host` that stands for wits/objects.h.

---@class wits.host.Object
---@field character? string Required of an agent.
---@field kind? string Required of a place.
---@field name? string For explanations.
---@field team? string
---@field position? wits.host.Point
---@field facing? wits.host.Point
---@field radius? number Metres within which an agent is at it.
---@field props? table What can be perceived about it.
---@field key? integer The game's own handle.

---@class wits.host.Runtime
local ai = {}

---@param agent wits.host.Object
---@return wits.host.Id?, string? message
function ai:add_agent(agent) end

---@param entity wits.host.Object
---@return wits.host.Id?, string? message
function ai:add_entity(entity) end

---@param place wits.host.Object
---@return wits.host.Id?, string? message
function ai:add_place(place) end

---@param object wits.host.Id
---@return true?, string? message
function ai:remove(object) end

---@param object wits.host.Id
---@param suspended boolean
---@return true?, string? message
function ai:suspend(object, suspended) end

---@param object? wits.host.Id
---@return boolean
function ai:exists(object) end

---@param object wits.host.Id
---@return integer?, string? message
function ai:key(object) end

---@param object wits.host.Id
---@param position wits.host.Point
---@param facing? wits.host.Point
---@return true?, string? message
function ai:set_pose(object, position, facing) end

---@param objects wits.host.Id[]
---@param positions wits.host.Point[]
---@param facings? wits.host.Point[]
---@return true?, string? message
function ai:set_poses(objects, positions, facings) end

---@param object wits.host.Id
---@param name string
---@param value wits.host.Value
---@return true?, string? message
function ai:set_prop(object, name, value) end

---@param object wits.host.Id
---@param team? string
---@return true?, string? message
function ai:set_team(object, team) end

---@param team string
---@param other string
---@param relation "neutral"|"allied"|"hostile"
---@return true?, string? message
function ai:set_relation(team, other, relation) end

---@return wits.host.Id[]
function ai:list_objects() end
