@tool
@icon("../icons/portal.svg")
class_name WitsPortal
extends WitsNode
## Makes its parent an opening between two rooms, through which sound passes. Put it on the floor, in the middle.

const _PROBES: PackedFloat32Array = [0.5, 1.0, 2.0] # metres from the portal at which rooms are looked for

## From 0, a shut door, to 1. Changing it also makes agents test again what they can see through the opening.
@export_range(0, 1, 0.05) var openness := 1.0:
	set(value):
		openness = value
		if _has_joined() and is_present:
			var number := world.acoustics.number_of(self)
			if number and not world.acoustics.is_stale:
				world.runtime.set_portal_openness(number, value)
			world.invalidate(anchor.get(&"global_position"), width + 2)
## The width of the opening.
@export_range(0.1, 10, 0.1, "or_greater", "suffix:m") var width := 1.0
## The rooms that it joins. Leave both empty for the two nearest, within 2 m. Stairs need them set.
@export var room_a: WitsRoom:
	set(value):
		room_a = value
		update_configuration_warnings()
## See [member room_a].
@export var room_b: WitsRoom:
	set(value):
		room_b = value
		update_configuration_warnings()


func _join(saved: Dictionary) -> void:
	if saved:
		openness = saved.openness


func _save() -> Dictionary:
	return {openness = openness}


func _review() -> void:
	if not is_present:
		_forget()
	elif not world.acoustics.has(self):
		world.acoustics.add_portal(self, _describe)


func _forget() -> void:
	world.acoustics.remove(self)


func _describe() -> Dictionary:
	world.space.read_pose(self)
	var rooms: Array[int] = []
	if is_instance_valid(room_a) and is_instance_valid(room_b):
		rooms = [world.acoustics.number_of(room_a), world.acoustics.number_of(room_b)]
	else:
		for distance in _PROBES:
			for side in 4:
				var room := world.acoustics.room_at(feet + heading.rotated(Vector3.UP, side * PI / 2) * distance)
				if room and room not in rooms:
					rooms.append(room)
	if rooms.size() < 2 or 0 in rooms or rooms[0] == rooms[1]:
		push_warning("%s does not join two rooms. Move it between them, or set room_a and room_b." % get_path())
		return {}
	return {room_a = rooms[0], room_b = rooms[1], position = feet, width = width, openness = openness}


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := super()
	if (room_a == null) != (room_b == null) or (room_a and room_a == room_b):
		warnings.append("Set room_a and room_b to two different rooms, or leave both empty.")
	return warnings
