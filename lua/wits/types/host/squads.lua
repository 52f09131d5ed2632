---@meta _
-- The part of `wits.host` that stands for wits/squads.h.

---@class wits.host.Runtime
local ai = {}

---@param agent wits.host.Id
---@param number? integer nil leaves him to be clustered
---@return true?, string? message
function ai:set_squad(agent, number) end

---@param agent wits.host.Id
---@return wits.host.Id?
function ai:squad_of(agent) end

---@param squad wits.host.Id
---@return table?, string? message
function ai:describe_squad(squad) end

---@return wits.host.Id[]?, string? message
function ai:list_squads() end
