---@meta wits.host
-- Types for `wits.host`, the module for games written in Lua. docs/programmers/host.md is the manual.
-- Its functions, and the tables that stand for structs and enums, are generated into host/methods.lua.

---@alias wits.host.Id integer
---@alias wits.host.Point { x: number, y: number, z: number }|number[]
---@alias wits.host.Cell { x: integer, y: integer }|integer[]
---@alias wits.host.Hazard { position: wits.host.Point, radius: number }
---@alias wits.host.Value nil|boolean|number|string|table|wits.host.Reference

--- An id that is marked as one, by host.id.
---@class wits.host.Reference

---@class wits.host.World
---@field visible? fun(from: wits.host.Point, to: wits.host.Point, kind: wits.host.RayKind, ...: wits.host.Id): any
---@field path_cost? fun(from: wits.host.Point, to: wits.host.Point, ticket: wits.host.Id, agent: wits.host.Id, ...):any
---@field light? fun(point: wits.host.Point): number
---@field room? fun(point: wits.host.Point): integer?
---@field steps? fun(from: wits.host.Point, agent: wits.host.Id?): wits.host.Point[]

--- How `grid:fill` asks the game's collision about a cell.
---@class wits.host.Sampler
---@field floor_at? fun(point: wits.host.Point): number? The floor's height at a cell's middle. Nil makes it a wall.
---@field terrain_at? fun(point: wits.host.Point): wits.host.Terrain What fills the cell. The point is on its floor.
---@field starts? wits.host.Point[] Sampling spreads from these, up to walls. With none, every cell is sampled.

---@class wits.host.Event
---@field type wits.host.EventType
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

---@class wits.host.Solution
---@field status wits.host.PlanStatus
---@field expansions integer
---@field cost? number
---@field plan? string[]
---@field error? string Why a callback failed, and so was taken to refuse.

---@class wits.host.Profile
---@field ticks integer
---@field seconds number
---@field worst number Seconds.
---@field systems { name: string, seconds: number }[]
---@field callbacks wits.host.CallbackCost[]
---@field unlisted_callbacks integer? How many cheaper ones there were beyond the 64 listed.

---@class wits.host.CallbackCost
---@field name string Such as "shoot.check".
---@field file string
---@field line integer
---@field calls integer
---@field instructions integer As `instructions_per_tick` counts them.
---@field seconds number

---@class wits.host.Print
---@field text string
---@field file string?
---@field line integer?
---@field agent integer? None for the director, and while a file loads.
---@field name string? The agent's.
---@field count integer How often it has been printed.
---@field since number The first time, in seconds.
---@field time number The latest time.

---@class wits.host.Prints
---@field prints wits.host.Print[] Oldest first.
---@field latest integer The `after` for the next call.
---@field missed integer How many were dropped before they were read.

---@class wits.host.LoadReport
---@field scripts_changed? boolean
---@field dropped? { kind: string, name: string, count: integer, text: string }[]
---@field text? string

---@class wits.host
---@field later lightuserdata What a world callback returns in order to answer on a later frame.
local host = {}

return host
