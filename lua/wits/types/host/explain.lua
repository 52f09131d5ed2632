---@meta _
-- The part of `wits.host` that stands for wits/explain.h.

---@class wits.host.Runtime
local ai = {}

---@param agent wits.host.Id
---@return string?, string? message
function ai:why(agent) end

---@param agent wits.host.Id
---@param action string
---@return table?, string? message
function ai:why_not(agent, action) end

---@param agent wits.host.Id
---@return table[]?, string? message
function ai:history(agent) end

---@param object wits.host.Id
---@return table?, string? message
function ai:describe(object) end

---@return table?, string? message
function ai:describe_scripts() end

---@return string[]?, string? message
function ai:warnings() end

---@return table[]?, string? message
function ai:errors() end

---@return table?, string? message
function ai:statistics() end
