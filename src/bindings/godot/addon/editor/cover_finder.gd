@tool
extends RefCounted
# Finds cover along the edges of a level's navmesh, by raycasts. Points are in metres with y up.

const Space := preload("../internal/space.gd")
const Space2D := preload("../internal/space_2d.gd")
const Space3D := preload("../internal/space_3d.gd")

const FOLDER := "FoundCover"

# Metres.
const SAMPLE_EVERY := 0.25
const HIDDEN := Vector3(0, 0.9, 0) # what the stock cover has to hide
const GUN := Vector3(0, 1.4, 0)
const REACH := 1.2 # from the navmesh's edge to the obstacle
const HALF_BODY := 0.3
const FIELD_OF_FIRE := 3.5 # that has to be clear
const PEEK_STEPS: PackedFloat32Array = [0.9, -0.9, 1.2, -1.2]
const SPACING := 2.5 # between spots that face the same way
const LEAST_GAP := 0.8 # between any two
const CELL := 4.0 # of the index of polygons

var _world: WitsWorld
var _space: Space
var _polygons: Array[PackedVector3Array]
var _cells: Dictionary[Vector2i, Array] = {}


class Spot:
	var position: Vector3
	var facing: Vector3
	var peek := Vector3.ZERO # the step to the side, or none for low cover
	var score := 0.0


func _init(world: WitsWorld) -> void:
	_world = world
	if world.is_2d():
		var flat := Space2D.new(world.get_viewport(), world.pixels_per_meter)
		flat.low_cover_mask = world.low_cover_mask
		_space = flat
	else:
		_space = Space3D.new(world.get_viewport())
	_polygons = _space.navigation_polygons()
	for polygon in _polygons:
		var bounds := AABB(polygon[0], Vector3.ZERO)
		for corner in polygon:
			bounds = bounds.expand(corner)
		for x in range(_cell_of(bounds.position).x, _cell_of(bounds.end).x + 1):
			for y in range(_cell_of(bounds.position).y, _cell_of(bounds.end).y + 1):
				_cells.get_or_add(Vector2i(x, y), []).append(polygon)


func has_navigation() -> bool:
	return not _polygons.is_empty()


# A node to replace the level's FoundCover, with a marker for each spot. It has none near the level's other cover.
func find() -> Node:
	var level := _world.get_parent()
	return _make_nodes(_find_spots(level, level.get_node_or_null(FOLDER)))


func _find_spots(level: Node, replaced: Node) -> Array[Spot]:
	var kept: Array[Spot] = []
	var moving: Array[RID] = []
	for node in level.find_children("*", "", true, false):
		var member := node as WitsNode
		if member is WitsCover and _space.accepts(member.anchor) and not (replaced and replaced.is_ancestor_of(node)):
			_space.read_pose(member)
			kept.append(Spot.new())
			kept[-1].position = member.feet
			kept[-1].facing = member.heading
		elif member is WitsBody or member is WitsDoor:
			for collider in _space.colliders_of(member.anchor):
				moving.append(collider.call(&"get_rid"))
	_space.set_ray_filter(Space.Ray.FIRE, _world.shot_mask, moving)
	_space.begin_casts()

	var candidates: Array[Spot] = []
	for edge: PackedVector3Array in _outer_edges():
		var samples := ceili(edge[0].distance_to(edge[1]) / SAMPLE_EVERY)
		for i in samples:
			var spot := _examine(edge[0].lerp(edge[1], (i + 0.5) / samples), edge[2])
			if spot:
				candidates.append(spot)
	candidates.sort_custom(func(a: Spot, b: Spot) -> bool: return a.score > b.score)
	var by_hand := kept.size()
	for spot in candidates:
		if not kept.any(_crowds.bind(spot)):
			kept.append(spot)
	return kept.slice(by_hand)


# Each edge that only one polygon has, as its two ends and its outward direction.
func _outer_edges() -> Array:
	var edges := {}
	for polygon in _polygons:
		for i in polygon.size():
			var from := polygon[i - 1]
			var to := polygon[i]
			var outward := (to - from).cross(Vector3.UP).normalized()
			if outward.dot(polygon[(i + 1) % polygon.size()] - from) > 0:
				outward = -outward
			if not edges.erase([to.snappedf(0.01), from.snappedf(0.01)]):
				edges[[from.snappedf(0.01), to.snappedf(0.01)]] = PackedVector3Array([from, to, outward])
	return edges.values()


