---@meta
-- What the functions of a scenario.lua are given. docs/tools/scenario_functions.md is the manual.

---@alias game.Point { x: number, y: number }
---@alias game.Where game.BodyHandle|game.ThingHandle|game.Point
---@alias game.Value boolean|number|string|game.Where|nil

---Return false and a reason to fail the command.
---@alias game.EffectFunction fun(world: game.World, cause: game.Cause): boolean?, string?
---Return the damage to do, or nothing to leave it as it is.
---@alias game.HurtFunction fun(world: game.World, hit: game.Hit): number?
---It can read the world, but not change it.
---@alias game.QuestionFunction fun(world: game.World, asker: game.BodyHandle, ...: any): game.Value

---@class game.Cause
---@field actor game.BodyHandle? who plays the animation, has the condition, or threw the thing
---@field target game.BodyHandle? the body that the command names, or else the nearest enemy, if within reach
---@field thing game.ThingHandle? that is used, or whose effect this is
---@field origin game.Point
---@field aim game.Point

---@class game.Hit
---@field victim game.BodyHandle
---@field by game.BodyHandle?
---@field amount number
---@field kind string?

---@class game.World
---@field time number seconds since the start
---@field bodies fun(self: game.World, cast: string?): game.BodyHandle[] those that are alive
---@field things fun(self: game.World, thing: string): game.ThingHandle[]
---@field spawn fun(self: game.World, name: string, where: game.Where): any the body or thing; nil off the floor
---@field noise fun(self: game.World, kind: string, where: game.Where, radius: number?)
---@field tell fun(self: game.World, words: string) adds a line to the story
---@field shared_fact fun(self: game.World, team: string?, name: string): any
---@field set_shared_fact fun(self: game.World, team: string?, name: string, value: game.Value)

---@class game.Handle
---@field name string
---@field position game.Point
---@field count fun(self: game.Handle, item: string): integer
---@field give fun(self: game.Handle, item: string, amount: integer?): boolean false, with no change, if it does not fit
---@field take fun(self: game.Handle, item: string, amount: integer?): boolean false, with no change, if it has fewer
---@field distance fun(self: game.Handle, where: game.Where): number
---@field set_prop fun(self: game.Handle, name: string, value: game.Value)

---@class game.BodyHandle : game.Handle
---@field cast string
---@field team string?
---@field facing game.Point
---@field health number
---@field full_health number
---@field alive boolean
---@field animation string? that is playing
---@field has fun(self: game.BodyHandle, condition: string): boolean
---@field bearing fun(self: game.BodyHandle, where: game.Where): number degrees from its facing, 0 to 180
---@field hurt fun(self: game.BodyHandle, amount: number, by: game.BodyHandle?, kind: string?)
---@field heal fun(self: game.BodyHandle, amount: number)
---@field afflict fun(self: game.BodyHandle, condition: string)
---@field cure fun(self: game.BodyHandle, condition: string)
---@field signal fun(self: game.BodyHandle, name: string)
---@field set_fact fun(self: game.BodyHandle, name: string, value: game.Value)

---@class game.ThingHandle : game.Handle
---@field thing string the name of its definition
---@field become fun(self: game.ThingHandle, thing: string, change: string?, by: game.BodyHandle?)
---@field mark_change fun(self: game.ThingHandle, change: string?, by: game.BodyHandle?) nil is back to normal
---@field vanish fun(self: game.ThingHandle)
