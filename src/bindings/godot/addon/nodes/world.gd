@tool
@icon("../icons/world.svg")
class_name WitsWorld
extends Node
## Runs the AI of one level. Add one to the scene, and the other Wits nodes find it.
##
## It ticks once in each physics frame, so it follows pausing and [member Engine.time_scale]. It answers raycasts from
## physics and paths from the navigation server. Points are the game's own: Vector3, or Vector2 in pixels. Distances
## and speeds are in metres, in 2D too.

## The scripts have loaded, and [member runtime] exists.
signal started
## The scripts were saved and have been reloaded, or have an error and the old ones keep running.
signal reloaded(ok: bool, message: String)
## A [WitsAgent] says a line.
@warning_ignore("unused_signal")
signal barked(agent: Node, text: String, line: String)
## A [WitsBody] has fired a round. [param hit] is the collider that stopped it, or null.
@warning_ignore("unused_signal")
signal shot_fired(shooter: Node, from: Variant, to: Variant, hit: Object)
## A [WitsBody] has died. [param killer] is another, or null.
@warning_ignore("unused_signal")
signal body_died(body: Node, killer: Node)
## Every event of the runtime, as [method WitsRuntime.events] gives it. Connecting this makes a crowd slower.
signal event_received(event: Dictionary)

enum Dimensions { AUTOMATIC, THREE_D, TWO_D }

const Acoustics := preload("../internal/acoustics.gd")
const Level := preload("../internal/level.gd")
const Member := preload("../internal/member.gd")
const Playtest := preload("../playtest/playtest.gd")
const Roster := preload("../internal/roster.gd")
const Scripts := preload("../internal/scripts.gd")
const Space := preload("../internal/space.gd")
const Space2D := preload("../internal/space_2d.gd")
const Space3D := preload("../internal/space_3d.gd")
const Speech := preload("../internal/speech.gd")

const GROUP := &"wits_worlds"
const MEMBERS := &"wits_nodes"
const _SAVE_FORMAT := 1
const _NAVIGATION_PATIENCE := 600 # physics frames
const _EVERYWHERE := Vector3(1e8, 1e8, 1e8)
const _USED_EVENTS := (
	1 << WitsRuntime.EVENT_MOVE | 1 << WitsRuntime.EVENT_ANIMATE | 1 << WitsRuntime.EVENT_USE
	| 1 << WitsRuntime.EVENT_CANCEL | 1 << WitsRuntime.EVENT_BARK | 1 << WitsRuntime.EVENT_BARK_CUT
	| 1 << WitsRuntime.EVENT_AWARENESS | 1 << WitsRuntime.EVENT_CUSTOM | 1 << WitsRuntime.EVENT_RELOAD
	| 1 << WitsRuntime.EVENT_PHASE | 1 << WitsRuntime.EVENT_SPAWN | 1 << WitsRuntime.EVENT_DESPAWN
)

## The folder of Lua scripts and sheets. If this is empty, the stock cast runs as it is.
@export_dir var scripts := "":
	set(value):
		scripts = value
		update_configuration_warnings()
## [code]easy[/code], [code]normal[/code], [code]hard[/code], or a difficulty of the scripts.
@export_custom(PROPERTY_HINT_ENUM_SUGGESTION, "easy,normal,hard") var difficulty := "normal":
	set(value):
		difficulty = value
		if runtime:
			runtime.set_difficulty(value)
## A language of the scripts for barks. If this is empty, lines are said as they are written.
@export var language := "":
	set(value):
		language = value
		if runtime:
			runtime.set_language(value)
## The seed of every random choice.
@export var random_seed := 0
## Shows each bark in a bubble above its speaker.
@export var speech_bubbles := true
## More keys for [method WitsRuntime.create], such as budgets.
@export var config: Dictionary[String, Variant] = {}

@export_group("Level")
## Automatic is 2D if the world's parent is, or if that has 2D nodes and no 3D ones.
@export var dimensions := Dimensions.AUTOMATIC:
	set(value):
		dimensions = value
		notify_property_list_changed()
## The physics layers that block sight. The colliders of a [WitsBody] never do.
@export_flags_3d_physics var sight_mask := 1:
	set(value):
		sight_mask = value
		level.set_masks(sight_mask, shot_mask)
