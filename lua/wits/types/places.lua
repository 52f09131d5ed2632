---@meta
-- Places, cover, marks, routes and lines of sight. docs/designers/places.md is the manual.

---Why a place or a point is of no use.
---@alias wits.PlaceFault
---| "unknown" # the agent does not know of it, or it is gone
---| "too_near" # to the threat
---| "too_far"
---| "flanked" # the threat is outside its arc
---| "crosses_threat" # the straight way there passes too close to the threat
---| "used" # it can be used once, and has been
---| "taken" # others have claimed all of it, or of what it needs
---| "crowded" # someone else's claim is within its spacing
---| "marked" # a mark that its kind avoids lies on it
---| "unready" # what it needs is missing
---| "exposed" # the threat can see into it
---| "unreachable" # points only: there is no route
---| "pending" # points only: the game has yet to answer

---A place's props `animation`, `after`, `arc`, `hides`, `min_range` and `max_range` override its kind's.
---@class wits.PlaceKindDef
---@field radius number? metres within which an agent is at it; default 1
---@field must_be_seen boolean? whether an agent knows of it only after perceiving it
---@field exposure number? from 0 to 1: how visible anyone at it is
---@field capacity integer? how many agents can claim it at once, up to 1,024; default 1
---@field animation string? the animation that the `use` event names
---@field once boolean? true makes it single-use: a successful `use` sets its prop `used`
---@field after string? the name or kind of a place within 10 m that has to be used first
---@field spacing number? the least distance from another agent's claim, in metres; default 0
---@field avoid string|string[]|nil up to four marks that make it invalid
---@field min_range wits.Tunable? the least distance from the threat, in metres; default 0
---@field max_range wits.Tunable? the greatest distance from the threat, in metres; default: any
---@field arc number? degrees, centred on its facing, that the threat has to be within; default 360
---@field clearance number? how far the straight line to it must stay from the threat, in metres; default 0
---@field hides number? the threat must not see the point this many metres above it; default: no such test
---@field [string] wits.NoSuchKey

---@class wits.Belief
---@field claimant wits.Belief? the agent that has claimed it, or one of them
---@field animation string? the animation for using it
---@field needs wits.Belief? the next place that must be used before this one is ready

---@class wits.Ranking
---@field around wits.Reference? the centre of the search; default: the agent
---@field within number? the search radius in metres; default: any distance for places, 8 for points
---@field limit integer? the most results; default 16 places or 4 points; at most 1024
---@field range number? the preferred distance from the threat
---@field range_weight number? the penalty in metres for each metre of difference from `range`; default 1
---@field score (fun(agent: wits.Agent, place: any): number|false|nil, string?)? highest first; nil excludes
---@field by_route boolean? leaves out those that agent:can_reach refuses, and ranks places by the walk
---@field shortlist integer? how many are scored; default 16, and at least `limit`
---@field [string] wits.NoSuchKey

---@class wits.PlaceQuery: wits.Ranking
---@field props table<string, any>? props that a place must have; false also matches a missing prop
---@field usable boolean? true excludes places that agent:can_use refuses
---@field threat wits.Reference? the same, against this threat

---@class wits.CoverQuery: wits.Ranking
---@field like string? a place kind whose spacing, marks, ranges, clearance and height apply
---@field height number? metres above the ground that have to be hidden; default 1
---@field width number? metres across that have to be hidden; default 0.6
---@field ray "sight"|"fire"|nil what the agent hides from; default "sight"
---@field step number? metres between the points that are tried; default 1, and at least a 32nd of `within`

---@class wits.LineOptions
---@field from wits.Reference? where the raycast starts; default: the agent
---@field eye number? metres above `from`; default 1.5
---@field height number? metres above the other end; default 1
---@field [string] wits.NoSuchKey

---@class wits.ShotOptions
---@field from wits.Reference? where the shot starts; default: the agent
---@field eye number? metres above `from`; default 1.5
---@field height number? metres above the other end; default 1
---@field spread number? degrees by which a round may miss to each side; default 5
---@field clearance number? metres from any round to the middle of an ally; default 0.7
---@field overshoot number? metres beyond the target within which allies count; default 20
---@field seconds number? until the burst is over, for which allies are expected to keep moving; default 0.6
---@field lead number? seconds of a visible target's movement by which the aim is ahead of it; default 0
---@field allies_only boolean? true makes no raycast
---@field [string] wits.NoSuchKey

---@class wits.ShotDef
---@field eye wits.Tunable? as for agent:has_clear_shot, like the others; default 1.5
---@field height wits.Tunable? default 1
---@field spread wits.Tunable? default 5
---@field clearance wits.Tunable? default 0.7
---@field overshoot wits.Tunable? default 20
---@field seconds wits.Tunable? default 0.6
---@field lead wits.Tunable? default 0
---@field [string] wits.NoSuchKey

