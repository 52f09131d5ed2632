---@meta _
-- The part of `wits.host` that stands for wits/profile.h.

---@class wits.host.Runtime
local ai = {}

--- Times each tick by the system's clock.
---@param on boolean
---@return true?, string? message
function ai:set_clock(on) end

---@class wits.host.Profile
---@field ticks integer
---@field seconds number
---@field worst number Seconds.
---@field systems { name: string, seconds: number }[]
---@field callbacks { file: string, line: integer, calls: integer, seconds: number }[]

---@return wits.host.Profile?, string? message
function ai:take_profile() end
