---@meta
-- Senses, memories and awareness. docs/designers/perception.md is the manual.

---@alias wits.MemoryType string
---| "contact" # an enemy
---| "ally"
---| "neutral" # any other agent or entity
---| "body"
---| "danger" # a hazard
---| "glimpse" # something half seen
---| "noise"
---| "damage"
---| "change" # a door left open, a light put out
---| "missing" # a member of the group who no longer answers
---| "order"
---| "failure"

---@alias wits.Audience
---| "squad" # the agent's group, at any distance
---| "nearby" # the group, and allies within earshot
---| "team" # everyone on the agent's team

---What the running agent believes. For something unknown, `visible` is false, `confidence` is 0, `age`
---is math.huge and the rest are nil. Of a noise, damage, a change, an order or a failure, `kind` is the finer name:
---"shot", "door_opened", the action that failed.
---@class wits.Belief
---@field type wits.MemoryType? the type of the memory; nil for a place and for the agent itself
---@field visible boolean whether the agent sees it now
---@field confidence number how sure the agent is, from 0 to 1; it falls with time
---@field age number seconds since the agent, or the ally who reported it, perceived it
---@field props table<string, any> as last perceived; read-only, and empty when there are none
---@field velocity wits.Vector? metres per second, when last seen
---@field about wits.Belief? the object that a change, an order or a failure concerns
---@field source wits.Belief? who made the noise, dealt the damage or gave the order
---@field teller wits.Belief? the ally who reported it; nil for a first-hand memory
---@field relation "hostile"|"allied"|"neutral"|nil the agent's relation to the object, or else to the memory's source
---@field strength number? how loud a noise was on arrival, from 0 to 1; the amount of damage
---@field importance number priority times confidence, doubled while it is visible: lists are ordered by this
---@field dismissed boolean whether agent:dismiss has been called on it
---@field detection number the agent's detection meter for an enemy, from 0 to 1

---@class wits.MemoryFilter
---@field kind string? only this kind
---@field relation "hostile"|"allied"|"neutral"|nil only this relation
---@field visible boolean? only those in sight, or only those out of sight
---@field within number? only those within this many metres of the agent
---@field max_age number? only those up to this age, in seconds
---@field min_confidence number? only those with at least this confidence, from 0 to 1
---@field with_dismissed boolean? true lists dismissed memories as well
---@field limit integer? at most this many
---@field [string] wits.NoSuchKey

---@class wits.NewMemory
---@field kind string? a more specific name within the type
---@field about wits.Belief? a second memory of the same type and kind about the same thing replaces the first
---@field source wits.Belief? who caused it
---@field position wits.Vector|wits.Belief|nil default: where the agent believes `about` to be, or else where it stands
---@field confidence number? default 1
---@field strength number? default 1
---@field priority number? default: the kind's or the type's
---@field lasts number? seconds; default: the kind's or the type's
---@field props table<string, any>? data to keep with the memory
---@field [string] wits.NoSuchKey

---@class wits.Agent
---@field target wits.Belief? the enemy that the agent has picked, seen or only remembered
---@field awareness string its awareness level; by default "calm", "wary", "suspicious", "alert" or "combat"
---@field alarm number from 0 to 1; the awareness level follows it
---@field has_evidence boolean whether the agent has found hard evidence, after which it is never calm again
---@field group integer? the number of the agent's group
local Agent = {}

---The agent's memories, the most important first.
---@param type wits.MemoryType? nil for every type
---@param filter wits.MemoryFilter?
---@return wits.Belief[]
function Agent:memories(type, filter) end

---The first of agent:memories, without building a list.
---@param type wits.MemoryType?
---@param filter wits.MemoryFilter?
---@return wits.Belief?
function Agent:recall(type, filter) end

---What has been reported to the agent's squad or its team, the most important first.
---@param board "squad"|"team"
---@param type wits.MemoryType?
---@param filter wits.MemoryFilter?
---@return wits.Belief[]
function Agent:shared(board, type, filter) end

---Whether the agent has any belief about it.
---@param thing wits.Belief|false|nil
---@return boolean
function Agent:knows(thing) end

---Whether the agent's awareness is at this level or above it.
---@param level string
---@return boolean
function Agent:is_at_least(level) end

---Writes a memory. Returns nil if the blackboard is full of more important memories.
---@param type wits.MemoryType
---@param details wits.NewMemory?
---@return wits.Belief?
function Agent:remember(type, details) end

