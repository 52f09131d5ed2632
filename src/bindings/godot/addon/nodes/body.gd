@tool
@icon("../icons/body.svg")
class_name WitsBody
extends WitsObject
## Makes its parent something that agents see, hear and shoot at, such as the player.
##
## Its feet are at the bottom of the parent's collision shapes, or at its origin if it has none.

## It has lost health. [param attacker] may be null.
signal damaged(amount: float, attacker: WitsBody)
## Its health has reached 0. [param killer] may be null.
signal died(killer: WitsBody)
## It has fired a round. [param hit] is the collider that stopped the round, or null.
signal shot_fired(from: Variant, to: Variant, hit: Object)
## Its [member stance] has changed.
signal stance_changed(stance: String)

enum Front {
	FORWARD, ## -z in 3D, and +x in 2D.
	BACKWARD, ## +z, as most imported models face, or -x.
	UNTURNED, ## The parent is never turned, as suits a sprite. Read [method get_facing].
}

const _HEIGHTS: Dictionary[String, float] = {"stand": 1.8, "crouch": 1.1, "prone": 0.4} # metres
const _GUN_HEIGHT := 0.8 # as a share of the body's
const _STRIDE := 1.2 # metres between footsteps
const _RUNNING := 3.0 # metres a second
const _MOST_PASSED := 8 # bodies that one round passes through

## Different teams are enemies. If this is empty, agents are on the team [code]agents[/code], and other bodies on
## [code]players[/code].
@export var team := "":
	set(value):
		team = value
		_send_team()
## On nobody's side.
@export var neutral := false:
	set(value):
		neutral = value
		_send_team()
## A grenade or a fire, which agents keep away from. Give it the prop [code]radius[/code], in metres.
@export var hazard := false:
	set(value):
		hazard = value
		_send_aspect()
## Which way the parent faces.
@export var front_axis := Front.FORWARD
## [code]stand[/code], [code]crouch[/code], [code]prone[/code], or a stance of the scripts.
@export_custom(PROPERTY_HINT_ENUM_SUGGESTION, "stand,crouch,prone") var stance := "stand":
	set(value):
		if value != stance:
			stance = value
			if id:
				world.runtime.set_stance(id, value)
			stance_changed.emit(value)
## Scales how fast it is detected. At 0 it cannot be seen.
@export_range(0, 4, 0.05, "or_greater") var visibility := 1.0:
	set(value):
		visibility = value
		if id:
			world.runtime.set_visibility(id, value)
## How far its steps are heard when it walks upright. Running carries 2.5 times as far. 0 is silent.
@export_range(0, 20, 0.5, "or_greater", "suffix:m") var footstep_radius := 4.0
## Its health at the start.
@export_range(1, 1000, 1, "or_greater") var max_health := 100.0
## If this is empty, it has a rifle.
@export var weapon: WitsWeapon

## At 0 it is dead, and above 0 it lives again. To tell it who hurt it, use [method hurt].
var health: float:
	get:
		return maxf(max_health - _wounds, 0)
	set(value):
		_set_health(value, null, 0)

var _wounds := 0.0
var _side := ""
var _colliders: Dictionary[int, RID] = {}
var _last_step := Vector3.INF
var _last_step_time := 0.0


func is_dead() -> bool:
	return _wounds >= max_health


## The direction that it faces.
func get_facing() -> Variant:
	return Vector2(heading.x, heading.z) as Variant if anchor is Node2D else heading as Variant


## How near any agent is to detecting it, from 0 to 1.
func get_detection() -> float:
	return world.runtime.get_detection(0, id).meter if id else 0.0


## Takes health. An agent also learns where the attacker is.
func hurt(amount: float, attacker: WitsBody = null, damage_kind := "") -> void:
	if is_dead() or amount <= 0:
		return
	_notice_damage(amount, attacker, damage_kind)
	_set_health(health - amount, attacker, amount)


## Fires one round of its [member weapon] at a point, which agents hear. It spends no ammunition. The round starts at
## [param from], or else at the body's gun. In 2D it flies at the height of a standing chest.
func shoot(at: Variant, from: Variant = null) -> void:
	if not id:
		return
	var muzzle := _muzzle()
	var target := world.space.to_wits(at)
	if anchor is Node2D:
		target.y = _HEIGHTS["stand"] * _GUN_HEIGHT
	if from != null:
		muzzle = world.space.to_wits(from) + Vector3.UP * (muzzle.y if anchor is Node2D else 0.0)
	_make_shot_noise()
	_fire_round(muzzle, muzzle.direction_to(target))


func _height() -> float:
	return _HEIGHTS.get(stance, _HEIGHTS["stand"])


func _muzzle() -> Vector3:
	return feet + Vector3(0, _height() * _GUN_HEIGHT, 0)


func _make_shot_noise() -> void:
	if weapon.noise_radius > 0:
		world.runtime.noise({kind = "shot", position = feet, radius = weapon.noise_radius, source = id})


