---@meta game
-- scenario.lua. docs/tools/scenarios.md is the manual. Lengths are metres, times seconds and speeds metres a second.

---@alias game.Compass "north"|"east"|"south"|"west"
---@alias game.Terrain "floor"|"wall"|"low_cover"|"pit"|"window"|"open_window"|"open_door"|"closed_door"|"locked_door"
---@alias game.Values table<string, boolean|number|string>|false
---@alias game.FightMode "never"|"hurt"|"sight"

---@class game.Sound
---@field kind string
---@field radius number? default: the stimulus's
---@field [string] wits.NoSuchKey

---Where --map puts something.
---@class game.Stage
---@field from number? the least walk from the middle; default 3
---@field to number? the most; default 12
---@field beside string? a marker, cast member or thing to measure from instead
---@field unseen boolean? out of the others' sight
---@field [string] wits.NoSuchKey

---@alias game.EffectVerb "shoot"|"reload"|"take"|"drop"|"throw"|"dash"|"hurt"|"heal"|"give"|"afflict"|"cure"|"stance"
---| "signal"|"noise"|"spawn"|"become"|"vanish"|"fail"

---@class game.Effect
---@field [1] game.EffectVerb|string the verb
---@field to "self"|"target"|"around"|nil whom it affects; default "self"
---@field radius number? of "around", or of a noise
---@field amount number? of hurt, heal or give; default 1
---@field shoves boolean? a dash goes straight, and other bodies make way
---@field fades boolean? the hurt lessens with distance
---@field kind string? of damage or noise
---@field rounds integer? default: the weapon's burst
---@field spread number? a factor on the weapon's
---@field height number? that the shot leaves at
---@field distance number? of a throw or a dash
---@field speed number? of a throw or a dash; default 8
---@field direction "toward"|"away"|"aside"|nil of a dash
---@field thing string? to throw, spawn or become
---@field change string? what agents can notice of a `become`
---@field item string? to give
---@field condition string? to afflict with, or cure
---@field stance string?
---@field name string? of a signal
---@field reason string? of a failure
---@field [string] wits.NoSuchKey

---@alias game.Effects (game.Effect|game.EffectFunction)[]|game.EffectFunction|false

---@class game.Step
---@field [1] "walk"|"sneak"|"run"|"wait"|"hide"|"use"|"fight"|"repeat"|"leave"|"order"|string or an animation
---@field to string? a marker, a body, a cast member, a thing, a kind of thing or "enemy"
---@field at string? the same, for an animation, `hide` or `order`
---@field thing string? the same, for `use`
---@field animation string? one of the thing's uses
---@field what string? the kind of order
---@field who string? whom the order is for; default: the whole team
---@field within number? the distance that counts as there
---@field seconds number?
---@field stance string? while the body waits or hides
---@field when game.FightMode?
---@field from integer? the step to repeat from; default 1
---@field tells string? words for the story
---@field [string] wits.NoSuchKey

---@class game.Director
---@field name string a director of the scripts
---@field from string the marker where its route starts
---@field to string and where it ends
---@field safe number? from either end, within which nothing spawns; default 5
---@field breadth number? the walk from the route within which things may spawn; default 25
---@field [string] wits.NoSuchKey

---@class game.Scenario
---@field level string? the level file, relative to the folder; required
---@field title string?
---@field scripts string? default "ai"
---@field markers table<string, string>? for each marker or Tiled class, a cast member or a thing
---@field layers table<string, game.Terrain>? the terrain of a Tiled map's layers, by their names
---@field ignore string[]? classes, layers and properties of a Tiled map that mean nothing here
---@field controls string[]? the player's; default: every game.control
---@field seconds number? how long it plays at most; default 60
---@field linger number? how long it goes on once one team is left; default 5
---@field cover string|false|nil a thing to put wherever the grid finds cover
---@field rooms string|false|nil a thing to put in the middle of each room
---@field chokepoints string|false|nil a thing to put on each way between two rooms
---@field ambient_light number? from 0, dark, to 1, the default
---@field difficulty string? a difficulty of the scripts
---@field director game.Director|false|nil
---@field friendly_fire boolean?
---@field cell_size number? default 1
---@field ticks_per_second integer? default 50
---@field turns boolean? a turn-based game
---@field functions table<string, game.QuestionFunction>? what the scripts call as wits.game.NAME
---@field [string] wits.NoSuchKey

---@class game.Stance
---@field extends string?
---@field height number? required
---@field speed number? a factor; default 1
---@field [string] wits.NoSuchKey

---@class game.Pace
---@field extends string?
---@field speed number? required
---@field stance string|false|nil
---@field noise game.Sound|false|nil at each stride
---@field [string] wits.NoSuchKey

---@class game.Item
---@field extends string?
---@field most integer? that `give` leads to; default 99
---@field [string] wits.NoSuchKey

---@class game.Condition
---@field extends string?
---@field lasts number? default: for ever
---@field pulse game.Effects? effects that repeat
---@field every number? between pulses; default 1
---@field speed number? a factor
---@field visibility number? a factor
---@field spread number? a factor on the body's shots
---@field pauses boolean? true holds the body and its agent still, as a stun does; they carry on afterwards
---@field quiet boolean? keeps it out of the story
---@field [string] wits.NoSuchKey

---@class game.Weapon
---@field extends string?
---@field damage number? required
---@field damage_kind string?
---@field range number? default 30
---@field spread number? degrees to either side
---@field magazine integer? default 1
---@field burst integer? default 1
---@field interval number? between the rounds of a burst; default 0.1
---@field ammunition string|false|nil the item that a reload spends
---@field pickup string|false|nil the thing that it is when dropped
---@field pins string|false|nil a condition for each enemy whom a shot narrowly misses
---@field near_miss number? default 1.2
---@field noise game.Sound|false|nil
---@field [string] wits.NoSuchKey

