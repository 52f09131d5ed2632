---@meta _
-- The part of `wits.host` that stands for wits/barks.h.

---@class wits.host.Runtime
local ai = {}

---@param agent wits.host.Id
---@param concept string
---@param about? wits.host.Id
---@param context? table
---@return true?, string? message
function ai:say(agent, concept, about, context) end

---@param agent wits.host.Id
---@param line? string
---@return true?, string? message
function ai:finish_bark(agent, line) end

--- Has the line last this long from now.
---@param agent wits.host.Id
---@param line string?
---@param seconds number
---@return true?, string? message
function ai:hold_bark(agent, line, seconds) end

---@return table[]?, string? message
function ai:list_barks() end
