---@meta
-- Finding a way out. docs/designers/turns.md is the manual.

---@class wits.Escape
---@field first wits.Vector the step to take now
---@field last wits.Vector where the route ends
---@field steps integer its length
---@field open boolean false if the route is a dead end, which only delays being caught

---@class wits.EscapeQuery
---@field steps integer? how far to look ahead; a route this long counts as open; default 24, at most 64
---@field taken wits.Reference[]? positions that the agent's first step must avoid
---@field [string] wits.NoSuchKey

---@class wits.Agent
local Agent = {}

---The route that keeps the agent ahead of the threats for longest, or nil when none is better than standing still.
---@param threats wits.Reference[]
---@param query wits.EscapeQuery?
---@return wits.Escape?
function Agent:find_escape(threats, query) end
