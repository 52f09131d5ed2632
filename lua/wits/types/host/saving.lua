---@meta _
-- The part of `wits.host` that stands for wits/saving.h.

---@class wits.host.Runtime
local ai = {}

---@return string? bytes, string? message
function ai:save() end

--- All or nothing.
---@param bytes string
---@return true?, string? message
function ai:load(bytes) end

---@param path string
---@return true?, string? message
function ai:save_file(path) end

---@param path string
---@return true?, string? message
function ai:load_file(path) end

---@class wits.host.LoadReport
---@field scripts_changed? boolean
---@field dropped? { kind: string, name: string, count: integer, text: string }[]
---@field text? string

---@return wits.host.LoadReport
function ai:load_report() end

---@return true?, string? message
function ai:reissue_commands() end
