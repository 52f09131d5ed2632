extends RefCounted
# Answers the runtime's questions about the level, from physics and navigation or from the game's overrides.

const Doors := preload("doors.gd")
const Member := preload("member.gd")
const Space := preload("space.gd")

const READINESS_SAMPLES := 32 # polygons

# Metres.
const ON_TARGET := 0.35 # a path that ends this near to the best possible end has arrived
const SAME_STOREY := 1.5 # from a point up or down to the navmesh
const COST_MARGIN := 1.0 # off the navmesh, beyond which a point has no path cost
const MOVE_MARGIN := 4.0 # the same for a move, whose destination is a belief and may be inside a wall

var space: Space
var ray_test: Callable
var path_finder: Callable
var light_meter: Callable
var has_navigation := true # without it, paths are straight

var doors := Doors.new()
var body_of_collider: Dictionary[int, Member] = {}
var solid_places: Dictionary[int, Node] = {} # the anchors of those that have colliders
var navigation_layers: Dictionary[int, int] = {} # by agent

var _sight_mask := 1
var _shot_mask := 1
var _body_layers := 0
var _bodies: Array[RID] = []
var _filters_are_stale := true


func set_masks(sight: int, shot: int) -> void:
	_sight_mask = sight
	_shot_mask = shot
	_filters_are_stale = true


# Returns the body's colliders, as their RIDs by instance id.
func add_body(body: Member) -> Dictionary[int, RID]:
	var colliders: Dictionary[int, RID] = {}
	for collider in space.colliders_of(body.anchor):
		var rid: RID = collider.call(&"get_rid")
		var layers: int = collider.get(&"collision_layer")
		colliders[collider.get_instance_id()] = rid
		body_of_collider[collider.get_instance_id()] = body
		_bodies.append(rid)
		_body_layers |= layers
	_filters_are_stale = true
	return colliders


func remove_body(colliders: Dictionary[int, RID]) -> void:
	for collider in colliders:
		body_of_collider.erase(collider)
		_bodies.erase(colliders[collider])
	_filters_are_stale = true


func cast_rays(rays: Dictionary) -> PackedByteArray:
	var from: PackedVector3Array = rays.from
	var to: PackedVector3Array = rays.to
	var kinds: PackedInt64Array = rays.kind
	var answers := PackedByteArray()
	answers.resize(from.size())
	answers.fill(WitsRuntime.RAY_CLEAR)
	if ray_test:
		for i in from.size():
			if not ray_test.call(space.to_game(from[i]), space.to_game(to[i]), kinds[i]):
				answers[i] = WitsRuntime.RAY_BLOCKED
		return answers

	if _filters_are_stale:
		_filters_are_stale = false
		space.set_ray_filter(Space.Ray.SIGHT, _sight_mask, _bodies)
		space.set_ray_filter(Space.Ray.FIRE, _shot_mask, _bodies)
	space.begin_casts()
	space.cast_all(from, to, kinds, answers)
	if solid_places:
		var targets: PackedInt64Array = rays.target
		for i in targets.size():
			if targets[i] in solid_places and answers[i] == WitsRuntime.RAY_BLOCKED:
				if _is_part_of(space.cast(from[i], to[i], kinds[i] as Space.Ray), solid_places[targets[i]]):
					answers[i] = WitsRuntime.RAY_CLEAR
	return answers


# What a bullet hits, be it the level or a body.
func cast_bullet(from: Vector3, to: Vector3, excluded: Array[RID]) -> Dictionary:
	space.set_ray_filter(Space.Ray.BULLET, _shot_mask | _body_layers, excluded)
	space.begin_casts()
	return space.cast(from, to, Space.Ray.BULLET)


func find_path_costs(queries: Dictionary) -> PackedFloat64Array:
	var from: PackedVector3Array = queries.from
	var to: PackedVector3Array = queries.to
	var agents: PackedInt64Array = queries.agent
	var costs := PackedFloat64Array()
	for i in from.size():
		var path := find_route(from[i], to[i], agents[i], COST_MARGIN)
		costs.append(length_of(path) if path else INF)
	return costs


# The corners of the way to `to`, or to the navmesh within `margin` of it. Empty if there is none.
func find_route(from: Vector3, to: Vector3, agent: int, margin: float) -> PackedVector3Array:
	var path := _find_path(from, to, agent, margin)
	return PackedVector3Array() if doors.locked and Doors.on_path(path, doors.locked) else path


func _find_path(from: Vector3, to: Vector3, agent: int, margin: float) -> PackedVector3Array:
	if path_finder:
		var corners := PackedVector3Array()
		for corner: Variant in path_finder.call(space.to_game(from), space.to_game(to)):
			corners.append(space.to_wits(corner))
		return corners
	if not has_navigation:
		return PackedVector3Array([from, to])

	var layers: int = navigation_layers.get(agent, 1)
	var path := space.find_path(from, to, layers)
	if path.is_empty():
		return path
	# Godot's path to an unreachable point ends at the nearest edge, which may be behind a wall or a storey below.
	var miss := path[-1] - to
	var aside := Vector2(miss.x, miss.z).length()
	if absf(miss.y) > SAME_STOREY or aside > margin:
		return PackedVector3Array()
	if aside > ON_TARGET and miss.length() > space.nearest_walkable(to).distance_to(to) + ON_TARGET:
		return PackedVector3Array()
	return path


# The server takes up each region some frames after it enters the tree.
func is_navigation_ready() -> bool:
	if not space.has_current_navigation():
		return false
	var polygons := space.navigation_polygons()
	for i in range(0, polygons.size(), ceili((polygons.size() + 1.0) / READINESS_SAMPLES)):
		var inside := (polygons[i][0] + polygons[i][1] + polygons[i][2]) / 3
		if space.nearest_walkable(inside).distance_to(inside) > COST_MARGIN:
			return false
	return true


func light_at(point: Vector3) -> float:
	return light_meter.call(space.to_game(point)) if light_meter else 1.0


static func length_of(path: PackedVector3Array) -> float:
	var length := 0.0
	for i in range(1, path.size()):
		length += path[i - 1].distance_to(path[i])
	return length


# A door does not hide itself.
static func _is_part_of(hit: Dictionary, node: Node) -> bool:
	var collider: Node = hit.get("collider")
	return collider and (collider == node or node.is_ancestor_of(collider))
