extends "motor.gd"
# Carries out an agent's commands in the default way: one move and one animation at a time, with the effects that the
# stock cast expects of its animations.

# An animation with no effect here has reached its moment.
signal acted(command: WitsCommand)
signal emptied

const Animator := preload("animator.gd")

# For each stock animation: its seconds when there is no clip, the share of it before its effect, and its stance.
const TIMINGS: Dictionary[String, Array] = {
	"stand": [0.3, 1.0, "stand"], "crouch": [0.3, 1.0, "crouch"], "cower": [0.4, 1.0, "crouch"], "look": [0.8, 1.0, ""],
	"fire": [1.0, 0.3, "stand"], "suppress": [1.2, 0.25, "stand"], "blind_fire": [1.2, 0.2, ""],
	"reload": [1.6, 1.0, ""], "throw_grenade": [1.0, 0.6, "stand"], "kick_door": [1.0, 1.0, "stand"],
	"melee": [0.9, 0.4, "stand"], "claw": [0.9, 0.4, ""], "smash": [1.2, 0.5, ""], "pin": [1.0, 0.5, ""],
	"dodge": [0.5, 0.0, ""], "dive": [1.0, 0.0, "crouch"], "lunge": [0.7, 0.7, "stand"], "pounce": [0.9, 0.8, ""],
}
const OTHER_TIMING: Array = [0.5, 1.0, ""]
const BURSTS: Dictionary[String, Vector2i] = { # factors on the weapon's rounds and its spread
	"fire": Vector2i(1, 1), "suppress": Vector2i(2, 2), "blind_fire": Vector2i(1, 4),
}
const RUNNING_PACES: PackedStringArray = ["run", "sprint"]
const CROUCHED_SPEED := 0.7 # a factor
const LATEST_FIRST_ROUND := 0.3 # seconds; the stock scripts expect a burst to be over in 0.6
const GUN := Vector3(0, 1.45, 0) # metres above the feet; blind fire is held over the cover at this height too
const CHEST := Vector3(0, 1.3, 0)
const ARMS_LENGTH := 1.8 # metres

var animator: Animator # null with nothing to play on
var walk_speed := 0.0
var run_speed := 0.0
var rounds := 0

var _body: WitsBody
var _world: WitsWorld
var _move: WitsCommand
var _gait := &"walk"
var _action: WitsCommand # an animation or a use
var _effect_at := INF
var _ends_at := INF
var _shows_action := false
var _shows_death := false
var _fired := 0 # rounds of this burst


func _init(body: WitsBody) -> void:
	super(body, body.world.level)
	_body = body
	_world = body.world


func start_move(command: WitsCommand, destination: Vector3, face: Vector3) -> void:
	_move = command
	_body.stance = command.values.get("stance", "stand")
	var pace: String = command.values.get("pace", "walk")
	var within: float = command.values.get("within", 0.0)
	_gait = &"run" if pace in RUNNING_PACES else &"walk"
	var speed := run_speed if _gait == &"run" else walk_speed
	start(destination, speed * (1.0 if _body.stance == "stand" else CROUCHED_SPEED), within, face)
	play_gait()


func start_action(command: WitsCommand, toward: Vector3) -> void:
	if _action:
		_end_action("another animation took its place")
	_action = command
	var timing: Array = TIMINGS.get(command.name, OTHER_TIMING)
	if timing[2]:
		_body.stance = timing[2]
	var seconds := animator.play(command.name if command.name else "use", true) if animator else -1.0
	_shows_action = seconds >= 0
	if not _shows_action:
		play_gait()
	seconds = command.values.get("seconds", seconds if seconds > 0 else timing[0])
	var delay: float = seconds * timing[1]
	if command.name in BURSTS:
		delay = minf(delay, LATEST_FIRST_ROUND)
	_effect_at = _world.time + delay
	_ends_at = _world.time + seconds
	_fired = 0
	aim = toward
	is_active = true

	var way := _body.heading if aim == Vector3.INF else (aim - _body.feet) * Vector3(1, 0, 1)
	match command.name:
		"dodge":
			dash(way.normalized().cross(Vector3.UP) * (2 if _world.random.randi() & 1 else -2), 5)
		"dive":
			dash(way.normalized() * -4, 7)
		"lunge", "pounce":
			dash(way.normalized() * clampf(way.length() - 1, 0, 4 if command.name == "lunge" else 7), 10)


