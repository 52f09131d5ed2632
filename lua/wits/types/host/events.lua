---@meta _
-- The part of `wits.host` that stands for wits/events.h.

---@class wits.host.Event
---@field type string One of host.event_types().
---@field time number Seconds.
---@field agent? wits.host.Id
---@field key? integer The agent's.
---@field command? wits.host.Id
---@field object? wits.host.Id
---@field position? wits.host.Point
---@field name? string
---@field subject? wits.host.Id|wits.host.Point
---@field arg? wits.host.Id|wits.host.Point
---@field reason? string
---@field message? string
---@field text? string
---@field ok? boolean
---@field values? table

---@class wits.host.Runtime
local ai = {}

---@return fun(): wits.host.Event?
function ai:events() end

---@return wits.host.Event?
function ai:next_event() end
