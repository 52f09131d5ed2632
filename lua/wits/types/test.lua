---@meta wits.test
-- The vocabulary of `wits test`. docs/tools/testing.md is the manual. Times are seconds, or turns in a game of turns.

---@class test.Point
---@field x number metres from the room's left edge
---@field y number metres from its top

---The name of a body, a thing or a marker; or `{ x, y }`; or a point, such as what scene:who gives.
---@alias test.Spot string|number[]|test.Point

---@class test.Moment
---@field time number
---@field index integer its place in the scene's log

---@class test.Event: test.Moment
---@field type string
---@field who string?
---@field name string?
---@field about string? its subject or argument; of a hit or a death, who did it
---@field reason string?
---@field text string? the line that was spoken, or the message that goes with a reason
---@field position test.Point? of a move, or of a subject that is a point
---@field values table?

---@class test.Body: test.Point
---@field name string
---@field facing test.Point
---@field alive boolean
---@field health number
---@field stance string
---@field weapon string?
---@field items table<string, integer>
---@field conditions table<string, boolean>
---@field goal string?
---@field action string?
---@field awareness string?
---@field facts table<string, any>
---@field vars table<string, any>

---One event, by its name or with `true` for any name; or else a state of `who`.
---@class test.Pattern
---@field who string? default: anyone
---@field goal string|true|nil the agent takes up this goal
---@field goal_stop string|true|nil
---@field action string|true|nil the agent starts this action
---@field action_stop string|true|nil
---@field bark string|true|nil the agent speaks a line for this concept
---@field awareness string|true|nil the agent reaches this level
---@field tactic string|true|nil the agent's squad starts this tactic
---@field tactic_stop string|true|nil
---@field order string|true|nil the agent is ordered to this goal
---@field order_stop string|true|nil
---@field emit string|true|nil from agent:emit
---@field phase string|true|nil the director enters it
---@field spawn string|true|nil the director asks for it
---@field move true? the body sets off
---@field animate string|true|nil the body begins this animation
---@field use string|true|nil the body begins to use a thing
---@field landed string|true|nil this animation has its effects
---@field shot true? the body fires a round
---@field hit string|true|nil the body takes this kind of damage
---@field death true?
---@field left true? the body leaves the level
---@field afflicted string|true|nil the body gets this condition
---@field cured string|true|nil
---@field told string|true|nil the scenario calls world:tell with these words
---@field ending string|true|nil the time of this thing is up: a grenade explodes
---@field about string? the event's subject or argument
---@field reason string? such as "done" or "failed"
---@field text string? a part of the line, or of the message
---@field after test.Moment? only what follows this event or moment counts
---@field facts table<string, any>? a state: the agent's facts have these values
---@field vars table<string, any>? a state
---@field alive boolean? a state
---@field near test.Spot? a state: the body is within `metres` of it
---@field far_from test.Spot? a state: the body is farther than that
---@field metres number? default 1
---@field hidden_from test.Spot? a state: nobody standing there could see the body in its current stance
---@field [string] wits.NoSuchKey

---A function is asked on every tick, and holds when it returns true.
---@alias test.Expectation test.Pattern|fun(): any

---@class test.Scene
---@field time number
---@field log test.Event[]
local Scene = {}

---Plays until it holds, and fails if it does not in time. An event counts if it came since the test last did something.
---@param seconds number
---@param expectation test.Expectation
---@return test.Event
function Scene:within(seconds, expectation) end

---The same for several, each after the one before, and all within the time.
---@param seconds number
---@param expectations test.Expectation[]
---@return test.Event ...
function Scene:in_order(seconds, expectations) end

---Fails unless the event has happened, or the state holds now.
---@param expectation test.Expectation
---@return test.Event
function Scene:expect(expectation) end

---Fails if it has happened, or as soon as it does, for the rest of the test.
---@param expectation test.Expectation
function Scene:never(expectation) end

---Fails unless it has happened exactly so many times.
---@param count integer
---@param pattern test.Pattern
---@return test.Event ...
function Scene:times(count, pattern) end

---Plays for so long, or until something holds. It expects nothing.
---@param seconds number
---@param ending test.Expectation?
---@return test.Event?
function Scene:wait(seconds, ending) end

---Runs a function when the scene's clock reaches a time.
---@param time number
---@param run fun()
function Scene:at(time, run) end

