---@meta
-- Types for bark tables and `agent:say`. docs/designers/barks.md explains how a line is chosen.

---@alias wits.BarkScope "earshot"|"speaker"|"squad"|"world"

--- A value to equal, `wits.at_least(n)`, `wits.at_most(n)`, or a list of both bounds. `false` also matches nothing.
---@alias wits.BarkTest boolean|number|string|table|userdata

---@class wits.BarkLine
---@field [1] string The words.
---@field id? string A key that survives a change of words. By default it is made from the table, concept and words.
---@field weight? integer How many times the line is in the shuffle bag, from 1, the default, to 100.
---@field once? boolean Said only once in the whole game. The default is the rule's.
---@field duration? number Seconds. By default it is estimated from the number of characters.
---@field note? string For the actor or translator.
---@field [string] wits.NoSuchKey

--- What the speaker has to believe about something.
---@class wits.BarkBelief
---@field kind? string The kind of the agent, entity, place or memory.
---@field visible? boolean Whether the speaker sees it now.
---@field confidence? wits.BarkTest From 0 to 1.
---@field age? wits.BarkTest Seconds since it was last perceived.
---@field distance? wits.BarkTest Metres to where it was last known to be.
---@field props? table<string, wits.BarkTest> As last perceived.
---@field [string] wits.NoSuchKey

--- Settings of one rule, or of every rule in a table.
---@class wits.BarkSettings
---@field cooldown? number Seconds, from the start of a line, before the rule speaks again. Default 0.
---@field scope? wits.BarkScope Who shares the cooldown. Default "earshot": allies within earshot.
---@field earshot? number How far the line can be heard, in metres. Default 20.
---@field priority? integer A line interrupts those of lower priority, and waits for the rest. Default 0.
---@field interruptible? boolean False makes even a higher priority wait. Default true.
---@field placeholders? boolean `{name}` in a line is filled from the context. Default false.
---@field expires? number Seconds that the line may wait for its turn. Default 3.
---@field ends_with_action? boolean True drops a waiting line when the action that asked for it ends. Default false.
---@field [string] wits.NoSuchKey

---@class wits.BarkRule: wits.BarkSettings
---@field on string The concept that it answers.
---@field say string|(string|wits.BarkLine)[] The lines, which are drawn from a shuffle bag.
---@field when? table<string, any> Conditions on the speaker's facts, as in an action's `requires`.
---@field context? table<string, wits.BarkTest> Conditions on the request's context.
---@field about? wits.BarkBelief|boolean Conditions on what the request is about; a boolean asks whether it is known.
---@field target? wits.BarkBelief|boolean The same for the speaker's target.
---@field check? fun(agent: wits.Agent, about: any, context: table): any One more condition. It is read-only.
---@field specificity? integer The matching rule with the highest value wins. By default it is the number of conditions.
---@field chance? number The probability that the rule applies to a request. Default 1.
---@field once? boolean Each of its lines is said only once in the whole game.
---@field reply? string A concept that an ally answers with when the line ends.
---@field spoken? fun(agent: wits.Agent, about: any, context: table) Runs as the line starts, and may write.
---@field id? string Keeps the rule's cooldown across a reload that changes its conditions.

---@class wits.BarkTable: wits.BarkSettings
---@field [string] wits.NoSuchKey|table with `extends`: changes to the inherited rules of that concept or id
---@field sheet? string A spreadsheet with more lines, a row for each.
---@field [integer] wits.BarkRule

---@class wits.LanguageDef
---@field sheet? string The spreadsheet of translations. With none, the language is the words as they are written.
---@field column? string Its column that holds them. By default it has the language's name.
---@field [string] wits.NoSuchKey

---@class wits
local wits = {}

--- Declares a table of bark rules, for characters to list under `barks`.
---@param name string
---@return fun(rules: wits.BarkTable|wits.Extension)
function wits.barks(name) end

--- Declares a translation of the barks, for the game to choose by name.
---@param name string
---@return fun(def: wits.LanguageDef|wits.Extension)
function wits.language(name) end

---@class wits.Agent
local Agent = {}

--- Asks for a line. Whether one is said, and which, is decided at the end of the tick.
---@param concept string
---@param about? any An agent, entity, place or memory.
---@param context? table Plain values for the rules to match on.
---@overload fun(self: wits.Agent, concept: string, context: table)
function Agent:say(concept, about, context) end

return wits
