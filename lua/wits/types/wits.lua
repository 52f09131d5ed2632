---@meta wits
-- Facts, actions, goals and characters. docs/designers/scripts.md is the manual.

---An immutable point in metres, or a direction.
---@class wits.Vector
---@field x number metres
---@field y number metres
---@field z number metres
---@operator add(wits.Vector): wits.Vector
---@operator sub(wits.Vector): wits.Vector
---@operator mul(number): wits.Vector
---@operator div(number): wits.Vector
---@operator unm: wits.Vector
local Vector = {}

---Its length, in metres.
---@return number
function Vector:length() end

---The straight-line distance to another point, in metres.
---@param other wits.Vector
---@return number
function Vector:distance(other) end

---The dot product.
---@param other wits.Vector
---@return number
function Vector:dot(other) end

---The same direction at length 1; the zero vector is unchanged.
---@return wits.Vector
function Vector:unit() end

---A copy that is rotated to the left: anticlockwise, as seen from above.
---@param degrees number
---@return wits.Vector
function Vector:turned(degrees) end

---A place, an entity, an agent or a memory, as the running agent believes it to be.
---@class wits.Belief
---@field id integer the id that the game uses for it
---@field name string? the name that the game gave it
---@field kind string? what it is, such as "weapon"
---@field team string? nil if it has no team
---@field position wits.Vector the last known position; nil if unknown
---@field facing wits.Vector? the direction that a place, or the agent itself, faces
---@field radius number metres within which an agent is at it
---@field exists boolean false once the object is removed or, for other memories, forgotten; see also agent:knows

---@alias wits.Reference wits.Belief|wits.Vector

---The agent whose callback is running.
---@class wits.Agent: wits.Belief
---@field facing wits.Vector the direction that the agent faces, with length 1
---@field facts table<string, any> the agent's facts; all can be read, and stored facts can be written
---@field vars table<string, any> your own storage, which survives a reload; a table is copied as it is stored
---@field tuning table<string, number> its tuning values, read-only; an unknown name is an error
---@field character string the name of the agent's wits.character
---@field goal string? the current goal
---@field subject any the subject of the current goal
---@field action string? the running action
---@field result any the game's answer to the latest command
---@field resumed boolean true while a stage runs for the first time after its action has resumed at it
---@field time number seconds since the runtime began
local Agent = {}

---Commands the game to move the agent there. It replaces a move that is in progress.
---With `follow = true` among the values, it keeps heading for where the agent believes a body or a memory to be.
---@param destination wits.Reference
---@param values table? for the game, such as { pace = "run" }; `avoid` is a threat, and `force` skips checks
function Agent:move_to(destination, values) end

---Commands the game to play an animation.
---@param name string
---@param values table? for the game
function Agent:animate(name, values) end

---Cancels the animations that the action is waiting for. A move goes on.
function Agent:stop_animation() end

---Commands the game to have the agent use something.
---@param object wits.Belief a place or an entity
---@param values table? for the game
function Agent:use(object, values) end

---Keeps the stage running for at least this long.
---@param seconds number math.huge waits until something else ends the action
function Agent:wait(seconds) end

---Sends a signal to another agent, whose handler gets it on the next tick, with the sender as `about`.
---@param other wits.Belief
---@param name string
---@param values table?
function Agent:signal(other, name, values) end

---@class wits.WaitOptions
---@field max_age number? also accept a signal that arrived up to this many seconds ago
---@field [string] wits.NoSuchKey

---Keeps the stage running until the game or an agent sends this signal, whose values become agent.result.
---@param signal string
---@param timeout number? seconds after which the action fails; default: the action's `timeout`
---@param options wits.WaitOptions?
function Agent:wait_for(signal, timeout, options) end

---Applies the action's effects now, rather than when it succeeds.
function Agent:commit() end

---Sends the game a `custom` event.
---@param name string
---@param values table?
function Agent:emit(name, values) end

---The type of every key that a table does not have, so that an editor flags a misspelt one.
---@alias wits.NoSuchKey "no such key"

---Stands for something in a definition: wits.arg, wits.at_least(1) and the like.
---@class wits.Marker

