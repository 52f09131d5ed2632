@tool
@icon("../icons/place.svg")
class_name WitsObject
extends WitsNode
## The base of [WitsBody] and [WitsPlace]: something that agents can know of.
##
## Its pose follows its anchor. It faces along -z in 3D, and along +x in 2D. While it is outside the tree or cannot
## process, it is suspended, and keeps its memories. Freeing it removes it.

## While this is off, the object is not perceived or used, and an agent does nothing.
@export var enabled := true:
	set(value):
		enabled = value
		_review_later()
## What scripts read as its [code]props[/code]. During play, use [method set_prop].
@export var props: Dictionary[String, Variant] = {}

var _is_suspended := false
var _tracker: Node


## Changes one prop, or with null removes it. An agent learns of it when it next perceives the object.
func set_prop(prop: String, value: Variant) -> void:
	props[prop] = value
	if id:
		world.runtime.set_prop(id, prop, world.to_value(value))


## Marks a suspicious change, such as [code]door_opened[/code] or [code]light_off[/code], which [param by] and its
## allies ignore. An empty [param change] says that the object is back to normal.
func mark_change(change: String, by: WitsObject = null) -> void:
	if id:
		world.runtime.mark_change(id, change, by.id if by else 0)


func _join(saved: Dictionary) -> void:
	props = props.duplicate() # the instances of a scene may share it
	world.space.read_pose(self)
	if saved.get("id"):
		id = saved.id
		_restore(saved)
	else:
		_add({name = str(anchor.name), position = feet, facing = heading, props = world.to_value(props)})
	if not id:
		world.roster.remove(self) # it tries again after a reload
		return
	world.roster.poses.mark_moved(self) # the game may place it after adding it


# Adds the object to the runtime, and sets `id`.
func _add(_definition: Dictionary) -> void:
	push_error("%s is a plain WitsObject. Use a WitsAgent, a WitsBody or a WitsPlace." % get_path())


func _restore(saved: Dictionary) -> void:
	var saved_props: Dictionary = saved.props
	props.merge(saved_props, true)
	enabled = saved.enabled
	_is_suspended = saved.suspended


func _save() -> Dictionary:
	var plain := {}
	for prop in props:
		if props[prop] is not Object:
			plain[prop] = props[prop]
	return {id = id, enabled = enabled, suspended = _is_suspended, props = plain}


func _forget() -> void:
	id = 0
	_is_suspended = false
	if is_instance_valid(_tracker):
		_tracker.set(&"member", null)
		_tracker.queue_free()
	_tracker = null


func _review_later() -> void:
	super()
	if id:
		world.roster.poses.mark_moved(self)


func _review() -> void:
	var suspended := not (enabled and is_present and can_process())
	if suspended != _is_suspended:
		_is_suspended = suspended
		world.runtime.suspend(id, suspended)
	if is_present:
		if not _tracker: # not on joining, when the anchor is still setting up its children
			_tracker = world.space.new_tracker(self, world.roster.poses)
			anchor.add_child(_tracker, false, INTERNAL_MODE_BACK)


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := super()
	var found := WitsWorld.of(self)
	if found and found.get_parent() == anchor:
		warnings.append("Its parent is the whole level. Put it under a character or a marker.")
	return warnings