## The physics layers that stop shots. Put glass in this mask alone, and foliage in [member sight_mask] alone.
@export_flags_3d_physics var shot_mask := 1:
	set(value):
		shot_mask = value
		level.set_masks(sight_mask, shot_mask)
## In 2D, the physics layers of obstacles that hide a crouching body, but not a standing one.
@export_flags_2d_physics var low_cover_mask := 0
## In 2D, the scale of the level. A soldier is about 0.6 m wide.
@export_range(1, 256, 1, "or_greater") var pixels_per_meter := 32.0

@export_group("Playtest")
## Reloads the scripts and sheets when one is saved, even while the game is paused. Not in a release export.
@export var hot_reload := true
## Draws sight, plans and beliefs over the game. The agent nearest to the mouse shows more, and says why.
@export var show_overlay := false:
	set(value):
		show_overlay = value
		_update_playtest()
## What the overlay draws for every agent.
@export_flags(
	"Sight", "Route", "Places", "Cover", "Claims", "Squads", "Paths", "Sound", "Beliefs", "Bodies", "Meters", "Names"
)
var overlay_layers := 0b1110_0100_0001:
	set(value):
		overlay_layers = value
		_update_playtest()
## Opens the inspector in the browser. Its pause and slow motion apply to the whole game. Not in a release export.
@export var open_inspector := false:
	set(value):
		open_inspector = value
		_update_playtest()
## Records the session to [member recording_path], for [code]wits replay[/code].
@export var record_session := false:
	set(value):
		record_session = value
		_update_playtest()
## The file of the recording, which is replaced.
@export var recording_path := "user://session.wits"

## The whole API, in metres with y up. It is null until the scripts have loaded.
var runtime: WitsRuntime
## Seconds of game time so far.
var time := 0.0
## Replaces raycasts: [code]func(from, to, kind: WitsRuntime.RayKind) -> bool[/code] returns whether the line is clear.
var ray_test: Callable:
	set(value):
		ray_test = value
		level.ray_test = value
## Replaces the navigation server: [code]func(from, to)[/code] returns the corners of a path, or none if there is none.
var path_finder: Callable:
	set(value):
		path_finder = value
		level.path_finder = value
## Gives darkness: [code]func(point) -> float[/code] returns the light there, from 0 to 1. Without it, all is lit.
var light_meter: Callable:
	set(value):
		light_meter = value
		level.light_meter = value

# For the other Wits nodes.
var space: Space
var level := Level.new()
var acoustics := Acoustics.new()
var speech: Speech
var playtest: Playtest
var random := RandomNumberGenerator.new()
var roster := Roster.new(self)
var fact_names: Dictionary = {}
var director: Member
var is_ticking := false

var _events := [] # that are being handed out
var _frames_waited := 0
var _is_level_ready := false
var _navigation_has_changed := false


## The world that a node belongs to: the one whose parent is its nearest ancestor, or else the latest in its viewport.
static func of(node: Node) -> Node:
	var worlds := node.get_tree().get_nodes_in_group(GROUP)
	worlds.reverse()
	var ancestor := node
	while ancestor:
		for world in worlds:
			if world.get_parent() == ancestor and not world.is_queued_for_deletion():
				return world
		ancestor = ancestor.get_parent()
	for world in worlds:
		if world.get_viewport() == node.get_viewport() and not world.is_queued_for_deletion():
			return world
	return null


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			add_to_group(GROUP)
			if not space and not Engine.is_editor_hint():
				_set_up()
		NOTIFICATION_READY:
			set_physics_process(not Engine.is_editor_hint())
			if runtime:
				_announce_start()
		NOTIFICATION_PREDELETE:
			roster.drop_all()
			if runtime:
				runtime.destroy()


func _physics_process(delta: float) -> void:
	if not runtime or delta <= 0 or not (_is_level_ready or _wait_for_navigation()):
		return
	if _navigation_has_changed:
		_apply_navigation_change()
	roster.send_poses(space)
	roster.review()
	if acoustics.is_stale:
		acoustics.rebuild(runtime)
	_tick(delta)
	_read_events()
	roster.step(time, delta)


## The [WitsAgent], [WitsBody] or [WitsPlace] with this id, or null.
func node_of(id: int) -> Node:
	return roster.objects.get(id)


