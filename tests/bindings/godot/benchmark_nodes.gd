@tool
extends "res://tests/levels.gd"
## What 100 fighting soldiers cost in a physics frame. docs/programmers/godot_nodes.md gives the method.

const SOLDIERS := 100
const SIDE := 66 # metres, for 43 square metres each
const WARM_UP := 600 # frames
const TIMED := 900


## Microseconds, and counts, by name.
class Meter:
	var rays := 0
	var paths := 0
	var moves := 0
	var ray_count := 0
	var path_count := 0
	var in_tick := 0
	var answers := 0 # in the tick's callbacks, with Godot's part
	var total := 0


## Times Godot's own calls.
class TimedSpace:
	extends WitsWorld.Space3D
	var meter: Meter

	func cast(from: Vector3, to: Vector3, ray: Ray) -> Dictionary:
		var began := Time.get_ticks_usec()
		var hit := super(from, to, ray)
		meter.rays += Time.get_ticks_usec() - began
		meter.ray_count += 1
		return hit

	# Reading the clock round each ray would cost as much as the loop, so the loop runs again without the rays,
	# and that run counts against Wits.
	func cast_all(from: PackedVector3Array, to: PackedVector3Array, rays: PackedInt64Array, answers: PackedByteArray):
		var began := Time.get_ticks_usec()
		super(from, to, rays, answers)
		meter.rays += Time.get_ticks_usec() - began
		meter.ray_count += from.size()
		var queries := _queries
		for i in from.size():
			var query := queries[rays[i]]
			query.set_from(from[i])
			query.set_to(to[i])
			if answers[i] == WitsRuntime.RAY_BLOCKED:
				answers[i] = WitsRuntime.RAY_BLOCKED

	func find_path(from: Vector3, to: Vector3, layers: int) -> PackedVector3Array:
		var began := Time.get_ticks_usec()
		var path := NavigationServer3D.map_get_path(_world.navigation_map, from, to, true, layers)
		meter.paths += Time.get_ticks_usec() - began
		meter.path_count += 1
		return path

	func nearest_walkable(point: Vector3) -> Vector3:
		var began := Time.get_ticks_usec()
		var nearest := NavigationServer3D.map_get_closest_point(_world.navigation_map, point)
		meter.paths += Time.get_ticks_usec() - began
		return nearest

	func slide(node: Node, velocity: Vector3, seconds: float) -> bool:
		var body := node as CharacterBody3D
		velocity.y = 0.0 if body.is_on_floor() else body.get_velocity().y + body.get_gravity().y * seconds
		body.set_velocity(velocity)
		var began := Time.get_ticks_usec()
		body.move_and_slide()
		meter.moves += Time.get_ticks_usec() - began
		return body.is_on_floor()


class TimedLevel:
	extends WitsWorld.Level
	var meter: Meter

	func cast_rays(rays: Dictionary) -> PackedByteArray:
		var began := Time.get_ticks_usec()
		var answers := super(rays)
		meter.answers += Time.get_ticks_usec() - began
		return answers

	func find_path_costs(queries: Dictionary) -> PackedFloat64Array:
		var began := Time.get_ticks_usec()
		var costs := super(queries)
		meter.answers += Time.get_ticks_usec() - began
		return costs


class TimedWorld:
	extends WitsWorld
	var meter: Meter

	func _physics_process(delta: float) -> void:
		var trackers := Array(roster.poses.ids).map(func(id): return roster.objects[id]._tracker)
		roster.poses.clear()
		var began := Time.get_ticks_usec()
		for tracker: Node in trackers: # Godot has made these calls already, outside this function
			tracker.notification(Node3D.NOTIFICATION_TRANSFORM_CHANGED)
		super(delta)
		meter.total += Time.get_ticks_usec() - began

	func _tick(seconds: float) -> void:
		var began := Time.get_ticks_usec()
		super(seconds)
		meter.in_tick += Time.get_ticks_usec() - began


var _random := RandomNumberGenerator.new()
var _meter := Meter.new()
var _movement: WitsAgent.Movement
var _shots := 0
var _deaths := 0


func test_character_bodies():
	await _measure(WitsAgent.Movement.AUTOMATIC)


func test_gliding_bodies():
	await _measure(WitsAgent.Movement.GLIDE)


func _new_world() -> WitsWorld:
	var timed := TimedWorld.new()
	timed.meter = _meter
	timed.level = TimedLevel.new()
	timed.level.meter = _meter
	return timed


func _measure(movement: WitsAgent.Movement) -> void:
	_movement = movement
	_random.seed = 1
	start(false, "", SIDE, {hot_reload = false, speech_bubbles = false})
	world.space = TimedSpace.new(get_viewport())
	world.space.meter = _meter
	world.level.space = world.space
	for x in range(-27, 28, 6):
		for z in range(-27, 28, 6):
			if (x + z) % 12 == 0:
				add_wall(Rect2(x - 2, z - 2, 4, 4))
			else:
				add_cover(x - 1.1, z)
				mount(WitsCover.new(), marker(), x + 1.1, z).anchor.rotate_y(PI)
	bake()
	for i in SOLDIERS:
		_add_soldier("team %d" % (i % 2))
	world.shot_fired.connect(func(_shooter, _from, _to, _hit): _shots += 1)
	await until_ticking()
	await frames(WARM_UP)

	for property in _meter.get_script().get_script_property_list():
		_meter.set(property.name, 0)
	_shots = 0
	_deaths = 0
	var began := Time.get_ticks_usec()
	var processor_began := _processor_microseconds()
	await frames(TIMED)
	_report((_processor_microseconds() - processor_began) / (Time.get_ticks_usec() - began))
	check(_shots > SOLDIERS * TIMED / 120.0, "they are hardly fighting")
	equal(world.runtime.errors(), [])


# The dead are replaced at once, in an aisle.
func _add_soldier(team: String) -> void:
	var x := _random.randi_range(-5, 5) * 6
	var soldier := add_agent("squad_soldier", x, _random.randf_range(-30, 30), {team = team, movement = _movement})
	soldier.died.connect(func(_killer):
		_deaths += 1
		soldier.anchor.queue_free()
		_add_soldier.call_deferred(team)
	)


# This thread's processor time on Linux, and elsewhere the real time.
func _processor_microseconds() -> float:
	var file := FileAccess.open("/proc/thread-self/schedstat", FileAccess.READ)
	return file.get_line().get_slice(" ", 0).to_float() / 1000 if file else float(Time.get_ticks_usec())


func _report(share: float) -> void:
	var godot := _meter.rays + _meter.paths + _meter.moves
	var runtime := _meter.in_tick - _meter.answers
	var rows := {
		"Wits in all": _meter.total - godot,
		"  the runtime and the Lua": runtime,
		"  the nodes' GDScript": _meter.total - godot - runtime,
		"Godot's raycasts": _meter.rays,
		"Godot's navigation": _meter.paths,
		"Godot's move_and_slide": _meter.moves,
	}
	for row in rows:
		print("%-26s %.2f ms" % [row, rows[row] * share / TIMED / 1000])
	print("each frame: %.0f raycasts, %.1f paths; each soldier: %.1f rounds a second, a life of %.0f s" % [
		float(_meter.ray_count) / TIMED, float(_meter.path_count) / TIMED,
		_shots * 60.0 / TIMED / SOLDIERS, SOLDIERS * TIMED / 60.0 / maxi(_deaths, 1),
	])
	print("the thread had a processor %.0f%% of the time, and the times are scaled by that" % (share * 100))
