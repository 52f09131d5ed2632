---@meta
-- Squads, tactics and tokens. docs/designers/squads.md is the manual.

---@alias wits.OrderStatus "none"|"waiting"|"under_way"|"done"|"refused"|"failed"|"cancelled"

---The squad of the agent whose callback is running.
---@class wits.Squad
---@field id integer lasts while the squad has members
---@field size integer the number of members
---@field members wits.Belief[] the longest-serving first
---@field tactic string? the running one
---@field stage string? of the running tactic
---@field vars table<string, any> the squad's own storage, which survives a reload
local Squad = {}

---Those who have a role in the running tactic, by rank.
---@param role string
---@return wits.Belief[]
function Squad:in_role(role) end

---A member's true position. Nil for anyone else.
---@param member wits.Belief
---@return wits.Vector?
function Squad:position_of(member) end

---What became of a member's latest order in the running tactic.
---@param member wits.Belief
---@return wits.OrderStatus status
---@return string? reason
function Squad:report_of(member) end

---Calls a function as a member, so that it reads that member's facts and beliefs. Only a tactic's functions may ask.
---@param member wits.Belief
---@param question fun(member: wits.Agent, ...): ...
---@param ... any passed on
---@return any ... what the function returns
function Squad:ask(member, question, ...) end

---@class wits.Agent
---@field squad wits.Squad? nil when the agent is in none
---@field role string? in the agent's squad's running tactic
---@field rank integer? among those in the agent's role, from 1 for the best suited
---@field order string? the goal that the agent has an open order for
local Agent = {}

---Takes one of the squad's tokens for a time, for something that is not a step of the plan. False if none is free.
---@param token string
---@param seconds number at most 3600
---@return boolean
function Agent:borrow_token(token, seconds) end

---A number above 0 or true; or else 0, false or nil, and why.
---@alias wits.Rating fun(agent: wits.Agent): number|boolean|nil, string?

---@class wits.RoleDef
---@field name string for orders to name
---@field min integer? default 1
---@field max integer? default `min`, or 1 if that is 0
---@field suits wits.Rating? the highest get the role; default: everyone alike
---@field [string] wits.NoSuchKey

---@class wits.OrderDef
---@field role string whom it is for
---@field goal string one with `ordered = true`
---@field subject string|(fun(member: wits.Agent): wits.Reference|false|nil, string?)|nil a query or a function
---@field wait boolean? false lets the stage end without it; default true
---@field required boolean? the tactic fails if it is refused or fails
---@field again boolean? once settled it is given anew, for as long as it has a subject
---@field rehearse boolean? whether a member needs a plan for it before the tactic starts; default: as its `squad` says
---@field patience wits.Tunable? seconds that the order may wait behind the member's own goals; default 2
---@field [string] wits.NoSuchKey

---@class wits.TacticStage
---@field name string for explanations, and squad.stage
---@field orders wits.OrderDef[]? at most one for each role
---@field start (fun(leader: wits.Agent): wits.Ending?, string?)? before the orders go out
---@field finish (fun(leader: wits.Agent): wits.Ending?, string?)? once the stage has succeeded
---@field lasts wits.Tunable? the least seconds; default 0
---@field wait_for_line boolean? it lasts until a line that was asked for as it began has been said
---@field timeout wits.Tunable? seconds after which open orders fail; default 10
---@field [string] wits.NoSuchKey

---@class wits.TacticDef
---@field priority number|string|wits.Rating|nil asked of the leader; default 1
---@field keep (fun(leader: wits.Agent): any, string?)? false, and why, ends it
---@field roles wits.RoleDef[] at most 8
---@field stages wits.TacticStage[] one after another
---@field stop fun(leader: wits.Agent, reason: wits.StopReason)? once for each start
---@field timeout wits.Tunable? seconds; default 60
---@field commitment wits.Tunable? seconds before a better tactic may take over; default 0
---@field cooldown wits.Tunable? seconds after it ends; default 2
---@field [string] wits.NoSuchKey

---@class wits.SquadDef
---@field join number? metres from an ally within which the agent joins that ally's squad; default 12
---@field rehearse boolean? the agent takes a role only if it has a plan for the order; default false
---@field leave number? metres from every other member beyond which the agent leaves; default 30
---@field size integer? the most members; default 6, at most 16
---@field [string] wits.NoSuchKey

---@class wits.CharacterDef
---@field tactics string[]? those that the agent can lead or join
---@field squad wits.SquadDef? how the agent's squad forms

---@class wits.GoalDef
---@field ordered boolean? it is relevant only while the agent has an order for it, and takes the order's subject

---@class wits.ActionDef
---@field token string? a wits.token that the agent's squad has to have free

---@class wits
local wits = {}

---Declares something that a squad does together, in roles and stages.
---@param name string
---@return fun(def: wits.TacticDef|wits.Extension)
function wits.tactic(name) end

---@class wits.TokenDef
---@field count integer? how many may hold it at once; default 1
---@field cooldown number? seconds for which each is out of use afterwards
---@field [string] wits.NoSuchKey

---Limits how many of a squad use the actions that name it.
---@param name string
---@return fun(def: wits.TokenDef|wits.Extension)
function wits.token(name) end

return wits