## Makes a noise that carries for [param radius] metres, or as far as its kind does. [param source] is a [WitsBody].
func make_noise(kind: String, at: Variant, radius := 0.0, source: Node = null) -> void:
	if runtime:
		var maker := source as Member
		runtime.noise({kind = kind, position = space.to_wits(at), radius = radius, source = maker.id if maker else 0})


## Makes agents test again the raycasts and paths within [param radius] metres. Call it when a door or a wall moves.
func invalidate(at: Variant, radius := 3.0) -> void:
	if runtime:
		runtime.invalidate(space.to_wits(at) - Vector3.ONE * radius, space.to_wits(at) + Vector3.ONE * radius)


## A value as the runtime takes it: a Wits node becomes a reference, and in 2D a Vector2 becomes a point in metres.
func to_value(value: Variant) -> Variant:
	if value is Member:
		var member: Member = value
		if not member.id:
			return null
		return WitsRuntime.id(member.id)
	if value is Vector2 and space is Space2D:
		return space.to_wits(value)
	if value is Array:
		var list: Array = value
		return list.map(to_value)
	if value is Dictionary:
		var table := {}
		for key: Variant in value:
			table[key] = to_value(value[key])
		return table
	return value


## All that the agents know and intend, and each Wits node's pose, health and ammunition, for the game's save file.
func save_state() -> PackedByteArray:
	if not runtime:
		push_error("%s has nothing to save: its scripts are not running." % name)
		return PackedByteArray()
	roster.send_poses(space)
	return var_to_bytes({format = _SAVE_FORMAT, runtime = runtime.save(), nodes = roster.save(), random = random.state})


## Loads what [method save_state] returned onto the nodes with the same paths. A node that the save lacks starts
## afresh. If this returns false, nothing has changed, and the cause has been printed.
func load_state(bytes: PackedByteArray) -> bool:
	var decoded: Variant = bytes_to_var(bytes) if bytes.size() >= 4 and bytes[0] == TYPE_DICTIONARY else null
	var save: Dictionary = decoded if decoded is Dictionary else {}
	if not runtime or save.get("format") != _SAVE_FORMAT:
		var cause := "these bytes are not from save_state" if runtime else "its scripts are not running"
		push_error("%s cannot load: %s." % [name, cause])
		return false
	var state: PackedByteArray = save.runtime
	if runtime.load(state) != WitsRuntime.OK:
		return false
	time = runtime.time()
	random.state = save.random
	speech.clear()
	_events.clear() # a handler of one may have asked for the load
	var states: Dictionary = save.nodes
	roster.restore(states, _invite_members)
	runtime.reissue_commands()
	return true


## Whether the level is 2D: see [member dimensions].
func is_2d() -> bool:
	var parent := get_parent()
	if dimensions != Dimensions.AUTOMATIC or not parent:
		return dimensions == Dimensions.TWO_D
	if parent is Node2D or parent is Node3D:
		return parent is Node2D
	return _has(parent, "Node2D") and not _has(parent, "Node3D")


func _set_up() -> void:
	if is_2d():
		var flat := Space2D.new(get_viewport(), pixels_per_meter)
		flat.low_cover_mask = low_cover_mask
		space = flat
	else:
		space = Space3D.new(get_viewport())
	level.space = space
	space.navigation_changed().connect(_on_navigation_changed)
	random.seed = random_seed
	speech = Speech.new(space)
	add_child(speech, false, INTERNAL_MODE_BACK)
	playtest = Playtest.new(space)
	playtest.paused_frame.connect(_on_paused_frame)
	playtest.scripts_changed.connect(_on_broken_scripts_changed)
	add_child(playtest, false, INTERNAL_MODE_FRONT)
	_create_runtime()


func _create_runtime() -> void:
	var settings := {
		scripts = Scripts.path_for(scripts),
		watch = hot_reload and OS.is_debug_build(),
		seed = random_seed,
		world = {
			cast_rays = level.cast_rays,
			find_path_costs = level.find_path_costs,
			light_at = level.light_at,
			room_at = acoustics.room_at,
		},
	}
	settings.merge(config, true)
	runtime = WitsRuntime.create(settings)
	playtest.show_error("" if runtime else WitsRuntime.open_error())
	playtest.wait_for_fix(Scripts.path_for(scripts) if not runtime and settings.watch else "")
	if runtime:
		roster.runtime = runtime
		runtime.set_difficulty(difficulty)
		runtime.set_language(language)
		_read_scripts()
		_update_playtest()