---@class wits.MarkOptions
---@field radius number? metres; default 1
---@field lasts number? seconds; default 10
---@field [string] wits.NoSuchKey

---@class wits.PathOptions
---@field avoid wits.Reference? a threat whose view makes a route more expensive
---@field penalty number? added for each metre in that threat's view; default 4
---@field [string] wits.NoSuchKey

---@class wits.RoutesDef
---@field check boolean? a move that agent:can_reach would refuse fails without being sent; default false
---@field avoid string|false|nil the type of the memories that the game is asked to keep routes away from
---@field radius number? metres round such a memory, unless it has a prop `radius`; default 2
---@field [string] wits.NoSuchKey

---@class wits.Agent
---@field post wits.Vector? the centre of the post that the agent holds
---@field post_radius number? metres from it that the agent may go
local Agent = {}

---The places that the agent knows of, the nearest or the best first.
---@param kind string? nil for every kind
---@param query wits.PlaceQuery?
---@return wits.Belief[] places
---@return wits.PlaceFault|string|nil why when there are some, but none is valid or `score` rules them all out
function Agent:places(kind, query) end

---Whether a place is valid for the agent, by the tests of its kind.
---@param place wits.Belief
---@param threat wits.Reference? without one, the tests that need one pass
---@return boolean valid
---@return wits.PlaceFault? why
function Agent:can_use(place, threat) end

---Points that are hidden from where the agent believes the threat to be, the nearest or the best first.
---@param threat wits.Reference?
---@param query wits.CoverQuery?
---@return wits.Vector[] points
---@return wits.PlaceFault? why when there is none
function Agent:find_cover(threat, query) end

---Whether agent:find_cover would accept this point.
---@param point wits.Reference
---@param threat wits.Reference?
---@param query wits.CoverQuery?
---@return boolean valid
---@return wits.PlaceFault? why
function Agent:is_cover(point, threat, query) end

---Whether there is a line of sight to its believed position. False until the game has answered the raycast.
---@param to wits.Reference
---@param options wits.LineOptions?
---@return boolean clear
---@return "pending"? why
function Agent:can_see(to, options) end

---Like agent:can_see, for a line of fire.
---@param to wits.Reference
---@param options wits.LineOptions?
---@return boolean clear
---@return "pending"? why
function Agent:can_shoot(to, options) end

---Whether a burst would miss the level and the allies that the agent knows of. The level counts as clear until
---the game has answered.
---@param to wits.Reference
---@param shot string|wits.ShotOptions|nil the name of a `wits.shot`, or the options
---@param options wits.ShotOptions? after a name: what differs from that shot
---@return boolean clear
---@return string? why the reason that it is not, or "pending"
---@return wits.Belief? ally who is in the way
function Agent:has_clear_shot(to, shot, options) end

---Leaves a mark on the ground, which the agent and its allies know of until it expires.
---@param name string
---@param where wits.Reference? default: where the agent stands
---@param options wits.MarkOptions?
function Agent:mark(name, where, options) end

---The seconds that such a mark has left there, or nil.
---@param name string
---@param where wits.Reference? default: where the agent stands
---@return number?
function Agent:marked(name, where) end

---The straight-line distance in metres, or math.huge if its position is unknown.
---@param to wits.Reference
---@return number
function Agent:distance(to) end

---Its height above the agent's feet, in metres. Negative if it is below them.
---@param where wits.Reference
---@return number
function Agent:height_of(where) end

---The path length in metres, or math.huge if there is no route. The straight line until the game has answered.
---@param to wits.Reference
---@param options wits.PathOptions?
---@return number
function Agent:path_cost(to, options) end

---Whether the agent can go there, given the game's routes, its failed moves and its post.
---@param to wits.Reference?
---@return boolean reachable
---@return string? why
function Agent:can_reach(to) end

---Keeps the agent's moves within a radius of a point.
---@param where wits.Reference? default: where the agent stands
---@param radius number? metres; default 3
function Agent:hold_post(where, radius) end

---Lets the agent go anywhere again.
function Agent:leave_post() end

---Whether the agent is within the radius of `reference`.
---@param reference wits.Reference|false|nil
---@return boolean
function Agent:is_at(reference) end

---@class wits
local wits = {}

---Declares what makes places of one kind valid.
---@param name string
---@return fun(def: wits.PlaceKindDef|wits.Extension)
function wits.place_kind(name) end

---Declares the shape of a burst, for agent:has_clear_shot and for queries.
---@param name string
---@return fun(def: wits.ShotDef|wits.Extension)
function wits.shot(name) end

return wits
