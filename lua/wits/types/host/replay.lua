---@meta _
-- The part of `wits.host` that stands for wits/replay.h.

---@class wits.host.ReplayConfig
---@field path? string
---@field bytes? string In place of a path.
---@field scripts? string Edited ones, to ask "what if" of.

---@class wits.host.Replay
local replay = {}

---@return true?, string? message
function replay:close() end

--- To be asked why, and not to be changed.
---@return wits.host.Runtime
function replay:runtime() end

---@return boolean has_stepped
function replay:step() end

---@param seconds number
---@return true?, string? message
function replay:seek(seconds) end

---@return number seconds
function replay:time() end

---@return wits.host.Event?
function replay:next_event() end

---@return "faithful"|"astray"|"differs"|"unanswered"
function replay:state() end

---@return table
function replay:describe() end

---@param name string
---@return string? bytes
function replay:attachment(name) end
