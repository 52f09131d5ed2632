---@meta wits.host
-- Types for `wits.host`, the module for games written in Lua. docs/host.md is the manual.

---@alias wits.host.Id integer
---@alias wits.host.Point { x: number, y: number, z: number }|number[]
---@alias wits.host.Cell { x: integer, y: integer }|integer[]
---@alias wits.host.Value nil|boolean|number|string|table|wits.host.Reference
---@alias wits.host.RayKind "sight"|"fire"
---@alias wits.host.Terrain
---| "floor"
---| "wall"
---| "low_cover"
---| "pit"
---| "window"
---| "open_window"
---| "open_door"
---| "closed_door"
---| "locked_door"

--- An id that is marked as one, by host.id.
---@class wits.host.Reference

---@class wits.host.World
---@field visible? fun(from: wits.host.Point, to: wits.host.Point, kind: wits.host.RayKind, ...: wits.host.Id): any
---@field path_cost? fun(from: wits.host.Point, to: wits.host.Point, ticket: wits.host.Id, agent: wits.host.Id, ...):any
---@field light? fun(point: wits.host.Point): number
---@field room? fun(point: wits.host.Point): integer?
---@field steps? fun(from: wits.host.Point, agent: wits.host.Id?): wits.host.Point[]

---@class wits.host.Config
---@field scripts string A .lua file, or a folder of them.
---@field world? wits.host.World|wits.host.Grid
---@field seed? integer
---@field watch? boolean Reload during a tick when a script is saved.
---@field turn_based? boolean Time is counted in turns, and an agent thinks only in ai:think.
---@field up? "z"|"y"
---@field log? fun(level: "print"|"error", message: string)
---@field read_scripts? fun(root: string): table<string, string>?, string?
---@field rays_per_tick? integer
---@field paths_per_tick? integer
---@field script_rays_per_tick? integer
---@field places_per_tick? integer
---@field thinks_per_tick? integer
---@field expansions_per_tick? integer
---@field expansions_per_plan? integer
---@field instructions_per_callback? integer
---@field instructions_per_load? integer
---@field history_length? integer
---@field script_memory? integer Bytes.

---@class wits.host.Event
---@field type string One of host.event_types().
---@field time number Seconds.
---@field agent? wits.host.Id
---@field key? integer The agent's.
---@field command? wits.host.Id
---@field object? wits.host.Id
---@field position? wits.host.Point
---@field name? string
---@field subject? wits.host.Id|wits.host.Point
---@field arg? wits.host.Id|wits.host.Point
---@field reason? string
---@field message? string
---@field text? string
---@field ok? boolean
---@field values? table

---@class wits.host.Object
---@field character? string Required of an agent.
---@field kind? string Required of a place.
---@field name? string For explanations.
---@field team? string
---@field position? wits.host.Point
---@field facing? wits.host.Point
---@field radius? number Metres within which an agent is at it.
---@field props? table What can be perceived about it.
---@field key? integer The game's own handle.

---@class wits.host.Portal
---@field room_a integer
---@field room_b integer
---@field position wits.host.Point
---@field width? number Metres.
---@field openness? number From 0, a shut door, to 1.
---@field terrain? wits.host.Terrain Only in what a grid returns.

---@class wits.host.Noise
---@field kind? string
---@field position wits.host.Point
---@field radius? number Metres that it carries.
---@field priority? number
---@field source? wits.host.Id
---@field props? table

---@class wits.host.Damage
---@field kind? string
---@field amount? number
---@field source? wits.host.Id
---@field from? wits.host.Point Where the victim takes the attacker to be.
---@field props? table

---@class wits.host.Memory
---@field type string
---@field kind? string
---@field about? wits.host.Id
---@field source? wits.host.Id
---@field position? wits.host.Point
---@field confidence? number From 0 to 1.
---@field strength? number
---@field priority? number
---@field lasts? number Seconds.
---@field props? table

---@class wits.host.Detection
---@field observer? wits.host.Id
---@field meter number From 0, unnoticed, to 1, detected.
---@field in_sight boolean
---@field alarm number From 0 to 1.
---@field awareness? string

---@class wits.host.Solution
---@field status "found"|"impossible"|"gave_up"
---@field expansions integer
---@field cost? number
---@field plan? string[]
---@field error? string Why a callback failed, and so was taken to refuse.

---@class wits.host.GridConfig
---@field width integer Cells.
---@field height integer Cells.
---@field cell_size? number Metres.
---@field low_cover_height? number Metres.
---@field ambient_light? number From 0 to 1.