---A definition of any kind that starts from another, and so may leave out or change any of its keys.
---@class wits.Extension
---@field extends string the definition to start from; its own name patches that definition in place

---A tuning value with something added: `{ "patience", plus = 1 }`.
---@class wits.TuningSum
---@field [integer] string the tuning value's name
---@field plus number what is added to it
---@field [string] wits.NoSuchKey

---A number, or the name of a tuning value.
---@alias wits.Tunable number|string|wits.TuningSum

---@alias wits.Conditions table<string, boolean|integer|string|wits.Marker|wits.Reference>
---@alias wits.StopReason "done"|"failed"|"interrupted"|"error"|"reload"|"removed"
---@alias wits.Cost number|string|fun(agent: wits.Agent, arg: any): number, string?
---@alias wits.Ending "done"|"failed"|"again"
---@alias wits.Stage fun(agent: wits.Agent, arg: any): wits.Ending?, string?

---With nothing to offer, its second result may say why.
---@alias wits.Chooser fun(agent: wits.Agent): wits.Reference[]|wits.Reference|false|nil, string?

---@class wits.ActionDef
---@field cost wits.Cost? what the planner minimises; default 1; math.huge rules the step out
---@field min_cost number? the least that a `cost` function returns, so that the planner calls it less often; default 0
---@field distance_cost wits.Tunable? added for each metre of route to the argument, from where earlier steps end
---@field requires wits.Conditions? preconditions, which must hold when it starts
---@field keep wits.Conditions? conditions that must hold for as long as it runs
---@field effects wits.Conditions? the changes to facts when it succeeds
---@field check wits.Tested|(fun(agent: wits.Agent, arg: any): any, string?)? a precondition; false and a reason refuse
---@field choose string|wits.Chooser|wits.Tested|nil candidates for the argument: the name of a query, or a function
---@field lazy boolean? true calls `choose` only when a plan with this action looks like the cheapest
---@field claim boolean|"step"|nil true reserves the argument for the plan; "step" holds it only while this step runs
---@field chance wits.Tunable? the probability that it is available for a plan; default 1
---@field run wits.Stage|wits.Stage[]|nil its stages, run in order; with none, it succeeds at once
---@field update wits.Stage|wits.Tested|nil called on every think while it runs
---@field stop fun(agent: wits.Agent, reason: wits.StopReason, arg: any)? called once, however it ends
---@field interruptible boolean? false makes other goals wait until it ends; default true
---@field cooldown wits.Tunable? seconds from its end until this agent may plan or start it again; default 0
---@field resume boolean|wits.Tunable|nil true, or for how many seconds: it resumes at the stage that was interrupted
---@field retry_after wits.Tunable? the minimum seconds for which it is blacklisted after a failure; default 5
---@field timeout wits.Tunable? seconds after which an unanswered command fails; default 30
---@field [string] wits.NoSuchKey

---@alias wits.Input string
---| "facts.NAME"
---| "vars.NAME"
---| "memories.TYPE"
---| "memories.TYPE.KIND"
---| "target_distance"
---| "target_confidence"
---| "target_age"
---| "target_visible"
---| "subject_distance"
---| "subject_confidence"
---| "subject_age"
---| "subject_visible"
---| "awareness_rank"
---| "alarm"
---| "has_post"

---@alias wits.When string|wits.WhenTest|wits.WhenMemories|wits.WhenShot|wits.WhenAll|wits.WhenAny

---@class wits.WhenAll
---@field [integer] wits.When tests that all have to pass
---@field why string? the reason to give when it fails
---@field [string] wits.NoSuchKey

---@class wits.WhenAny
---@field any wits.When[] tests of which one has to pass
---@field why string? the reason to give when none does
---@field [string] wits.NoSuchKey

---@class wits.WhenTest
---@field [1] string what it reads
---@field why string? the reason to give when it fails
---@field min wits.Tunable? the least number that passes
---@field max wits.Tunable? the greatest
---@field is (boolean|string)? false turns the test round; for an enum fact, the value that passes
---@field [string] wits.NoSuchKey

