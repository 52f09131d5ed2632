---@meta _
-- The part of `wits.host` that stands for wits/planning.h.

---@class wits.host.Solution
---@field status "found"|"impossible"|"gave_up"
---@field expansions integer
---@field cost? number
---@field plan? string[]
---@field error? string Why a callback failed, and so was taken to refuse.

---@class wits.host.Runtime
local ai = {}

---@param agent wits.host.Id
---@return wits.host.Problem?, string? message
function ai:problem(agent) end

--- A question for the planner. Solving it changes nothing.
---@class wits.host.Problem
local problem = {}

---@return true?, string? message
function problem:close() end

---@param fact string
---@param value wits.host.Value
---@return true?, string? message
function problem:assume(fact, value) end

---@param fact string
---@param value wits.host.Value
---@param comparison? "equal"|"at_least"|"at_most"
---@return true?, string? message
function problem:want(fact, value, comparison) end

---@param goal string
---@return true?, string? message
function problem:want_goal(goal) end

---@param budget? integer
---@return wits.host.Solution?, string? message
function problem:solve(budget) end

---@param budget? integer
---@return table?, string? message
function problem:explain(budget) end

---@param action string
---@param budget? integer
---@return table?, string? message
function problem:why_not(action, budget) end
