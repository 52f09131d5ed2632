extends RefCounted
# Moves and turns one agent's anchor: along a path, or in a short dash.

const Doors := preload("doors.gd")
const Level := preload("level.gd")
const Member := preload("member.gd")
const Space := preload("space.gd")

const TELEPORT := 1.5 # metres from where the body should be, beyond which its path is found again
const CROWDED := 1.0 # metres from the end within which a blocked body has arrived
const DOOR_REACH := 1.2 # metres from a doorway
const STEER_EVERY := 0.1 # seconds, on a straight part of the path
const CHECK_EVERY := 0.4 # seconds between checks for progress
const MOST_SIDESTEPS := 5 # in a row, before a blocked move fails
const FACING := 0.01 # radians within which a turn is over

var turn_speed := TAU # radians a second
var slides := false # with move_and_slide, and not straight along the path
var steer: Callable # if set, it is handed each velocity and moves the body itself
var is_moving := false
var is_active := false # step has something to do
var aim := Vector3.INF # what an animation faces, which outranks the move's `face`

var _member: Member
var _anchor: Node
var _translate: Callable
var _turn: Callable # none if the anchor is never turned
var _level: Level
var _space: Space
var _destination: Vector3
var _speed := 0.0
var _within := 0.0
var _face := Vector3.INF
var _path: PackedVector3Array
var _doors: Array[Member] = [] # on the path
var _next := 0 # the corner ahead
var _beyond := 0.0 # metres from that corner to the end
var _gap := 0.0 # metres from the end to the destination
var _lift := NAN # of the navmesh above the feet; measured once, so that errors on slopes do not add up
var _expected: Vector3
var _velocity: Vector3 # along the path
var _steady_seconds := 0.0 # for which that holds
var _dash := Vector3.ZERO # metres a second
var _dash_seconds := 0.0
var _checked_left := 0.0 # metres, at the latest check that found progress
var _check_in := 0.0
var _sidesteps := 0


func _init(member: Member, level: Level) -> void:
	_member = member
	_anchor = member.anchor
	_level = level
	_space = level.space
	_translate = _space.translator(_anchor)
	if member.front:
		_turn = _space.turner(_anchor)


func start(destination: Vector3, speed: float, within: float, face: Vector3) -> void:
	_destination = destination
	_speed = speed
	_within = within
	_face = face
	_sidesteps = 0
	is_moving = true
	is_active = true
	find_path()


func halt() -> void:
	is_moving = false
	aim = Vector3.INF
	_dash_seconds = 0


func find_path() -> void:
	if not is_moving:
		return
	var feet := _member.feet
	_path = _level.find_route(feet, _destination, _member.id, Level.MOVE_MARGIN)
	if _path.is_empty():
		is_moving = false
		_end_move("no route")
		return
	if is_nan(_lift):
		_lift = _path[0].y - feet.y
	_doors = Doors.on_path(_path, _level.doors.all)
	_next = 0
	_beyond = Level.length_of(_path)
	_gap = ((_destination - _path[-1]) * Vector3(1, 0, 1)).length()
	_expected = feet
	_checked_left = INF
	_check_in = 0
	_steady_seconds = 0


# Goes straight, for as much of `offset` as the navmesh allows.
func dash(offset: Vector3, speed: float) -> void:
	var feet := _member.feet
	for share: float in [1.0, 0.5]:
		var path := _level.find_route(feet, feet + offset * share, _member.id, Level.ON_TARGET)
		if path and Level.length_of(path) < offset.length() * share + Level.ON_TARGET:
			var way := path[-1] - path[0]
			_expected = feet
			_dash = way.normalized() * speed
			_dash_seconds = way.length() / speed
			is_active = true
			return


func step(seconds: float) -> void:
	var feet := _member.feet
	var velocity := Vector3.ZERO
	if _dash_seconds > 0:
		if feet.distance_to(_expected) <= TELEPORT:
			velocity = _dash * minf(1, _dash_seconds / seconds)
			_expected = feet
		_dash_seconds -= seconds
		_steady_seconds = 0
	elif is_moving:
		_check_in -= seconds
		_steady_seconds -= seconds
		if _steady_seconds < seconds:
			_velocity = _follow(feet, seconds)
		velocity = _velocity

	var look := velocity
	if aim != Vector3.INF:
		look = aim - feet
	elif is_moving and _face != Vector3.INF:
		look = _face - feet
	is_active = is_moving or velocity != Vector3.ZERO
	if look.x or look.z:
		var heading := _member.heading
		var angle := atan2(heading.z * look.x - heading.x * look.z, heading.x * look.x + heading.z * look.z)
		if absf(angle) > FACING:
			angle = clampf(angle, -turn_speed * seconds, turn_speed * seconds)
			is_active = true
			if _turn:
				_turn.call(angle)
			else:
				_member.heading = heading.rotated(Vector3.UP, angle).normalized()

	if steer:
		steer.call(velocity)
	elif slides:
		if not _space.slide(_anchor, velocity, seconds):
			is_active = true
	elif velocity:
		_translate.call(velocity * seconds)


# The move is over. `failure` is empty if the body has arrived.
func _end_move(_failure: String) -> void:
	pass


# The velocity along the path.
func _follow(feet: Vector3, seconds: float) -> Vector3:
	if feet.distance_squared_to(_expected) > (TELEPORT + _speed * STEER_EVERY) ** 2:
		find_path()
		if not is_moving:
			return Vector3.ZERO
	if _doors and not _open_doors(feet):
		return Vector3.ZERO
	_expected = feet
	feet.y += _lift
	var stride := _speed * seconds
	var near := CROWDED if _sidesteps else stride # another body may be standing on the corner
	var way := _path[_next] - feet
	var distance := Vector2(way.x, way.z).length()
	while distance <= near and _next < _path.size() - 1:
		_next += 1
		_beyond -= _path[_next].distance_to(_path[_next - 1])
		way = _path[_next] - feet
		distance = Vector2(way.x, way.z).length()

	var left := distance + _beyond
	if distance <= stride or left + _gap <= _within:
		is_moving = false
		_end_move("")
		return way / seconds if distance <= stride else Vector3.ZERO

	if _check_in <= 0 and not _check_progress(left):
		return Vector3.ZERO
	_steady_seconds = minf(STEER_EVERY, minf(distance, left + _gap - _within) / _speed)
	if _sidesteps:
		way = way.rotated(Vector3.UP, -1.2 if _sidesteps & 1 else 0.0)
	return way * (_speed / distance)


# Opens those that it is about to go through. Returns whether the move goes on.
func _open_doors(feet: Vector3) -> bool:
	for door: Variant in _doors:
		if not is_instance_valid(door) or door not in _level.doors.all:
			continue
		var offset: Vector3 = feet - door.feet
		var reach := _level.doors.all[door] / 2 + DOOR_REACH
		if absf(offset.dot(door.heading)) < DOOR_REACH and offset.length() < reach and not door.operate(true, _member):
			is_moving = false
			_end_move("the door is locked")
			break
	return is_moving


# A body that is held up, usually by another, tries a step to its right. Returns whether the move goes on.
func _check_progress(left: float) -> bool:
	var is_blocked := _checked_left - left < _speed * CHECK_EVERY * 0.2
	_sidesteps = _sidesteps + 1 if is_blocked else 0
	if not is_blocked:
		_checked_left = left
	_check_in = CHECK_EVERY
	if is_blocked and left <= _within + CROWDED:
		is_moving = false
		_end_move("")
	elif _sidesteps > MOST_SIDESTEPS * 2:
		is_moving = false
		_end_move("the way is blocked")
	return is_moving
