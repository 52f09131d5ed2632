---@meta
-- Squads, tactics and tokens. docs/designers/squads.md is the manual.

---@alias wits.OrderStatus "none"|"waiting"|"under_way"|"done"|"refused"|"failed"|"cancelled"

---The squad or the meeting of the agent whose callback is running.
---@class wits.Squad
---@field id integer stays the same while the squad has members
---@field size integer the number of members
---@field members wits.Belief[] its members, in the order that they joined
---@field center wits.Vector the mean of its members' true positions
---@field tactic string? the running tactic
---@field stage string? the running tactic's current stage
---@field vars table<string, any> the squad's own storage, which survives a reload
local Squad = {}

---The members that have this role in the running tactic, by rank.
---@param role string
---@return wits.Belief[]
function Squad:in_role(role) end

---A member's true position. Nil for anyone else.
---@param member wits.Belief
---@return wits.Vector?
function Squad:position_of(member) end

---The status of a member's latest order in the running tactic, and the reason.
---@param member wits.Belief
---@return wits.OrderStatus status
---@return string? reason
function Squad:report_of(member) end

---Calls a function as a member, so that it reads that member's facts and beliefs. Only for a tactic's functions.
---@param member wits.Belief
---@param question fun(member: wits.Agent, ...): ...
---@param ... any passed on
---@return any ... what the function returns
function Squad:ask(member, question, ...) end

---@class wits.Agent
---@field squad wits.Squad? the agent's squad, or nil
---@field meeting wits.Squad? the agent's meeting, or nil
---@field partner wits.Belief? in a meeting: the host, or for the host the nearest guest when it began
---@field role string? the agent's role in its squad's running tactic, or in its meeting
---@field rank integer? the agent's rank within its role; 1 is the best suited
---@field order string? the goal that the agent has an active order for
local Agent = {}

---Takes a token for a time, for something that is not a step of the plan. False if none is free.
---@param token string
---@param seconds number at most 3600
---@return boolean
function Agent:borrow_token(token, seconds) end

---A number above 0 or true; or else 0, false or nil, and why.
---@alias wits.Rating fun(agent: wits.Agent): number|boolean|nil, string?

---@class wits.RoleDef
---@field name string the name that orders refer to
---@field min integer? the fewest members; default 1
---@field max integer? the most members; default `min`, or 1 if that is 0
---@field suits wits.Rating|wits.Tested|nil scores a member, and the highest get the role; default: all are equal
---@field [string] wits.NoSuchKey

---@class wits.OrderDef
---@field role string? the role that gets the order; default: every role
---@field goal string a goal that has `ordered = true`
---@field subject string|(fun(member: wits.Agent): wits.Reference|false|nil, string?)|nil a query or a function
---@field wait boolean? false lets the stage end without it; default true
---@field required boolean? true makes the tactic fail if this order is refused or fails; the default in a meeting
---@field again boolean? true repeats the order each time that it ends, for as long as it has a subject
---@field rehearse boolean? whether a member needs a plan for it before the tactic starts; default: as its `squad` says
---@field patience wits.Tunable? seconds that the order may wait while the member's own goals outrank it; default 2
---@field [string] wits.NoSuchKey

---@class wits.TacticStage
---@field name string shown in explanations and in squad.stage
---@field orders wits.OrderDef[]? at most one for each role
---@field start (fun(leader: wits.Agent): wits.Ending?, string?)? called before the orders are given
---@field finish (fun(leader: wits.Agent): wits.Ending?, string?)? called when the stage has succeeded
---@field lasts wits.Tunable? the minimum duration in seconds; default 0
---@field wait_for_line boolean? it lasts until a line that was asked for as it began has been said
---@field timeout wits.Tunable? seconds after which unfinished orders fail; default 10
---@field [string] wits.NoSuchKey

---@class wits.TacticDef
---@field priority number|string|wits.Rating|nil its utility, computed for the leader; default 1
---@field check wits.Tested|(fun(leader: wits.Agent): any, string?)? return false and a reason if it does not apply
---@field meet_within number? makes it a meeting, which an agent starts with willing others within this many metres
---@field keep (fun(leader: wits.Agent): any, string?)? return false and a reason to end the tactic
---@field roles wits.RoleDef[] at most 8
---@field stages wits.TacticStage[] run in order
---@field stop fun(leader: wits.Agent, reason: wits.StopReason)? called once, however it ends
---@field timeout wits.Tunable? seconds after which it fails; default 60
---@field commitment wits.Tunable? seconds before a better tactic may take over; default 0
---@field cooldown wits.Tunable? seconds after it ends before it can start again; default 2
---@field [string] wits.NoSuchKey

---@class wits.SquadDef
---@field join number? metres from an ally within which the agent joins that ally's squad; default 12
---@field rehearse boolean? the agent takes a role only if it has a plan for the order; default false
---@field leave number? metres from every other member beyond which the agent leaves; default 30
---@field size integer? the most members; default 6, at most 16
---@field [string] wits.NoSuchKey

---@class wits.CharacterDef
---@field tactics string[]? the tactics that the agent can lead or join
---@field squad wits.SquadDef? how the agent's squad forms

---@class wits.GoalDef
---@field ordered boolean? if true, it applies only while the agent has an order for it, and takes the order's subject

---@class wits.ActionDef
---@field token string? a wits.token that must be free

---@class wits
local wits = {}

---Declares something that a squad or a meeting does together, in roles and stages.
---@param name string
---@return fun(def: wits.TacticDef|wits.Extension)
function wits.tactic(name) end

---@class wits.TokenDef
---@field count integer? how many agents may hold it at once; default 1
---@field per "squad"|"team"|"target"|nil who shares it; default "squad"
---@field timeout number? seconds that a holder may take to start its action, while others wait; default 10
---@field cooldown number? seconds for which a token is unavailable after each use
---@field [string] wits.NoSuchKey

---Limits how many agents use the actions that name it at once, and shares the turns fairly.
---@param name string
---@return fun(def: wits.TokenDef|wits.Extension)
function wits.token(name) end

return wits
