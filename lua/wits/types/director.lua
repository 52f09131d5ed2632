---@meta
-- Types for `wits.director`. docs/designers/director.md explains how it paces a level.

--- A number, or `{ least, most }` to draw from.
---@alias wits.Range number|number[]

---@class wits.DirectedPlayer
---@field name? string The name that the game gave the player.
---@field position wits.Vector Where the player really is.
---@field props table The player's true props.
---@field intensity number From 0 to 1.
---@field progress number Metres along the route.
---@field in_combat boolean Whether the player has recently had stress or a close enemy.

--- What a director's callbacks are given. It cannot be written.
---@class wits.Director
---@field intensity number The highest of any player, from 0 to 1.
---@field in_combat boolean Whether any player is in combat.
---@field progress number The leading player's distance along the route, in metres.
---@field route_length number The length of the route, in metres.
---@field phase string The current phase.
---@field phase_time number Seconds since the phase began.
---@field phase_progress number Metres of progress since the phase began.
---@field time number Seconds since the game began.
---@field tuning table<string, number> The tuning values' defaults, times the difficulty's factors.
---@field players wits.DirectedPlayer[] The players that are not suspended.
local Director = {}

--- How many of a population are alive.
---@param population string
---@return integer
function Director:alive(population) end

---@class wits.Stress
---@field gain? number Intensity for each unit of the amount that the game reports. Default 1.
---@field radius? number Metres over which its effect fades to zero. By default only the victim is affected.
---@field [string] wits.NoSuchKey

---@class wits.Phase
---@field lasts? wits.Range|false Its duration in seconds. By default there is no limit.
---@field ends? false|fun(director: wits.Director): any, string? Returns true to end it sooner, and may give a reason.
---@field next? string The phase that follows.
---@field [string] wits.NoSuchKey

---@class wits.Population
---@field spawn? string|string[]|fun(director: wits.Director): string? What a group is made of. Required.
---@field cap? integer The most that are alive at once. Required.
---@field size? wits.Range Members of a group. Default 1.
---@field during? string|string[]|false The phases in which it spawns and its timer runs. By default all.
---@field every? wits.Range Seconds between groups. Default 0.
---@field first? wits.Range Seconds before the first group. By default as `every`.
---@field spacing? wits.Range Metres of progress between groups. Default 0.
---@field check? false|fun(director: wits.Director): any, string? Returns false and a reason to delay a group.
---@field points? string The kind of spawn point. Default "ground".
---@field ahead? number[]|false The range of metres along the route ahead of the leading player.
---@field behind? number[]|false The range of metres along the route behind the last player.
---@field from_behind? number The fraction of groups that try `behind` first. Default 0.5.
---@field min_distance? number The least straight-line distance from every player, in metres. Default 5.
---@field width? number The width of the body that must be hidden, in metres. Default 0.7.
---@field height? number Its height, in metres. Default 1.8.
---@field tip_off? number|false Seconds between telling each member where the nearest player is. By default never.
---@field withdraws? boolean Outside `during`, members who are hidden and have no target are despawned.
---@field despawn_behind? number|false Metres behind the last player at which a hidden member is despawned.
---@field [string] wits.NoSuchKey

---@class wits.DirectorDef
---@field extends? string Another director, whose settings these are laid over. `false` takes one back.
---@field stress? table<string, wits.Stress|false> What raises intensity, by the names that the game reports.
---@field decay? number Intensity lost in a second out of combat. Default 1/30.
---@field calm_after? number Seconds without stress or a close enemy that end a player's combat. Default 3.
---@field combat_range? number Metres within which an enemy who sees and targets a player is close. Default 8.
---@field start? string The first phase. Required if there are several.
---@field phases? table<string, wits.Phase|false> Its phases, by name.
---@field populations? table<string, wits.Population|false> What it spawns, by name.
---@field caps? table<string, integer|false> For each spawned name, the most alive at once across all populations.
---@field eye_height? number A player's eye height, in metres. Default 1.7.
---@field sight_range? number Metres beyond which everything is hidden. By default there is no limit.
---@field margin? number Metres that a player may move between a ray and its answer. Default 0.5.
---@field rays_per_tick? integer Its own raycast budget, from 128 to 4,096. Default 256.
---@field [string] wits.NoSuchKey

---@class wits
local wits = {}

--- Declares a director, for the game to start by name.
---@param name string
---@return fun(definition: wits.DirectorDef|wits.Extension)
function wits.director(name) end

return wits