func _fire_round(from: Vector3, direction: Vector3) -> void:
	var to := from + direction * weapon.reach
	var passed: Array[RID] = _colliders.values()
	var collider: Object
	var victim: WitsObject # a variable of this script's own class makes a cycle, on which Godot can crash as it exits
	for i in _MOST_PASSED:
		var hit := world.level.cast_bullet(from, to, passed)
		if hit.is_empty():
			break
		var at := world.space.to_wits(hit.position)
		if anchor is Node2D:
			at.y = from.y + direction.y * Vector2(at.x - from.x, at.z - from.z).length()
		var body: WitsObject = world.level.body_of_collider.get(hit.collider_id)
		if not body or body.call(&"_stops_round", self, at):
			to = at
			collider = hit.collider
			victim = body
			break
		passed.append(hit.rid)
	var start: Variant = world.space.to_game(from)
	var end: Variant = world.space.to_game(to)
	shot_fired.emit(start, end, collider)
	world.shot_fired.emit(self, start, end, collider)
	if is_instance_valid(victim):
		victim.call(&"hurt", weapon.damage, self, "bullet")


# A collision shape need not shrink when its body crouches.
func _stops_round(shooter: WitsBody, at: Vector3) -> bool:
	if is_dead() or (_side and _side == shooter._side and not shooter.weapon.friendly_fire):
		return false
	return stance == "stand" or at.y - feet.y <= _height()


func _notice_damage(_amount: float, _attacker: WitsBody, _damage_kind: String) -> void:
	pass


func _set_health(value: float, attacker: WitsBody, damage: float) -> void:
	var was_dead := is_dead()
	_wounds = max_health - clampf(value, 0, max_health)
	var dies := is_dead() and not was_dead
	if id:
		_send_health()
	if is_dead() != was_dead:
		_life_changed()
		_send_aspect()
	if damage > 0:
		damaged.emit(damage, attacker)
	if dies and id:
		world.body_died.emit(self, attacker)
	if dies:
		died.emit(attacker)


func _life_changed() -> void:
	stance = "prone" if is_dead() else "stand"


func _health_percent() -> int:
	return ceili(100 * health / max_health)


func _send_health() -> void:
	world.runtime.set_prop(id, "health", _health_percent())


func _send_aspect() -> void:
	if id:
		var alive := WitsRuntime.ASPECT_HAZARD if hazard else WitsRuntime.ASPECT_ORDINARY
		world.runtime.set_aspect(id, WitsRuntime.ASPECT_BODY if is_dead() else alive)


func _send_team() -> void:
	_side = "" if neutral else team if team else _default_team()
	if id:
		world.runtime.set_team(id, _side)


func _default_team() -> String:
	return "players"


func _join(saved: Dictionary) -> void:
	if not weapon:
		weapon = WitsWeapon.new()
	front = [1.0, -1.0, 0.0][front_axis]
	origin_height = world.space.measure_origin_height(anchor)
	wants_poses = true
	_last_step = Vector3.INF
	_send_team()
	super(saved)
	if id:
		_colliders = world.level.add_body(self)


func _add(definition: Dictionary) -> void:
	definition.team = _side
	id = _add_body(definition)
	if id:
		world.runtime.set_stance(id, stance)
		world.runtime.set_visibility(id, visibility)
		_send_aspect()
		_send_health()


func _add_body(definition: Dictionary) -> int:
	return world.runtime.add_entity(definition)


func _save() -> Dictionary:
	var saved := super()
	saved.merge({feet = feet, heading = heading, wounds = _wounds, stance = stance, visibility = visibility})
	saved.merge({team = team, neutral = neutral, hazard = hazard})
	return saved


func _restore(saved: Dictionary) -> void:
	super(saved)
	var saved_feet: Vector3 = saved.feet
	var saved_heading: Vector3 = saved.heading
	world.space.translator(anchor).call(saved_feet - feet)
	if front:
		world.space.turner(anchor).call(heading.signed_angle_to(saved_heading, Vector3.UP))
	anchor.reset_physics_interpolation()
	feet = saved_feet
	heading = saved_heading
	_wounds = saved.wounds
	for property: String in ["stance", "visibility", "team", "neutral", "hazard"]:
		if get(property) != saved[property]:
			set(property, saved[property])


func _forget() -> void:
	if _colliders:
		world.level.remove_body(_colliders)
		_colliders = {}
	super()


func _pose_changed() -> void:
	var distance := feet.distance_to(_last_step)
	if distance < _STRIDE:
		return
	if distance < _STRIDE * 2 and footstep_radius > 0 and stance == "stand" and not hazard: # further is a teleport
		var is_running := distance > _RUNNING * (world.time - _last_step_time)
		var radius := footstep_radius * (2.5 if is_running else 1.0)
		world.runtime.noise({kind = "footstep", position = feet, radius = radius, source = id})
	_last_step = feet
	_last_step_time = world.time


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := super()
	if anchor and not hazard and not _has_collider(anchor):
		warnings.append("Shots cannot hit this body. Put it under a CharacterBody3D or CharacterBody2D with a shape.")
	return warnings


static func _has_collider(node: Node) -> bool:
	return node is PhysicsBody3D or node is PhysicsBody2D or node.get_children().any(_has_collider)