---@class wits.host.PathRequest
---@field from wits.host.Point
---@field to wits.host.Point
---@field body_radius? number Metres.
---@field threat? wits.host.Point The eye of someone to stay hidden from.
---@field threat_penalty? number The extra cost of each metre in his view.
---@field threat_range? number Metres.
---@field body_height? number Metres.

---@class wits.host.Path
---@field length number Metres, or math.huge for no route.
---@field exposed_length number Metres.
---@field cells wits.host.Cell[]
---@field points wits.host.Point[] The route pulled straight.

---@class wits.host.Area
---@field cells wits.host.Cell[]
---@field distances number[] Metres.

---@class wits.host.View
---@field eye wits.host.Point
---@field facing? wits.host.Point
---@field field_of_view? number Degrees.
---@field range? number Metres.
---@field target_height? number Metres.

---@class wits.host.Light
---@field position wits.host.Point
---@field radius? number Metres.
---@field brightness? number

---@class wits.host.Room
---@field center wits.host.Point
---@field area number Square metres.

---@class wits.host.Cover
---@field position wits.host.Point
---@field direction wits.host.Point Toward the obstacle.
---@field peek wits.host.Point Where to stand to shoot.
---@field low boolean

---@class wits.host
---@field later lightuserdata What a world callback returns in order to answer on a later frame.
local host = {}

---@param config wits.host.Config
---@return wits.host.Runtime?, string? message
function host.new(config) end

---@param config wits.host.GridConfig
---@return wits.host.Grid?, string? message
function host.new_grid(config) end

--- Marks an integer as an id, for vars, props and other values that can be of any type.
---@param id wits.host.Id
---@return wits.host.Reference
function host.id(id) end

---@return string
function host.version() end

---@return string[]
function host.event_types() end

---@class wits.host.Runtime
local ai = {}

---@return true?, string? message
function ai:close() end

---@param seconds number
---@return true?, string? message
function ai:tick(seconds) end

--- Seconds ticked so far.
---@return number
function ai:time() end

--- On failure the old rules go on running.
---@return true?, string? message
function ai:reload() end

--- With `watch`, reloads if a script has been saved, as a tick does. A paused game calls it every frame.
---@return true?, string? message
function ai:reload_if_changed() end

--- Scripts call it as wits.game.NAME(...). Nil removes it.
---@param name string
---@param body? fun(agent: wits.host.Id, ...: any): wits.host.Value
---@return true?, string? message
function ai:register(name, body) end

---@param message string
---@return true
function ai:report_error(message) end

---@return fun(): wits.host.Event?
function ai:events() end

---@return wits.host.Event?
function ai:next_event() end

---@param agent wits.host.Object
---@return wits.host.Id?, string? message
function ai:add_agent(agent) end

---@param entity wits.host.Object
---@return wits.host.Id?, string? message
function ai:add_entity(entity) end

---@param place wits.host.Object
---@return wits.host.Id?, string? message
function ai:add_place(place) end

---@param object wits.host.Id
---@return true?, string? message
function ai:remove(object) end

---@param object wits.host.Id
---@param suspended boolean
---@return true?, string? message
function ai:suspend(object, suspended) end

---@param object? wits.host.Id
---@return boolean
function ai:exists(object) end

---@param object wits.host.Id
---@return integer?, string? message
function ai:key(object) end

---@param object wits.host.Id
---@param position wits.host.Point
---@param facing? wits.host.Point
---@return true?, string? message
function ai:set_pose(object, position, facing) end

---@param objects wits.host.Id[]
---@param positions wits.host.Point[]
---@param facings? wits.host.Point[]
---@return true?, string? message
function ai:set_poses(objects, positions, facings) end

---@param object wits.host.Id
---@param name string
---@param value wits.host.Value
---@return true?, string? message
function ai:set_prop(object, name, value) end

---@param object wits.host.Id
---@param team? string
---@return true?, string? message
function ai:set_team(object, team) end

---@param team string
---@param other string
---@param relation "neutral"|"allied"|"hostile"
---@return true?, string? message
function ai:set_relation(team, other, relation) end

---@param agent wits.host.Id
---@param name string
---@param value wits.host.Value
---@return true?, string? message
function ai:set_fact(agent, name, value) end

---@param agent wits.host.Id
---@param name string
---@return wits.host.Value, string? message
function ai:fact(agent, name) end

---@param agent wits.host.Id
---@param name string
---@param value wits.host.Value
---@return true?, string? message
function ai:set_var(agent, name, value) end

---@param agent wits.host.Id
---@param name string
---@return wits.host.Value, string? message
function ai:var(agent, name) end

---@param agent wits.host.Id
---@param character string
---@return true?, string? message
function ai:set_character(agent, character) end

