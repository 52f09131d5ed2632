@tool
@icon("../icons/room.svg")
class_name WitsRoom
extends WitsNode
## Makes its parent, an Area3D or Area2D, a room. Sound leaves a room only through a [WitsPortal].
##
## The room is the bounding boxes of the area's collision shapes, where they are when it enters the tree. Where boxes
## overlap, the smallest counts.


func _review() -> void:
	if not is_present:
		_forget()
	elif not world.acoustics.has(self):
		world.acoustics.add_room(self, world.space.boxes_of(anchor))


func _forget() -> void:
	world.acoustics.remove(self)


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := super()
	var is_shape := func(child: Node) -> bool: return child is CollisionShape3D or child is CollisionShape2D
	if anchor and not anchor.get_children().any(is_shape):
		warnings.append("The room has no extent. Put it under an Area3D or Area2D that has a collision shape.")
	return warnings