func _examine(point: Vector3, outward: Vector3) -> Spot:
	if _space is Space3D: # a baked mesh floats above the floor
		var ground := _cast(point + Vector3.UP * 0.3, Vector3.DOWN * 1.3)
		point = ground.get("position", point)
	var hit := _cast(point + HIDDEN, outward * REACH)
	var normal := _space.to_wits(hit.normal).normalized() if hit else Vector3.UP
	if absf(normal.y) > 0.5: # nothing, or a slope
		return null
	var spot := Spot.new()
	spot.position = point
	spot.facing = -Vector3(normal.x, 0, normal.z).normalized()
	var side := spot.facing.cross(Vector3.UP)
	var shelter := 0.0 # how far the obstacle reaches to both sides
	while shelter < SPACING / 2 and _hides(spot, side * (shelter + 0.1)) and _hides(spot, side * -(shelter + 0.1)):
		shelter += 0.1
	if shelter < HALF_BODY - 0.01:
		return null
	spot.score = shelter
	if not _cast(point + GUN, spot.facing * FIELD_OF_FIRE):
		return spot
	for step in PEEK_STEPS:
		if _can_peek(spot, side * step):
			spot.peek = side * step
			return spot
	return null


func _hides(spot: Spot, offset: Vector3) -> bool:
	return not _cast(spot.position + offset + HIDDEN, spot.facing * REACH).is_empty()


# The line of fire has to clear the corner by half a body.
func _can_peek(spot: Spot, step: Vector3) -> bool:
	for offset: Vector3 in [step, step.limit_length(step.length() - HALF_BODY)]:
		if _cast(spot.position + offset + GUN, spot.facing * FIELD_OF_FIRE):
			return false
	# The edge of a mesh is uneven, so the test is of a point a little behind it.
	return not _cast(spot.position + HIDDEN, step) and _is_walkable(spot.position + step - spot.facing * 0.2)


func _is_walkable(point: Vector3) -> bool:
	for polygon: PackedVector3Array in _cells.get(_cell_of(point), []):
		for i in range(2, polygon.size()):
			if Geometry3D.segment_intersects_triangle(
				point + Vector3.UP, point + Vector3.DOWN * 0.5, polygon[0], polygon[i - 1], polygon[i]
			) != null:
				return true
	return false


func _cast(from: Vector3, offset: Vector3) -> Dictionary:
	return _space.cast(from, from + offset, Space.Ray.FIRE)


func _make_nodes(spots: Array[Spot]) -> Node:
	var is_2d := _space is Space2D
	var folder := Node.new() # it has no transform, so the markers' own are global
	folder.name = FOLDER
	for spot in spots:
		var marker := _make_marker("%s%d" % ["High" if spot.peek else "Low", folder.get_child_count() + 1], spot.position)
		if is_2d:
			marker.set(&"rotation", atan2(spot.facing.z, spot.facing.x))
		else:
			marker.set(&"basis", Basis.looking_at(spot.facing))
		marker.set_script(WitsCover)
		if spot.peek:
			var right := spot.peek.dot(spot.facing.cross(Vector3.UP))
			var peek := _make_marker("Peek", Vector3(0, 0, right) if is_2d else Vector3(right, 0, 0))
			marker.add_child(peek)
			marker.set(&"low", false)
			marker.set(&"peek", peek)
		folder.add_child(marker)
	return folder


func _make_marker(title: String, point: Vector3) -> Node:
	var marker: Node = Marker2D.new() as Node if _space is Space2D else Marker3D.new() as Node
	marker.name = title
	marker.set(&"position", _space.to_game(point.snappedf(0.01)))
	return marker


static func _crowds(a: Spot, b: Spot) -> bool:
	return a.position.distance_to(b.position) < (SPACING if a.facing.dot(b.facing) > 0.7 else LEAST_GAP)


static func _cell_of(point: Vector3) -> Vector2i:
	return Vector2i((Vector2(point.x, point.z) / CELL).floor())
