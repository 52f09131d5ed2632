---@meta _
-- The part of `wits.host` that stands for wits/drawing.h.

---@class wits.host.Drawing
---@field layers? string[] drawn for everyone; default all but "beliefs"
---@field selected_layers? string[] drawn for `selected` as well; default all
---@field selected? wits.host.Id
---@field center? wits.host.Point
---@field range? number metres from `center` beyond which nobody else is drawn

---@class wits.host.Runtime
local ai = {}

---@param options? wits.host.Drawing
---@return table[]?, string? message
function ai:draw(options) end

---@param agent wits.host.Id
---@param point wits.host.Point
---@param light? number from 0 to 1, the default
---@return number
function ai:sight_strength(agent, point, light) end

---@param agent wits.host.Id? whose memory the value may be
---@param value wits.host.Value an integer is an id
---@return string?, string? message
function ai:label(agent, value) end