--- Scales how often he thinks unprompted.
---@param agent wits.host.Id
---@param rate number from 0.01 to 10
---@return true?, string? message
function ai:set_think_rate(agent, rate) end

--- Answers a move, animate or use command.
---@param command wits.host.Id
---@param succeeded boolean
---@param result? wits.host.Value
---@return true?, string? message
function ai:finish(command, succeeded, result) end

---@param agent wits.host.Id
---@param name string
---@param values? table
---@return true?, string? message
function ai:signal(agent, name, values) end

--- Has one agent decide and act now.
---@param agent wits.host.Id
---@return true?, string? message
function ai:think(agent) end

---@param ticket wits.host.Id
---@param clear boolean
---@return true?, string? message
function ai:answer_ray(ticket, clear) end

---@param ticket wits.host.Id
---@param cost number|false|nil
---@return true?, string? message
function ai:answer_path(ticket, cost) end

--- Says that the geometry inside a box has changed.
---@param low wits.host.Point
---@param high wits.host.Point
---@return true?, string? message
function ai:invalidate(low, high) end

---@param room_count integer
---@param portals wits.host.Portal[]
---@return true?, string? message
function ai:set_rooms(room_count, portals) end

---@param portal integer
---@param openness number
---@return true?, string? message
function ai:set_portal_openness(portal, openness) end

---@param noise wits.host.Noise
---@return true?, string? message
function ai:noise(noise) end

---@param agent wits.host.Id
---@param damage? wits.host.Damage
---@return true?, string? message
function ai:damage(agent, damage) end

--- With no kind, the object is back to normal.
---@param object wits.host.Id
---@param kind? string
---@param by? wits.host.Id
---@return true?, string? message
function ai:mark_change(object, kind, by) end

---@param agent wits.host.Id
---@param memory wits.host.Memory
---@return wits.host.Id?, string? message
function ai:remember(agent, memory) end

--- With nothing to forget about, he forgets everything.
---@param agent wits.host.Id
---@param about? wits.host.Id
---@return true?, string? message
function ai:forget(agent, about) end

---@param object wits.host.Id
---@param aspect "ordinary"|"body"|"hazard"
---@return true?, string? message
function ai:set_aspect(object, aspect) end

---@param object wits.host.Id
---@param stance string
---@return true?, string? message
function ai:set_stance(object, stance) end

---@param object wits.host.Id
---@param offsets wits.host.Point[]
---@return true?, string? message
function ai:set_sample_points(object, offsets) end

---@param object wits.host.Id
---@param visibility number
---@return true?, string? message
function ai:set_visibility(object, visibility) end

---@param agent wits.host.Id
---@param off_screen boolean
---@return true?, string? message
function ai:set_off_screen(agent, off_screen) end

---@param agent wits.host.Id
---@param rate number
---@return true?, string? message
function ai:set_sense_rate(agent, rate) end

---@param agent wits.host.Id
---@param group? integer
---@return true?, string? message
function ai:set_group(agent, group) end

---@param difficulty string
---@return true?, string? message
function ai:set_difficulty(difficulty) end

--- Nil for either reads the fullest meter.
---@param observer? wits.host.Id
---@param subject? wits.host.Id
---@return wits.host.Detection?, string? message
function ai:detection(observer, subject) end

---@param agent wits.host.Id
---@param concept string
---@param about? wits.host.Id
---@param context? table
---@return true?, string? message
function ai:say(agent, concept, about, context) end

---@param agent wits.host.Id
---@param line? string
---@return true?, string? message
function ai:finish_bark(agent, line) end

--- Has the line last this long from now.
---@param agent wits.host.Id
---@param line string?
---@param seconds number
---@return true?, string? message
function ai:hold_bark(agent, line, seconds) end

---@return table[]?, string? message
function ai:list_barks() end

--- Starts a director of the scripts from its first phase; nil stops directing.
---@param name string?
---@return true?, string? message
function ai:set_director(name) end

--- Says whether the director follows this agent or entity, and spawns nothing in its sight.
---@param object wits.host.Id
---@param is_player boolean
---@return true?, string? message
function ai:set_player(object, is_player) end

--- Replaces the way through the level, from start to end.
---@param points wits.host.Point[]
---@return true?, string? message
function ai:set_route(points) end

--- Replaces the spawn points of one kind; nil is "ground".
---@param kind string?
---@param positions wits.host.Point[]
---@param progress number[]? Metres along the route of each. By default, those of its nearest part.
---@return true?, string? message
function ai:set_spawn_points(kind, positions, progress) end

