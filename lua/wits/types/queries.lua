---@meta
-- Spatial queries. docs/designers/queries.md is the manual.

---What candidates are gathered round, or measured against.
---@alias wits.Anchor
---| "agent"
---| "target"
---| "subject" # the goal's, or the second argument of agent:query
---| "center" # the `around` of the query's `from`
---| fun(agent: wits.Agent, subject: any): wits.Reference|false|nil

---What a test or a score reads about a candidate. Also "props.NAME", "marks.NAME" and "nearest.MEMORY_TYPE".
---@alias wits.Measure
---| string
---| "distance" # metres from the agent
---| "target_distance"
---| "subject_distance"
---| "height" # metres above the agent
---| "approach" # metres nearer to the target than the agent is
---| "retreat" # metres farther from it
---| "angle" # degrees round the target, from the agent's side
---| "slot_angle" # degrees round the target, from the agent's slot in an even ring with its allies
---| "bearing" # degrees from where the agent faces
---| "facing" # degrees between where a place faces and the target
---| "confidence"
---| "age"
---| "visible"
---| "claimed" # by another agent
---| "usable" # a test only: as agent:can_use
---| "hidden" # a test only: as agent:is_cover
---| "line_of_sight"
---| "line_of_fire"
---| "clear_shot"
---| "blocks_ally"
---| "reachable"
---| "path_cost"

---@alias wits.MeasureFunction fun(agent: wits.Agent, candidate: any, subject: any): any, string?

---One of `places`, `memories`, `ring` and `grid` is required.
---@class wits.QuerySource
---@field places string|true|nil a kind of place, or true for all
---@field memories string|true|nil a type of memory, or true for all
---@field ring wits.Tunable? the radius of a circle of points
---@field grid wits.Tunable? the radius of a disc of points; at most 32 times `step`
---@field around wits.Anchor? the centre; default "agent"
---@field within wits.Tunable? places and memories: metres from the centre; default: any
---@field kind string? memories: only those of this kind
---@field max_age wits.Tunable? memories: seconds; default: any
---@field count wits.Tunable? a ring's points; default 16
---@field step wits.Tunable? metres between a grid's points, default 1; what a ring's snap to, default `ring` / 8
---@field [string] wits.NoSuchKey

---@class wits.MeasureOptions
---@field name string? for explanations; default: the measure's
---@field eye wits.Tunable? lines: metres above the candidate; default 1.5
---@field height wits.Tunable? lines: metres above the other end, default 1; "hidden": the height to hide
---@field via string? lines: a prop of the candidate that holds the point to look from
---@field shot string? "clear_shot" and "blocks_ally": the `wits.shot` that gives the defaults
---@field spread wits.Tunable? the same two: as for agent:has_clear_shot; default 5
---@field clearance wits.Tunable? the same; default 0.7
---@field overshoot wits.Tunable? the same; default 20
---@field avoid wits.Anchor? "path_cost": a threat whose view makes a route more expensive
---@field penalty wits.Tunable? "path_cost": added for each metre in that view; default 4
---@field spacing wits.Tunable? "claimed": metres within which another's claim counts too
---@field kind string? "slot_angle": the kind of the allies that share the ring; default: any
---@field within wits.Tunable? "slot_angle": metres from the anchor within which an ally shares it; default 12
---@field max_age wits.Tunable? "slot_angle": seconds since the agent perceived such an ally; default 2
---@field like string? "usable" and "hidden": the kind of place whose terms a point is judged on
---@field width wits.Tunable? "hidden": metres across that have to be hidden; default 0.6
---@field ray "sight"|"fire"|nil "hidden": what the agent hides from; default "sight"
---@field [string] wits.NoSuchKey

---@class wits.QueryTest: wits.MeasureOptions
---@field [1] wits.Measure|wits.MeasureFunction
---@field to wits.Anchor|false|nil what it measures against, in place of its default
---@field min wits.Tunable? the least number that passes
---@field max wits.Tunable? the greatest
---@field is boolean|number|string|nil the value that passes; default true

---@class wits.QueryScore: wits.MeasureOptions
---@field input wits.Measure|wits.MeasureFunction what it measures
---@field relative_to wits.Anchor? what it measures against, in place of its default
---@field ideal wits.Tunable? the input is then how far the measure is from this
---@field from wits.Tunable? the input that counts as 0; default 0
---@field to wits.Tunable? the input that counts as 1; default 1
---@field curve "linear"|"ease_in"|"ease_out"|"smooth"|"bell"|"step"|number[]|nil or evenly spaced heights
---@field floor wits.Tunable? the factor where the curve is 0; default 0, which rules the candidate out

---@class wits.QueryDef
---@field from wits.QuerySource|fun(agent: wits.Agent, subject: any): wits.Reference[] the candidates
---@field require (wits.Measure|wits.MeasureFunction|wits.QueryTest)[]? tests that a candidate has to pass
---@field score wits.QueryScore[]? factors, which are multiplied; without any, the nearest to the centre wins
---@field limit wits.Tunable? how many results; default 1
---@field among wits.Tunable? the first result is a random one of this many best; default 1
---@field wait boolean? a candidate is left out until the game has answered its raycasts and path costs
---@field [string] wits.NoSuchKey

---@class wits.Agent
local Agent = {}

---The results of a `wits.query`, the best first.
---@param name string
---@param subject wits.Reference|false|nil what "subject" means in it; default: the current goal's
---@return any[] found places, memories or points
---@return string? why when there are none
function Agent:query(name, subject) end

---@class wits
local wits = {}

---Declares a spatial query, which finds the best places, memories or points.
---@param name string
---@return fun(def: wits.QueryDef|wits.Extension)
function wits.query(name) end

return wits
