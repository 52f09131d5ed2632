@tool
@icon("../icons/cover.svg")
class_name WitsCover
extends WitsPlace
## Makes its parent, usually a marker, a spot to take cover at. Turn it to face the obstacle.
##
## The obstacle must hide a point 0.9 m above the spot. The marker faces along -z in 3D, and along +x in 2D.

const _MOST_PEEK := 1.3 # metres; the radius of the stock cover

## An agent can stand up and fire over the obstacle.
@export var low := true:
	set(value):
		low = value
		update_configuration_warnings()
## For high cover: a Node3D or Node2D within 1.3 m, to which an agent steps to shoot.
@export var peek: Node:
	set(value):
		peek = value
		update_configuration_warnings()


func _kind() -> String:
	return "cover"


func _add(definition: Dictionary) -> void:
	wants_poses = true
	definition.props.low = low
	super(definition)


func _pose_changed() -> void:
	if is_instance_valid(peek) and world.space.accepts(peek) and peek.is_inside_tree():
		world.runtime.set_prop(id, "peek", world.space.position_of(peek))


func _validate_property(property: Dictionary) -> void:
	if property.name in ["kind", "single_use", "refusal"]:
		property.usage = PROPERTY_USAGE_NONE


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := super()
	var spot := anchor as Node3D
	var step := peek as Node3D
	if not low and not step and peek is not Node2D:
		warnings.append("An agent cannot shoot from high cover with no peek point. Set peek to a marker, or set low.")
	elif spot and step and step.is_inside_tree():
		if spot.global_position.distance_to(step.global_position) > _MOST_PEEK:
			warnings.append("The peek point is over %.1f m away, which is outside the cover." % _MOST_PEEK)
	return warnings
