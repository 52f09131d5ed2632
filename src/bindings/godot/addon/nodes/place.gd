@tool
@icon("../icons/place.svg")
class_name WitsPlace
extends WitsObject
## Makes its parent somewhere to go or something to use: a door, a lamp, a weapon, a spot for an ambush.

## An agent has finished using it. [param animation] says how, such as [code]kick_door[/code], and may be empty.
signal used(user: WitsBody, animation: String)

## What it is to the scripts.
@export_custom(PROPERTY_HINT_ENUM_SUGGESTION, "ambush,ammunition,weapon,door,window,light,room,chokepoint")
var kind := "":
	set(value):
		kind = value
		update_configuration_warnings()
## An agent within this distance is at the place. 0 takes the radius of its kind.
@export_range(0, 10, 0.1, "or_greater", "suffix:m") var radius := 0.0
## After one use, it is disabled and its parent is hidden.
@export var single_use := false
## If this is not empty, each use fails with it as the reason, such as "the door holds".
@export var refusal := ""

var _is_used_up := false


func _use(user: WitsBody, animation: String) -> void:
	if single_use:
		_set_used_up(true)
		enabled = false
	used.emit(user, animation)


func _set_used_up(is_used_up: bool) -> void:
	if is_used_up != _is_used_up:
		_is_used_up = is_used_up
		anchor.set(&"visible", not is_used_up)


func _kind() -> String:
	return kind


func _join(saved: Dictionary) -> void:
	super(saved)
	if id and world.space.colliders_of(anchor):
		world.level.solid_places[id] = anchor


func _add(definition: Dictionary) -> void:
	definition.kind = _kind()
	definition.radius = radius
	id = world.runtime.add_place(definition)


func _can_join() -> bool:
	if _kind().is_empty():
		push_error("%s needs a kind." % get_path())
		return false
	return super()


func _save() -> Dictionary:
	return super().merged({used_up = _is_used_up})


func _restore(saved: Dictionary) -> void:
	super(saved)
	var is_used_up: bool = saved.used_up
	_set_used_up(is_used_up)


func _forget() -> void:
	if id:
		world.level.solid_places.erase(id)
	super()


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := super()
	if _kind().is_empty():
		warnings.append("Set the kind, by which scripts find this place.")
	return warnings
