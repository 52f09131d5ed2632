---@meta _
-- The part of `wits.host` that stands for wits/agents.h.

---@class wits.host.Runtime
local ai = {}

---@param agent wits.host.Id
---@param name string
---@param value wits.host.Value
---@return true?, string? message
function ai:set_fact(agent, name, value) end

---@param agent wits.host.Id
---@param name string
---@return wits.host.Value, string? message
function ai:fact(agent, name) end

---@param agent wits.host.Id
---@param name string
---@param value wits.host.Value
---@return true?, string? message
function ai:set_var(agent, name, value) end

---@param agent wits.host.Id
---@param name string
---@return wits.host.Value, string? message
function ai:var(agent, name) end

---@param agent wits.host.Id
---@param character string
---@return true?, string? message
function ai:set_character(agent, character) end

--- Scales how often he thinks unprompted.
---@param agent wits.host.Id
---@param rate number from 0.01 to 10
---@return true?, string? message
function ai:set_think_rate(agent, rate) end

--- Answers a move, animate or use command.
---@param command wits.host.Id
---@param succeeded boolean
---@param result? wits.host.Value
---@return true?, string? message
function ai:finish(command, succeeded, result) end

---@param agent wits.host.Id
---@param name string
---@param values? table
---@return true?, string? message
function ai:signal(agent, name, values) end

--- Has one agent decide and act now.
---@param agent wits.host.Id
---@return true?, string? message
function ai:think(agent) end

---@param agent wits.host.Id
---@param rate number
---@return true?, string? message
function ai:set_sense_rate(agent, rate) end
