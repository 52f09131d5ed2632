@tool
@icon("../icons/patrol_route.svg")
class_name WitsPatrolRoute
extends WitsNode
## Makes its parent a loop that agents patrol: the points of a Path3D or Path2D, or else its child markers, in order.
##
## A stock soldier walks any route. A stock guard walks the one in its [member WitsAgent.patrol_route], or else those
## with no [member route_name].

## Tells the routes of a level apart. It is the prop [code]route[/code] of each point.
@export var route_name := ""

var _has_points := false


func _join(_saved: Dictionary) -> void:
	if _has_points:
		return
	_has_points = true
	var order := 0
	for point: Variant in _points():
		order += 1
		var place := WitsPlace.new()
		place.name = "Place"
		place.kind = "patrol"
		place.props = {"order": order}
		if route_name:
			place.props.route = route_name
		var marker: Node = Node3D.new() as Node if point is Vector3 else Node2D.new() as Node
		marker.name = "%s %d" % [anchor.name, order]
		marker.set(&"top_level", true)
		marker.set(&"position", point)
		marker.add_child(place)
		add_child(marker, false, INTERNAL_MODE_BACK)


func _points() -> Array:
	return points_of(anchor)


## The global points of a path's curve, or of any other node's child markers.
static func points_of(node: Node) -> Array:
	var points := []
	var path_3d := node as Path3D
	var path_2d := node as Path2D
	if path_3d and path_3d.curve:
		for i in path_3d.curve.point_count:
			points.append(path_3d.to_global(path_3d.curve.get_point_position(i)))
	elif path_2d and path_2d.curve:
		for i in path_2d.curve.point_count:
			points.append(path_2d.to_global(path_2d.curve.get_point_position(i)))
	else:
		for child in node.get_children():
			if child is Marker3D or child is Marker2D:
				points.append(child.get(&"global_position"))
	return points


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := super()
	if anchor and _points().size() < 2:
		warnings.append("A route needs two points. Put this node under a Path3D or Path2D, or beside some markers.")
	return warnings