---@class wits.WhenMemories: wits.WhenTest
---@field relation "allied"|"hostile"|"neutral"|nil only those with this relation
---@field visible boolean? only those that are, or are not, in view
---@field max_age wits.Tunable? seconds
---@field within wits.Tunable? metres from the agent
---@field radius wits.Tunable? the size of one with no prop `radius`; `within` is then from the edge
---@field min_height wits.Tunable? metres above the agent's feet
---@field max_height wits.Tunable? the same
---@field min_confidence wits.Tunable? from 0 to 1
---@field props table<string, boolean|number|string>? only those whose props have these values
---@field unmarked string|string[]|nil only those where none of these marks lies
---@field clear_shot string? only those at which this `wits.shot` is clear

---@class wits.WhenShot
---@field [1] string "clear_shot.NAME"
---@field to string? "vars.NAME" aims at what that var holds; default "target"
---@field allies_only boolean? true makes no raycast
---@field level_only boolean? true passes although an ally is in the way
---@field why string? the reason to give when it fails; default: what is in the way
---@field is boolean? false turns the test round
---@field [string] wits.NoSuchKey

---@class wits.Tested
---@field when wits.When tests in C; if they fail, the result is false and the function is not called
---@field [1] function? the function; a fact, a `check` or a consideration's input needs none
---@field [string] wits.NoSuchKey

---@class wits.Consideration
---@field name string? its label in explanations; default: the input's name
---@field input wits.Input|wits.Tested|fun(agent: wits.Agent, subject: any): number|boolean|nil what it measures
---@field from wits.Tunable? the input that counts as 0; default 0
---@field to wits.Tunable? the input that counts as 1; default 1
---@field curve "linear"|"ease_in"|"ease_out"|"smooth"|"bell"|"step"|number[]|nil or evenly spaced heights
---@field floor wits.Tunable? the factor where the curve is 0; default 0
---@field [string] wits.NoSuchKey

---@class wits.Considerations
---@field [integer] wits.Consideration
---@field weight wits.Tunable? multiplies the product of the considerations; default 1
---@field [string] wits.NoSuchKey

---@alias wits.Priority number|string|wits.Considerations|fun(agent: wits.Agent, subject: any): number|boolean|nil

---@class wits.GoalDef
---@field wants wits.Conditions|fun(agent: wits.Agent, subject: any): wits.Conditions what the agent plans to make true
---@field priority wits.Priority? its utility; default 1; 0 means that the goal does not apply
---@field subject string|wits.Chooser|wits.Tested|nil a query or a function; with nothing, the goal does not apply
---@field stop fun(agent: wits.Agent, reason: wits.StopReason|"no_plan", subject: any)? called as it ends or has no plan
---@field margin wits.Tunable? hysteresis: the fraction by which another goal must beat it; default 0.05
---@field commitment wits.Tunable? seconds before another goal may replace it; default 0
---@field cooldown wits.Tunable? seconds after it ends before it can be chosen again; default 0
---@field save_up table<string, integer>? amounts of shared counts that it reserves bit by bit, while it has no plan
---@field batch wits.Tunable? one plan brings each count that it wants only this much nearer; default all the way
---@field interrupt wits.Tunable? it interrupts goals with a lower value at once, and waits for higher; default 0
---@field [string] wits.NoSuchKey

---@class wits.CharacterDef
---@field extends string? a character, to whose lists these are added
---@field goals string[]? goals or goal sets
---@field intents string[]? intents, which are groups of goals
---@field actions string[]? actions or action sets
---@field barks string[]? bark tables
---@field without string[]? names to remove from any of its lists; "TACTIC.ROLE" removes one role
---@field costs table<string, wits.Cost>? overrides the costs of actions, by name
---@field facts table<string, boolean|integer|string>? starting values of facts, by name
---@field tuning table<string, number>? tuning values, in place of the inherited ones and the defaults
---@field senses string|wits.SensesDef|nil how it perceives; default: an ordinary human's senses
---@field on table<string, fun(agent: wits.Agent, values: table, about: wits.Belief?)>? handlers, by signal or notice
---@field think_every number? the think interval in seconds; default 0.1
---@field routes wits.RoutesDef? how its moves are checked, and what they keep away from
---@field [string] wits.NoSuchKey