func cancel(command: int) -> void:
	if _move and _move.id == command:
		is_moving = false
		_move._cancel()
		_end_move("")
	elif _action and _action.id == command:
		_action._cancel()
		_end_action("")


func cancel_all() -> void:
	for command: WitsCommand in [_move, _action]:
		if command:
			command._cancel()
	_move = null
	_action = null
	_shows_action = false
	halt()


func play_gait() -> void:
	if not animator or _shows_action:
		return
	var was_dead := _shows_death
	_shows_death = _body.is_dead()
	if _shows_death:
		if not was_dead:
			animator.play(&"die", false)
	elif _body.stance != "crouch" or animator.play(&"crouch_walk" if _move else &"crouch_idle", false) < 0:
		if animator.play(_gait if _move else &"idle", false) < 0 and _move:
			animator.play(&"walk", false)


# Returns whether there is more to do.
func perform(seconds: float) -> bool:
	if is_active:
		step(seconds)
	if not _action:
		return is_active
	var time := _world.time
	if time >= _effect_at:
		_effect_at = INF
		_take_effect(_action)
	if _action and time >= _ends_at and _effect_at == INF:
		_end_action("")
	if not is_active and is_instance_valid(_body):
		_body.due = _ends_at if _effect_at == INF else _effect_at
	return is_active or _action != null


func _end_move(failure: String) -> void:
	if _move:
		_answer(_move, failure)
	_move = null
	play_gait()


func _end_action(failure: String) -> void:
	_answer(_action, failure)
	_action = null
	aim = Vector3.INF
	_shows_action = false
	play_gait()


func _answer(command: WitsCommand, failure: String) -> void:
	if failure:
		command.finish(false, failure)
	else:
		command.finish()


func _take_effect(command: WitsCommand) -> void:
	var target: WitsObject = command.target if is_instance_valid(command.target) else null
	if command.type == WitsCommand.Type.USE and target is WitsPlace:
		_use(target as WitsPlace, command.name)
		return
	match command.name:
		"fire", "suppress", "blind_fire":
			_fire(BURSTS[command.name])
		"stand", "crouch", "look", "dodge", "dive":
			pass
		"reload":
			rounds = _body.weapon.magazine
		"melee", "lunge", "claw", "smash", "pounce", "pin":
			_strike(target as WitsBody)
		_:
			acted.emit(command)


func _fire(factors: Vector2i) -> void:
	var weapon := _body.weapon
	if rounds <= 0: # a script fires only when it is loaded, so the game has reloaded in a way of its own
		rounds = weapon.magazine
	if _fired == 0:
		_body._make_shot_noise()
	rounds -= 1
	_fired += 1
	if rounds == 0:
		emptied.emit()
	elif _fired < weapon.burst * factors.x:
		_effect_at = _world.time + weapon.interval

	var from := _body.feet + GUN
	var direction := _body.heading if aim == Vector3.INF else from.direction_to(aim + CHEST)
	var spread := deg_to_rad(weapon.spread) * factors.y
	direction = direction.rotated(Vector3.UP, _world.random.randf_range(-spread, spread))
	direction.y += _world.random.randf_range(-spread, spread) / 4
	_body._fire_round(from, direction.normalized())


# The infected name no victim, and strike the enemy that is nearest to their aim.
func _strike(victim: WitsBody) -> void:
	if not victim:
		var spot := _body.feet if aim == Vector3.INF else aim
		var least := ARMS_LENGTH
		for other: WitsBody in _level.body_of_collider.values():
			if other._side != _body._side and not other.is_dead() and other.feet.distance_to(spot) < least:
				least = other.feet.distance_to(spot)
				victim = other
	if victim and victim.feet.distance_to(_body.feet) <= ARMS_LENGTH:
		victim.hurt(_body.weapon.melee_damage, _body, "blow")


func _use(place: WitsPlace, animation: String) -> void:
	if place.refusal or not place.enabled:
		_end_action(place.refusal if place.refusal else "it is gone")
	else:
		_end_action("") # first, since the game may remove the place when it hears of the use
		place._use(_body, animation)