--- Reports something that happened to an object, which the director's `stress` table turns into intensity.
---@param object wits.host.Id
---@param cause string
---@param amount number? Default 1.
---@return true?, string? message
function ai:stress(object, cause, amount) end

---@param player wits.host.Id? By default the highest of all.
---@return number intensity From 0 to 1.
function ai:intensity(player) end

---@param player wits.host.Id? By default the one in front.
---@return number metres
function ai:progress(player) end

---@return table?, string? message
function ai:describe_director() end

---@param agent wits.host.Id
---@param number? integer nil leaves him to be clustered
---@return true?, string? message
function ai:set_squad(agent, number) end

---@param agent wits.host.Id
---@return wits.host.Id?
function ai:squad_of(agent) end

---@param squad wits.host.Id
---@return table?, string? message
function ai:describe_squad(squad) end

---@return wits.host.Id[]?, string? message
function ai:list_squads() end

---@class wits.host.Drawing
---@field layers? string[] drawn for everyone; default all but "beliefs"
---@field selected_layers? string[] drawn for `selected` as well; default all
---@field selected? wits.host.Id
---@field center? wits.host.Point
---@field range? number metres from `center` beyond which nobody else is drawn

---@param options? wits.host.Drawing
---@return table[]?, string? message
function ai:draw(options) end

---@param agent wits.host.Id
---@param point wits.host.Point
---@param light? number from 0 to 1, the default
---@return number
function ai:sight_strength(agent, point, light) end

---@param agent wits.host.Id? whose memory the value may be
---@param value wits.host.Value an integer is an id
---@return string?, string? message
function ai:label(agent, value) end

---@param agent wits.host.Id
---@return string?, string? message
function ai:why(agent) end

---@param agent wits.host.Id
---@param action string
---@return table?, string? message
function ai:why_not(agent, action) end

---@param agent wits.host.Id
---@return table[]?, string? message
function ai:history(agent) end

---@param object wits.host.Id
---@return table?, string? message
function ai:describe(object) end

---@return table?, string? message
function ai:describe_scripts() end

---@return string[]?, string? message
function ai:warnings() end

---@return table[]?, string? message
function ai:errors() end

---@return table?, string? message
function ai:statistics() end

---@param agent wits.host.Id
---@return wits.host.Problem?, string? message
function ai:problem(agent) end

--- A question for the planner. Solving it changes nothing.
---@class wits.host.Problem
local problem = {}

---@return true?, string? message
function problem:close() end

---@param fact string
---@param value wits.host.Value
---@return true?, string? message
function problem:assume(fact, value) end

---@param fact string
---@param value wits.host.Value
---@param comparison? "equal"|"at_least"|"at_most"
---@return true?, string? message
function problem:want(fact, value, comparison) end

---@param goal string
---@return true?, string? message
function problem:want_goal(goal) end

---@param budget? integer
---@return wits.host.Solution?, string? message
function problem:solve(budget) end

---@param budget? integer
---@return table?, string? message
function problem:explain(budget) end

---@param action string
---@param budget? integer
---@return table?, string? message
function problem:why_not(action, budget) end

---@class wits.host.Grid
local grid = {}

---@return true?, string? message
function grid:close() end

---@return integer
function grid:width() end

---@return integer
function grid:height() end

---@return number
function grid:cell_size() end

---@param point wits.host.Point
---@return wits.host.Cell?, string? message
function grid:cell_at(point) end

---@param cell wits.host.Cell
---@return wits.host.Point
function grid:center(cell) end

---@param cell wits.host.Cell
---@return wits.host.Terrain
function grid:terrain(cell) end

---@param cell wits.host.Cell
---@param terrain wits.host.Terrain
---@return true?, string? message
function grid:set_terrain(cell, terrain) end

--- Works out rooms and cover now, and not in the first call that wants them.
---@return true?, string? message
function grid:prepare() end

--- Call before each tick.
---@param runtime wits.host.Runtime
---@return true?, string? message
function grid:sync(runtime) end

---@return true
function grid:reset_sync() end

---@param kind wits.host.RayKind
---@param from wits.host.Point
---@param to wits.host.Point
---@return boolean
function grid:ray_is_clear(kind, from, to) end

---@param kind wits.host.RayKind
---@param from wits.host.Point
---@param to wits.host.Point
---@return wits.host.Point
function grid:trace(kind, from, to) end

---@param cell wits.host.Cell
---@return boolean
function grid:is_walkable(cell) end

---@param from wits.host.Point
---@param to wits.host.Point
---@param radius number
---@return boolean
function grid:can_walk_straight(from, to, radius) end

---@param point wits.host.Point
---@param radius? number
---@return wits.host.Cell?, string? message
function grid:nearest_walkable(point, radius) end