---@class wits
---@field arg wits.Marker the action's argument, or the goal's subject
---@field none false the empty reference
---@field location wits.Marker a fact that holds for X while the agent is within X's radius
---@field ref wits.Marker a fact that stores a reference
---@field outcome wits.Marker a fact that is false again once its goal ends
---@field remove any with `extends`: deletes an inherited key or entry
---@field inherited any with `extends`: stands for the inherited entries in a list, such as the stages of `run`
---@field up wits.Vector the game's up axis
---@field game table<string, fun(...): any> the functions that the game has registered
local wits = {}

---A computed fact. When it is false, a second result gives the reason for `why_not`.
---@alias wits.FactFunction fun(agent: wits.Agent): any, string?

---Declares facts, by name: the world state that the planner reasons about.
---@param facts table<string, boolean|wits.Marker|wits.FactFunction|wits.Tested>
function wits.facts(facts) end

---Declares tuning values, by name, with their defaults.
---@param defaults table<string, number>
function wits.tuning(defaults) end

---An integer fact, which is clamped to a range.
---@param min integer
---@param max integer
---@param start integer? default `min`
---@return wits.Marker
function wits.int(min, max, start) end

---@class wits.NeedDef
---@field per_second wits.Tunable how fast it rises; a negative rate makes it fall
---@field min integer? default 0
---@field max integer? default 100
---@field start integer? default `min`
---@field [string] wits.NoSuchKey

---An integer fact that changes steadily with time, such as hunger.
---@param def wits.NeedDef
---@return wits.Marker
function wits.need(def) end

---A fact whose value is one of these names.
---@param values string[] it starts at the first
---@return wits.Marker
function wits.enum(values) end

---Says that the game sets this fact, so that `wits check` does not warn that no action provides it.
---@param fact boolean|wits.Marker
---@return wits.Marker
function wits.external(fact) end

--- Gives a fact one value for each team, or one for the world. A plan reserves what it will take from a shared count.
---@param fact boolean|wits.Marker
---@param scope? "team"|"world" Default "team".
---@return wits.Marker
function wits.shared(fact, scope) end

---The condition that a number is this amount or more.
---@param amount integer
---@return wits.Marker
function wits.at_least(amount) end

---The condition that a number is this amount or less.
---@param amount integer
---@return wits.Marker
function wits.at_most(amount) end

---An effect that adds to a number.
---@param amount integer
---@return wits.Marker
function wits.add(amount) end

---With `extends`: changes the inherited table, or its entries by name, instead of replacing it.
---@param changes table
---@return any
function wits.merge(changes) end

---With `extends`: a function that is given the inherited one before its usual arguments.
---@param wrapper fun(inherited: function, agent: wits.Agent, ...): ...
---@return any
function wits.wrap(wrapper) end

---Makes a point or a direction.
---@param x number
---@param y number
---@param z number? default 0
---@return wits.Vector
function wits.vector(x, y, z) end

---Reads the rows of a spreadsheet that is saved as CSV.
---@param path string inside the scripts' folder
---@param columns table<string, "string"|"number"|"boolean"> the type of each column, by its name in the header
---@return table<string, any>[] rows an empty cell is nil
function wits.data(path, columns) end

---Declares an action that plans can use.
---@param name string
---@return fun(def: wits.ActionDef|wits.Extension)
function wits.action(name) end

---Names a list of actions, so that a character can list them together.
---@param name string
---@return fun(members: string[]|wits.Extension)
function wits.action_set(name) end

---Declares a goal: conditions that an agent wants to make true.
---@param name string
---@return fun(def: wits.GoalDef|wits.Extension)
function wits.goal(name) end

---Names a list of goals, so that a character can list them together.
---@param name string
---@return fun(members: string[]|wits.Extension)
function wits.goal_set(name) end

---@class wits.IntentDef
---@field priority wits.Priority goals are ranked by this first, and by their own second
---@field goals string[] goals or goal sets
---@field [string] wits.NoSuchKey

---Groups goals under one priority.
---@param name string
---@return fun(def: wits.IntentDef|wits.Extension)
function wits.intent(name) end

---Declares a kind of agent, by its goals, actions and senses.
---@param name string
---@return fun(def: wits.CharacterDef|wits.Extension)
function wits.character(name) end

return wits