func _on_broken_scripts_changed() -> void:
	_create_runtime()
	if runtime:
		_announce_start()


func _announce_start() -> void:
	_invite_members()
	started.emit()


# Nodes that have outlived another world, or that could not join before, try again.
func _invite_members() -> void:
	get_tree().call_group(MEMBERS, &"_find_world")


func _read_scripts() -> void:
	fact_names = Scripts.names_of(runtime, "facts")
	for warning: String in runtime.warnings():
		push_warning(warning)


func _update_playtest() -> void:
	if runtime:
		playtest.runtime = runtime
		playtest.set_overlay(show_overlay, overlay_layers, roster.objects)
		playtest.set_inspector(open_inspector)
		playtest.set_recording(recording_path if record_session else "")


func _on_paused_frame() -> void:
	if runtime and not can_process():
		runtime.reload_if_changed()
		_read_events()


# The first tick waits for the navigation map, since until then every path would be reported as missing.
func _wait_for_navigation() -> bool:
	level.has_navigation = space.has_navigation()
	_frames_waited += 1
	if _frames_waited > 1 and (path_finder or not level.has_navigation or level.is_navigation_ready()):
		_is_level_ready = true
	elif _frames_waited == _NAVIGATION_PATIENCE:
		push_warning("%s is waiting for a navigation mesh, and no agent runs until it has one. Bake it." % name)
	return _is_level_ready


func _on_navigation_changed(map: RID) -> void:
	if map == space.navigation_map():
		_navigation_has_changed = true


func _apply_navigation_change() -> void:
	_navigation_has_changed = false
	level.has_navigation = level.has_navigation or space.has_navigation()
	runtime.invalidate(-_EVERYWHERE, _EVERYWHERE)
	roster.review_busy_later() # to find their paths again


func _tick(seconds: float) -> void:
	is_ticking = true
	runtime.tick(seconds)
	is_ticking = false
	time = runtime.time()


func _read_events() -> void:
	var tells_all := event_received.has_connections()
	_events = runtime.events(-1 if tells_all else _USED_EVENTS)
	for event: Dictionary in _events:
		var member: Member = roster.objects.get(event.agent)
		if member:
			member._handle(event)
		elif event.type == WitsRuntime.EVENT_RELOAD:
			_on_reload(event)
		elif director:
			director._handle(event)
		if tells_all:
			event_received.emit(event)


func _on_reload(event: Dictionary) -> void:
	var ok: bool = event.ok
	var message: String = event.message
	playtest.show_error("" if ok else message)
	if ok:
		print("Wits: ", message)
		_read_scripts()
		_invite_members()
	reloaded.emit(ok, message)


static func _has(parent: Node, type: String) -> bool:
	return not parent.find_children("*", type, true, false).is_empty()


func _validate_property(property: Dictionary) -> void:
	if property.name in ["low_cover_mask", "pixels_per_meter"] and not is_2d():
		property.usage &= ~PROPERTY_USAGE_EDITOR
	elif property.name in ["sight_mask", "shot_mask"] and is_2d():
		property.hint = PROPERTY_HINT_LAYERS_2D_PHYSICS


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := PackedStringArray()
	var error: String = Scripts.describe(scripts).error
	if error:
		warnings.append("The scripts do not load:\n" + error)
	var scene := owner if owner else get_parent()
	var type := "NavigationRegion2D" if is_2d() else "NavigationRegion3D"
	var regions := scene.find_children("*", type, true, false)
	if scene.is_class(type):
		regions.append(scene)
	if regions.is_empty() and not _has(scene, "TileMapLayer") and not _has(scene, "GridMap"):
		warnings.append("The scene has no %s, so agents walk in straight lines." % type)
	for region in regions:
		var mesh: Resource = region.get(&"navigation_polygon" if is_2d() else &"navigation_mesh")
		if not mesh or mesh.call(&"get_polygon_count") == 0:
			warnings.append("%s has no navigation mesh yet. Select it and bake one." % region.name)
	return warnings
