@tool
@icon("../icons/portal.svg")
class_name WitsDoor
extends WitsPlace
## Makes its parent a door, which agents open on their way through, and kick in if it is locked.
##
## Put the parent on the floor in the middle of the doorway, facing through it, with the door's colliders under it.
## They collide with nothing while it is open. Leave the door out of the navmesh's bake, so that paths lead through it.

## It has been opened or shut.
signal moved(is_open: bool)

const _SWING_SECONDS := 0.25
const _NOISE_RADIUS := 6.0 # metres
const _KICK_NOISE_RADIUS := 20.0 # metres

## To make a noise too, use [method operate].
@export var open := false:
	set(value):
		if value != open:
			open = value
			_changed()
			moved.emit(value)
## While it is locked and shut, a path through it counts as no path. For a door that holds, also set [member refusal].
@export var locked := false:
	set(value):
		locked = value
		_changed()
## The width of the doorway.
@export_range(0.5, 10, 0.1, "or_greater", "suffix:m") var width := 2.0
## A Node3D or Node2D that swings about its origin. Without one, show the change yourself on [signal moved].
@export var leaf: Node
## How far the leaf swings.
@export_range(-180, 180, 1, "suffix:°") var swing := 95.0
## The doorway's portal, whose openness follows the door.
@export var portal: WitsPortal

var _layers: Dictionary[int, int] = {} # of its colliders while it is open, by instance id
var _angle := 0.0 # radians by which the leaf has swung
var _tween: Tween


## Opens or shuts it as [param user] would: agents hear it, and a guard notices a door that an enemy has left open.
## Returns false if it is locked.
func operate(opens: bool, user: WitsBody = null) -> bool:
	if opens != open and not (opens and locked):
		_move(opens, user, _NOISE_RADIUS)
	return opens == open


func _move(opens: bool, user: WitsBody, noise_radius: float) -> void:
	if id:
		world.runtime.noise({kind = "door", position = feet, radius = noise_radius, source = user.id if user else 0})
		mark_change("door_opened" if opens else "", user)
	open = opens


func _use(user: WitsBody, animation: String) -> void:
	if animation == "kick_door":
		locked = false
		_move(true, user, _KICK_NOISE_RADIUS)
	else:
		operate(animation != "close_door", user)
	super(user, animation)


func _changed() -> void:
	if not id:
		return
	set_prop("open", open)
	set_prop("locked", locked and not open)
	world.level.doors.update(self, width, locked and not open)
	for collider in world.space.colliders_of(anchor):
		var key := collider.get_instance_id()
		if open and key not in _layers:
			_layers[key] = collider.get(&"collision_layer")
			collider.set(&"collision_layer", 0)
		elif not open and key in _layers:
			collider.set(&"collision_layer", _layers[key])
			_layers.erase(key)
	world.invalidate(world.space.to_game(feet), width)
	if is_instance_valid(portal):
		portal.openness = 1.0 if open else 0.0
	if _tween:
		_tween.kill()
	var angle := deg_to_rad(swing) if open else 0.0
	if angle != _angle and is_present:
		_tween = create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
		_tween.tween_method(_swing_to, _angle, angle, _SWING_SECONDS)


func _swing_to(angle: float) -> void:
	if id and is_instance_valid(leaf) and world.space.accepts(leaf):
		world.space.turner(leaf).call(angle - _angle)
	_angle = angle


func _kind() -> String:
	return "door"


func _join(saved: Dictionary) -> void:
	super(saved)
	_changed()


func _save() -> Dictionary:
	return super().merged({open = open, locked = locked})


func _restore(saved: Dictionary) -> void:
	super(saved)
	open = saved.open
	locked = saved.locked


func _forget() -> void:
	world.level.doors.remove(self)
	super()


func _validate_property(property: Dictionary) -> void:
	if property.name in ["kind", "single_use"]:
		property.usage = PROPERTY_USAGE_NONE