---Drops one memory, or all of a type. What is still in view is noticed again: see agent:dismiss.
---@param what wits.Belief|wits.MemoryType|nil nil does nothing
function Agent:forget(what) end

---Marks a memory as dealt with. The agent keeps it, but lists leave it out until it is perceived again.
---@param belief wits.Belief? nil does nothing
function Agent:dismiss(belief) end

---Sets how this agent treats another agent or an entity, whatever their teams. Its memories follow at once.
---@param who wits.Belief
---@param relation "hostile"|"neutral"|"allied"|nil nil goes by the teams again
function Agent:set_relation(who, relation) end

---Makes a memory last at least this much longer, so that it does not fade away while the agent acts on it.
---@param belief wits.Belief
---@param seconds number
function Agent:prolong(belief, seconds) end

---Tells allies of a memory. It arrives after a delay, with lower confidence, as the same reference.
---@param belief wits.Belief
---@param audience wits.Audience? default "nearby"
---@return boolean sent false when the agent has no such memory
function Agent:report(belief, audience) end

---@class wits.NoiseOptions
---@field position wits.Vector? default: where the agent stands
---@field radius number? metres that it carries; default: its kind's
---@field priority number? default: its kind's
---@field props table? what a listener learns with it
---@field [string] wits.NoSuchKey

---Makes a noise, which is heard on the next tick.
---@param kind string
---@param details wits.NoiseOptions?
function Agent:noise(kind, details) end

---Raises the agent's alarm to at least `alarm`.
---@param alarm number from 0 to 1
---@param evidence boolean? true counts as hard evidence
function Agent:raise_alarm(alarm, evidence) end

---Lowers the agent's alarm to at most `alarm`. After hard evidence it still cannot become calm.
---@param alarm number? default 0
function Agent:calm_down(alarm) end

---@class wits.ZoneDef
---@field shape "cone"|"coffin"|nil default "cone"
---@field range number metres
---@field angle number? of a cone: degrees from edge to edge; default 120
---@field width number? of a coffin: metres across at its widest; default half the range
---@field widest number? of a coffin: metres ahead at which it is widest; default a third of the range
---@field end_width number? of a coffin: metres across at its far end; default a third of the width
---@field vertical number? degrees from top to bottom; default 120
---@field seconds number|number[]|nil time to detect a lit, still enemy in full view: a number, or { near, far }
---@field edge number? the fraction of that speed at the side of the zone; default 0.5
---@field limit number? the highest meter value that this zone can give; default 1
---@field dark number? the fraction of range and speed left in full darkness; default 0.25
---@field [string] wits.NoSuchKey

---@class wits.SightDef
---@field zones wits.ZoneDef[]? the volumes that the agent sees in, such as vision cones
---@field glimpse number? the meter value that gives a glimpse; default 0.4
---@field drain number? seconds for a full meter to empty; default 4
---@field movement number? how many times faster a running body is detected; default 2
---@field lose_after number? seconds out of sight before lost_enemy; default 1
---@field attention integer? enemies watched at once; default 8
---@field glance number? seconds between looks at anything but enemies and hazards; default 0.5
---@field changes boolean? whether the agent notices changed objects; default true
---@field [string] wits.NoSuchKey

---@class wits.HearingDef
---@field sensitivity number? multiplies the agent's hearing range; default 1
---@field off_screen number? scales that again while the agent is off screen; default 0.5
---@field [string] wits.NoSuchKey

---@class wits.LevelDef
---@field name string as agent.awareness gives it
---@field enter number? the alarm at which it starts; without one, the level is reached only through `after_evidence`
---@field leave number? the alarm below which it ends; default three quarters of `enter`
---@field delay number? seconds that the agent takes to react; default 0
---@field hold number? seconds before the alarm starts to fall; default 2
---@field decay number? alarm lost each second; default 0.03
---@field detection number? scales how fast the agent detects; default 1
---@field hearing number? scales how far the agent hears; default 1
---@field [string] wits.NoSuchKey

---@class wits.AwarenessDef
---@field levels wits.LevelDef[]? the calmest first
---@field after_evidence string|false|nil the level that the agent never falls below after hard evidence
---@field [string] wits.NoSuchKey

---@class wits.ReportsDef
---@field types wits.MemoryType[]? what the agent reports automatically; default contact, danger and body
---@field to wits.Audience? whom the agent reports those to; default "squad"
---@field range number? metres that the agent's voice carries; default 20
---@field delay number? seconds that a report takes; default 0.5
---@field trust number? the fraction of confidence that a report keeps; default 0.8
---@field every number? seconds between reports of a target in sight; default 1
---@field missing_after number? seconds of silence before a member of the agent's group counts as missing; default 20
---@field [string] wits.NoSuchKey