---@class test.Noise
---@field at test.Spot
---@field kind string?
---@field radius number?
---@field by string?
---@field [string] wits.NoSuchKey

---@param noise test.Noise
function Scene:noise(noise) end

---@class test.Damage
---@field by string?
---@field kind string?
---@field [string] wits.NoSuchKey

---@param who string
---@param amount number
---@param damage test.Damage?
function Scene:hurt(who, amount, damage) end

---Puts the body there at once.
---@param who string
---@param to test.Spot
function Scene:move(who, to) end

---@param who string
---@param toward test.Spot
function Scene:turn(who, toward) end

---Nobody sees the body again until it is moved. Those who saw it still remember it.
---@param who string
function Scene:hide(who) end

---Takes the body out of the game, and out of everyone's memory.
---@param who string
function Scene:remove(who) end

---@param what string a cast member or a thing
---@param at test.Spot
---@return string name
function Scene:spawn(what, at) end

---@class test.Values
---@field facts table<string, any>?
---@field vars table<string, any>?
---@field [string] wits.NoSuchKey

---@param who string
---@param values test.Values
function Scene:set(who, values) end

---@param terrain game.Terrain
---@param at test.Spot
function Scene:build(terrain, at) end

---@class test.Memory
---@field type string? default "contact"
---@field kind string?
---@field about string? a body
---@field at test.Spot? default: where that body is
---@field [string] wits.NoSuchKey

---Gives the agent a memory.
---@param who string
---@param memory test.Memory
function Scene:tell(who, memory) end

---@param who string
---@param name string
function Scene:signal(who, name) end

---Has the body play an animation.
---@param who string
---@param animation string
---@param at test.Spot?
function Scene:play(who, animation, at) end

---The events so far that match.
---@param pattern test.Pattern
---@return test.Event[]
function Scene:all(pattern) end

---@return test.Moment
function Scene:now() end

---The body's current state.
---@param name string
---@return test.Body
function Scene:who(name) end

---@param where test.Spot
---@return test.Point
function Scene:spot(where) end

---@param from test.Spot
---@param to test.Spot
---@return number metres
function Scene:distance(from, to) end

---How many of an item a body or a thing really has, whatever the agents believe.
---@param name string
---@param item string
---@return integer
function Scene:count(name, item) end

---Whether someone standing at `from` has a line of sight to a point above `to`.
---@param from test.Spot
---@param to test.Spot
---@param height number? metres; default 1.5
---@return boolean
function Scene:in_view(from, to, height) end

---@param where test.Spot
---@return game.Terrain
function Scene:terrain(where) end

---The agent's reasons, in sentences.
---@param name string
---@return string
function Scene:why(name) end

---Each table of definitions is laid over those of scenario.lua, by name and then by key.
---@class test.Given
---@field room string? an ASCII level, in place of the scenario's
---@field level string? or a level file, relative to the scenario's folder
---@field markers table<string, string>? added to the scenario's
---@field facts table<string, table<string, any>>? starting values, by the name of a body
---@field vars table<string, table<string, any>>? the same
---@field scenario game.Scenario?
---@field cast table<string, game.Cast>?
---@field body table<string, game.Body>?
---@field thing table<string, game.Thing>?
---@field animation table<string, game.Animation>?
---@field weapon table<string, game.Weapon>?
---@field condition table<string, game.Condition>?
---@field item table<string, game.Item>?
---@field pace table<string, game.Pace>?
---@field stance table<string, game.Stance>?
---@field [string] wits.NoSuchKey

---@class test.Options
---@field seeds integer|integer[] a count, for the seeds from 1; or a list
---@field [string] wits.NoSuchKey

---@class test
local test = {}

---Declares a test. Its function is run once on each seed; by default, on the seed 1.
---@param name string
---@param options test.Options|fun(seed: integer) or, with no options, the function
---@param run fun(seed: integer)?
function test.case(name, options, run) end

---Starts a scene. With a room or a level of its own, the scenario's steps and director are left out.
---@param given test.Given?
---@return test.Scene
function test.given(given) end

---@param holds any
---@param words string? what it means
function test.check(holds, words) end

---@param actual any
---@param expected any
---@param words string?
function test.equal(actual, expected, words) end

---@param actual number?
---@param least number
---@param most number
---@param words string?
function test.between(actual, least, most, words) end

return test
