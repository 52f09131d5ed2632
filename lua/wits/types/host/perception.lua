---@meta _
-- The part of `wits.host` that stands for wits/perception.h.

---@class wits.host.Noise
---@field kind? string
---@field position wits.host.Point
---@field radius? number Metres that it carries.
---@field priority? number
---@field source? wits.host.Id
---@field props? table

---@class wits.host.Damage
---@field kind? string
---@field amount? number
---@field source? wits.host.Id
---@field from? wits.host.Point Where the victim takes the attacker to be.
---@field props? table

---@class wits.host.Memory
---@field type string
---@field kind? string
---@field about? wits.host.Id
---@field source? wits.host.Id
---@field position? wits.host.Point
---@field confidence? number From 0 to 1.
---@field strength? number
---@field priority? number
---@field lasts? number Seconds.
---@field props? table

---@class wits.host.Detection
---@field observer? wits.host.Id
---@field meter number From 0, unnoticed, to 1, detected.
---@field in_sight boolean
---@field alarm number From 0 to 1.
---@field awareness? string

---@class wits.host.Runtime
local ai = {}

---@param noise wits.host.Noise
---@return true?, string? message
function ai:noise(noise) end

---@param agent wits.host.Id
---@param damage? wits.host.Damage
---@return true?, string? message
function ai:damage(agent, damage) end

--- With no kind, the object is back to normal.
---@param object wits.host.Id
---@param kind? string
---@param by? wits.host.Id
---@return true?, string? message
function ai:mark_change(object, kind, by) end

---@param agent wits.host.Id
---@param memory wits.host.Memory
---@return wits.host.Id?, string? message
function ai:remember(agent, memory) end

--- With nothing to forget about, he forgets everything.
---@param agent wits.host.Id
---@param about? wits.host.Id
---@return true?, string? message
function ai:forget(agent, about) end

---@param object wits.host.Id
---@param aspect "ordinary"|"body"|"hazard"
---@return true?, string? message
function ai:set_aspect(object, aspect) end

---@param object wits.host.Id
---@param stance string
---@return true?, string? message
function ai:set_stance(object, stance) end

---@param object wits.host.Id
---@param offsets wits.host.Point[]
---@return true?, string? message
function ai:set_sample_points(object, offsets) end

---@param object wits.host.Id
---@param visibility number
---@return true?, string? message
function ai:set_visibility(object, visibility) end

---@param agent wits.host.Id
---@param off_screen boolean
---@return true?, string? message
function ai:set_off_screen(agent, off_screen) end

---@param agent wits.host.Id
---@param group? integer
---@return true?, string? message
function ai:set_group(agent, group) end

---@param difficulty string
---@return true?, string? message
function ai:set_difficulty(difficulty) end

--- Nil for either reads the fullest meter.
---@param observer? wits.host.Id
---@param subject? wits.host.Id
---@return wits.host.Detection?, string? message
function ai:detection(observer, subject) end