--- Cells with the same number have a route between them.
---@param cell wits.host.Cell
---@return integer?
function grid:component(cell) end

---@param from wits.host.Point
---@param to wits.host.Point
---@return number
function grid:path_cost(from, to) end

---@param request wits.host.PathRequest
---@return wits.host.Path?, string? message
function grid:find_path(request) end

---@param from wits.host.Point
---@param range? number
---@return wits.host.Area?, string? message
function grid:reachable_cells(from, range) end

---@param from wits.host.Point
---@param range number
---@param muffle number The share of the range that a shut door uses up.
---@return wits.host.Area?, string? message
function grid:audible_cells(from, range, muffle) end

---@param kind wits.host.RayKind
---@param view wits.host.View
---@return wits.host.Area?, string? message
function grid:cells_in_view(kind, view) end

---@param light wits.host.Light
---@return integer?, string? message
function grid:add_light(light) end

---@param number integer
---@param light wits.host.Light
---@return true?, string? message
function grid:set_light(number, light) end

---@param number integer
---@param on boolean
---@return true?, string? message
function grid:switch_light(number, on) end

---@param number integer
---@return boolean
function grid:light_is_on(number) end

---@param level number
---@return true?, string? message
function grid:set_ambient_light(level) end

---@param point wits.host.Point
---@return number
function grid:light_at(point) end

---@return integer
function grid:room_count() end

---@param number integer
---@return wits.host.Room?, string? message
function grid:room(number) end

---@param point wits.host.Point
---@return integer?
function grid:room_at(point) end

---@return integer
function grid:portal_count() end

---@param number integer
---@return wits.host.Portal?, string? message
function grid:portal(number) end

---@return integer
function grid:cover_count() end

---@param number integer
---@return wits.host.Cover?, string? message
function grid:cover(number) end

---@return string? bytes, string? message
function grid:save() end

---@param bytes string
---@return true?, string? message
function grid:load(bytes) end

---@return wits.host.Id[]
function ai:list_objects() end

---@param file string As messages name it.
---@return string? text, string? message
function ai:script_text(file) end

---@return string? bytes, string? message
function ai:save() end

--- All or nothing.
---@param bytes string
---@return true?, string? message
function ai:load(bytes) end

---@param path string
---@return true?, string? message
function ai:save_file(path) end

---@param path string
---@return true?, string? message
function ai:load_file(path) end

---@class wits.host.LoadReport
---@field scripts_changed? boolean
---@field dropped? { kind: string, name: string, count: integer, text: string }[]
---@field text? string

---@return wits.host.LoadReport
function ai:load_report() end

---@return true?, string? message
function ai:reissue_commands() end

---@class wits.host.Recorder
---@field path? string Left out, the recording is kept in memory.
---@field keep_seconds? number A ring of the last so many.
---@field snapshot_every? number Seconds.
---@field most_bytes? integer

---@param recorder? wits.host.Recorder
---@return integer? recorder, string? message
function ai:record(recorder) end

---@param recorder integer
---@return string? bytes, string? message
function ai:recorder_bytes(recorder) end

---@param recorder integer
---@return true?, string? message
function ai:recorder_stop(recorder) end

---@param name string
---@param bytes? string
---@return true?, string? message
function ai:attach(name, bytes) end

--- Times each tick by the system's clock.
---@param on boolean
---@return true?, string? message
function ai:set_clock(on) end

---@class wits.host.Profile
---@field ticks integer
---@field seconds number
---@field worst number Seconds.
---@field systems { name: string, seconds: number }[]
---@field callbacks { file: string, line: integer, calls: integer, seconds: number }[]

---@return wits.host.Profile?, string? message
function ai:take_profile() end

---@class wits.host.ReplayConfig
---@field path? string
---@field bytes? string In place of a path.
---@field scripts? string Edited ones, to ask "what if" of.

---@class wits.host.Replay
local replay = {}

---@param config wits.host.ReplayConfig
---@return wits.host.Replay?, string? message
function host.open_replay(config) end

---@return true?, string? message
function replay:close() end

--- To be asked why, and not to be changed.
---@return wits.host.Runtime
function replay:runtime() end

---@return boolean has_stepped
function replay:step() end

---@param seconds number
---@return true?, string? message
function replay:seek(seconds) end

---@return number seconds
function replay:time() end

---@return wits.host.Event?
function replay:next_event() end

---@return "faithful"|"astray"|"differs"|"unanswered"
function replay:state() end

---@return table
function replay:describe() end

---@param name string
---@return string? bytes
function replay:attachment(name) end

return host
