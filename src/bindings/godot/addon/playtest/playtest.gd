extends Node
# The tools of a playtest, which go on while the game is paused: the overlay, the inspector and the recorder.

# A frame in which the world cannot tick, and so cannot reload by itself.
signal paused_frame
# The scripts of wait_for_fix have been saved.
signal scripts_changed

const Member := preload("../internal/member.gd")
const Overlay := preload("overlay.gd")
const Scripts := preload("../internal/scripts.gd")
const Space := preload("../internal/space.gd")

const LOOK_EVERY := 20 # physics frames between looks at scripts that have never loaded
const FASTEST := 16.0 # times normal speed, as in the page; longer physics frames would break the game
const OUTLINE_COLOR := 0x9AA4B2FF

var runtime: WitsRuntime
var overlay: Overlay
var inspector: WitsInspector

var _space: Space
var _recorder: WitsRecorder
var _broken_path := ""
var _broken_fingerprint := ""
var _outline := PackedVector3Array()
var _frames_owed := 0.0 # when the page asks for many steps at once
var _speed := 1.0 # that the inspector has asked for
var _game_time_scale := 1.0 # from before that
var _has_paused_game := false


func _init(space: Space) -> void:
	_space = space
	process_mode = PROCESS_MODE_ALWAYS
	process_physics_priority = -1000 # a pause from the inspector applies to the whole frame
	overlay = Overlay.new(space)
	add_child(overlay)
	space.navigation_changed().connect(_on_navigation_changed)


func _exit_tree() -> void:
	_set_speed(1)


func _physics_process(_delta: float) -> void:
	if _broken_path and Engine.get_physics_frames() % LOOK_EVERY == 0:
		if Scripts.fingerprint(_broken_path) != _broken_fingerprint:
			scripts_changed.emit()
	if inspector:
		var seconds := 1.0 / Engine.physics_ticks_per_second
		_frames_owed += inspector.poll(seconds) / seconds
		var speed := minf(_frames_owed, FASTEST)
		_frames_owed -= speed
		_set_speed(speed)
	if get_tree().paused or Engine.time_scale == 0:
		paused_frame.emit()


func show_error(message: String) -> void:
	overlay.error = message if OS.is_debug_build() else ""
	overlay.set_process(true)


# Watches scripts that did not load, and so have no runtime to watch them. An empty path stops.
func wait_for_fix(path: String) -> void:
	_broken_path = path
	_broken_fingerprint = Scripts.fingerprint(path) if path else ""


func set_overlay(is_shown: bool, layers: int, objects: Dictionary[int, Member]) -> void:
	overlay.runtime = runtime
	overlay.objects = objects
	overlay.shows_agents = is_shown
	overlay.layers = layers
	overlay.set_process(true)


func set_inspector(is_open: bool) -> void:
	if inspector and not is_open:
		inspector.close()
		inspector = null
		_set_speed(1)
	elif is_open and not inspector and WitsInspector.is_available():
		var title: String = ProjectSettings.get_setting("application/config/name")
		var step := 1.0 / Engine.physics_ticks_per_second
		inspector = WitsInspector.open(runtime, null, {title = title, step_seconds = step, draw = draw_level})
		if inspector:
			print("Wits: the inspector is at ", inspector.address())
			if DisplayServer.get_name() != "headless":
				OS.shell_open(inspector.address())
	elif is_open and not inspector and OS.is_debug_build():
		push_warning("This build of the Wits add-on has no inspector.")


# An empty path stops.
func set_recording(path: String) -> void:
	if _recorder and not path:
		_recorder.stop()
		_recorder = null
	elif path and not _recorder:
		_recorder = runtime.record({path = path})
		if _recorder:
			print("Wits: recording to ", ProjectSettings.globalize_path(path))


# The level's outline for the inspector: the edges of the navmesh that only one polygon has.
func draw_level() -> Array:
	if _outline.is_empty():
		var edges: Dictionary[PackedVector3Array, bool] = {}
		for polygon in _space.navigation_polygons():
			for i in polygon.size():
				var edge := PackedVector3Array([polygon[i - 1].snappedf(0.01), polygon[i].snappedf(0.01)])
				edge.sort()
				if not edges.erase(edge):
					edges[edge] = true
		for edge in edges:
			_outline.append_array(edge)
	return [{lines = _outline, color = OUTLINE_COLOR, what = "wall"}]


func _on_navigation_changed(_map: RID) -> void:
	_outline = PackedVector3Array()


# The game's own pause and time scale are left alone until the inspector changes the speed.
func _set_speed(speed: float) -> void:
	if is_equal_approx(speed, _speed):
		return
	if is_equal_approx(_speed, 1):
		_game_time_scale = Engine.time_scale
	_speed = speed
	Engine.time_scale = _game_time_scale * (speed if speed > 0 else 1.0)
	if speed == 0 and not get_tree().paused:
		_has_paused_game = true
		get_tree().paused = true
	elif speed > 0 and _has_paused_game:
		_has_paused_game = false
		get_tree().paused = false