---@class game.Animation
---@field extends string?
---@field seconds number? required
---@field at number? when the effects land; default: the end
---@field reach number? default 1.6
---@field stance string|false|nil that the body takes as the animation starts
---@field needs_target boolean? it fails unless the body that it names is within reach
---@field spends table<string, integer>|false|nil items
---@field effects game.Effects?
---@field tells string|false|nil words for the story
---@field [string] wits.NoSuchKey

---@class game.Light
---@field radius number
---@field brightness number? default 1
---@field height number? default 2.5
---@field [string] wits.NoSuchKey

---@class game.Thing
---@field extends string?
---@field kind string? what agents know it as; default: its name
---@field role "place"|"entity"|"hazard"|"hidden"|nil default "place"
---@field props game.Values? what agents perceive about it
---@field items table<string, integer>|false|nil the counts that it starts with, which agents perceive as props
---@field radius number? within which an agent is at it
---@field height number? metres; a body within its radius, or else 1.3, stands that high
---@field stop_at number? how far from it a walk to it ends
---@field uses string[]|false|nil the animations that it offers; the first is the default
---@field terrain game.Terrain|false|nil what its cell is
---@field resists string|false|nil a reason with which every use of it fails
---@field facing game.Compass?
---@field generated boolean? one stands on every cell that has its terrain
---@field bump string|false|nil the animation of a walker who finds it shut
---@field light game.Light|false|nil
---@field weapon string|false|nil what `take` gives
---@field landing game.Effects? as it lands from a throw
---@field pulse game.Effects? effects that repeat
---@field every number? between pulses; default 1
---@field lasts number? until it vanishes; default: for ever
---@field ending game.Effects? as it vanishes
---@field tells string|false|nil words for the story, as it vanishes
---@field symbol string|false|nil one character, for the live view
---@field stage game.Stage|false|nil
---@field [string] wits.NoSuchKey

---@class game.Body
---@field extends string?
---@field stance string? required
---@field pace string? required
---@field dead_stance string|false|nil
---@field health number? default 100
---@field radius number? default 0.3
---@field speed number? a factor
---@field turn_rate number? degrees a second; default 360
---@field stride number? between footsteps; default 1.5
---@field opens_doors boolean? default true
---@field downed string|false|nil a condition that the body gets in place of dying
---@field downed_health number? default 50
---@field corpse_lasts number? default: for ever
---@field dying game.Effects?
---@field on_hurt game.HurtFunction|false|nil changes the damage of each hit
---@field [string] wits.NoSuchKey

---@class game.Fights
---@field when game.FightMode? default "hurt"
---@field attack string? an animation
---@field reload string? an animation
---@field melee string? an animation
---@field range number? default 20
---@field pause number? between attacks; default 0.5
---@field [string] wits.NoSuchKey

---@class game.Beacon
---@field memory string the type of memory that teammates get of this body
---@field every number? default 0.2
---@field [string] wits.NoSuchKey

---@class game.Cast
---@field extends string?
---@field body string? required
---@field character string|false|nil of the scripts; without one the body follows `steps`
---@field team string|false|nil teams that differ are enemies
---@field group integer? a group shares what it sees
---@field names string[]|false|nil for each such body in turn
---@field kind string? what agents perceive the body as
---@field weapon string|false|nil
---@field loaded boolean? default true
---@field items table<string, integer>|false|nil
---@field facts game.Values?
---@field vars game.Values?
---@field tuning table<string, number>? overrides of tuning values
---@field props game.Values?
---@field facing game.Compass? default: the most open way
---@field symbol string|false|nil one character, for the live view
---@field player boolean? the director treats this body as a player
---@field extra boolean? one of a crowd, whom the story leaves out
---@field stage game.Stage|false|nil
---@field beacon game.Beacon|false|nil
---@field steps game.Step[]|false|nil
---@field fights game.Fights|false|nil
---@field [string] wits.NoSuchKey

---@class game.Deed
---@field [1] "play"|"use"|"pace"|"order"|string the verb
---@field animation string? to play, or to use a thing with
---@field on "aim"|"enemy"|"teammate"|"self"|nil what it is played at; default "aim"
---@field repeats boolean? it is played for as long as the key is held
---@field pace string?
---@field toggles boolean? the pace stays until the next press
---@field what string? the kind of order
---@field about string? the kind of thing that the order names
---@field [string] wits.NoSuchKey

---@class game.Control
---@field extends string?
---@field label string? required
---@field key string|false|nil a lower-case letter, a digit, "space", "shift", "mouse1" or "mouse2"
---@field does game.Deed? required
---@field [string] wits.NoSuchKey

---@class game
local game = {}

---@param settings game.Scenario
function game.scenario(settings) end

---@param name string
---@return fun(def: game.Stance)
function game.stance(name) end

---@param name string
---@return fun(def: game.Pace)
function game.pace(name) end

---@param name string
---@return fun(def: game.Item)
function game.item(name) end

---@param name string
---@return fun(def: game.Condition)
function game.condition(name) end

---@param name string
---@return fun(def: game.Weapon)
function game.weapon(name) end

---@param name string
---@return fun(def: game.Animation)
function game.animation(name) end

---@param name string
---@return fun(def: game.Thing)
function game.thing(name) end

---@param name string
---@return fun(def: game.Body)
function game.body(name) end

---@param name string
---@return fun(def: game.Cast)
function game.cast(name) end

---@param name string
---@return fun(def: game.Control)
function game.control(name) end

---Reads the rows of a spreadsheet, as `wits.data` does.
---@param path string inside the scenario's folder
---@param columns table<string, "string"|"number"|"boolean">
---@return table<string, any>[]
function game.data(path, columns) end

return game