---@class wits.TargetDef
---@field score (fun(agent: wits.Agent, contact: wits.Belief): number?)? the highest wins; 0 or nil rules it out
---@field stickiness number? hysteresis: the fraction by which another contact must beat the target; default 0.25
---@field [string] wits.NoSuchKey

---@class wits.SensesDef
---@field extends string? a wits.senses; default: an ordinary human's
---@field every number? seconds between looks; default 0.1
---@field capacity integer? the most memories on the blackboard; default 24
---@field sight wits.SightDef|false|nil false makes the agent blind
---@field hearing wits.HearingDef|false|nil false makes the agent deaf
---@field awareness wits.AwarenessDef? the agent's awareness levels
---@field reports wits.ReportsDef|false|nil what the agent tells its allies; false turns automatic reports off
---@field target wits.TargetDef? how the agent picks an enemy
---@field sensors string[]? names of sensors, added to the parent's
---@field [string] wits.NoSuchKey

---@class wits.MemoryDef
---@field priority number? how it ranks among memories
---@field lasts number? seconds until it has faded away, or math.huge
---@field alarm number? what it raises the agent's alarm to, from 0 to 1
---@field evidence boolean? whether it is hard evidence
---@field notice string|false|nil the notice, and so the bark concept, that it raises
---@field wakes boolean? whether the agent thinks at once
---@field reveals number? the confidence with which a hostile source becomes a contact
---@field [string] wits.NoSuchKey

---Tunes one kind of noise, damage, change or hazard. What it leaves out is its memory type's.
---@class wits.StimulusDef: wits.MemoryDef
---@field radius number? metres that a noise carries, or within which a change is noticed without facing it
---@field muffle number? the fraction of a noise's radius that a closed portal uses up; default 0.5
---@field from_allies boolean? false ignores the noise when an ally makes it; default true
---@field merge number? seconds within which a source's repeats are one noise; default 0.5
---@field recent number? seconds for which a change is suspicious; default 30
---@field witnessed boolean? true: an agent that sees the change made knows the doer as `source`; default false

---@class wits.StanceDef
---@field points number[][] up to eight sample points, { across, up } in metres; the most often visible first
---@field needed integer? how many must be in view; default 1
---@field eye number? metres above the feet; default: the first point's height
---@field visibility number? scales how fast it is detected; default 1
---@field [string] wits.NoSuchKey

---Each is a factor, 1 by default.
---@class wits.DifficultyDef
---@field sight number? multiplies the range of every zone
---@field detection number? multiplies how fast meters fill
---@field hearing number? multiplies how far noises carry
---@field reaction number? multiplies the delays of awareness levels and reports
---@field memory number? multiplies how long memories last
---@field calming number? multiplies how fast alarm falls
---@field tuning table<string, number>? multiplies tuning values, by name
---@field [string] wits.NoSuchKey

---@class wits
local wits = {}

---Declares a set of senses, for characters to name under `senses`.
---@param name string
---@return fun(def: wits.SensesDef|wits.Extension)
function wits.senses(name) end

---Declares a type of memory, or tunes a built-in one.
---@param name string
---@return fun(def: wits.MemoryDef|wits.Extension)
function wits.memory(name) end

---Tunes one kind of noise, damage, change or hazard.
---@param name string
---@return fun(def: wits.StimulusDef|wits.Extension)
function wits.stimulus(name) end

---@class wits.SensorDef
---@field every number? seconds between calls of `run`; default 0.5
---@field run fun(agent: wits.Agent) it may write memories and facts
---@field [string] wits.NoSuchKey

---Declares a sense written in Lua.
---@param name string
---@return fun(def: wits.SensorDef|wits.Extension)
function wits.sensor(name) end

---Declares a posture: the points on a body that sight raycasts aim at.
---@param name string
---@return fun(def: wits.StanceDef|wits.Extension)
function wits.stance(name) end

---Declares multipliers on everyone's senses, for the game to choose by name.
---@param name string
---@return fun(def: wits.DifficultyDef|wits.Extension)
function wits.difficulty(name) end

-- The bark concepts that perception raises: glimpsed, saw_enemy, sensed_enemy, lost_enemy, enemy_down, heard_noise,
-- hurt, saw_danger, found_body, ally_down, ally_missing, saw_change, told, ordered, alarm_rose, alarm_fell and
-- threat_over.

return wits
