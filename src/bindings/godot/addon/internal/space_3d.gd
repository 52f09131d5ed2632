extends "space.gd"
# A 3D game, in which a unit is a metre.

var _queries: Array[PhysicsRayQueryParameters3D] = []
var _physics: PhysicsDirectSpaceState3D
var _world: World3D


class Tracker:
	extends Node3D
	var member: Member
	var poses: Poses

	# Copies, since a script reads its own variables several times faster than another's.
	var _id := 0
	var _origin_offset: Vector3
	var _front_scale: Vector3
	var _ids: PackedInt64Array
	var _positions: PackedVector3Array
	var _facings: PackedVector3Array

	# The fast way, for the agents of a crowd: it does the work of read_pose.
	func read_by_itself() -> void:
		_id = member.id
		_origin_offset = Vector3(0, member.origin_height, 0)
		_front_scale = Vector3(-1, 0, -1) * member.front
		_ids = poses.ids
		_positions = poses.positions
		_facings = poses.facings

	func _notification(what: int) -> void:
		if what != NOTIFICATION_TRANSFORM_CHANGED or not member:
			return
		var pose := get_global_transform() # Godot notifies again only once the transform has been read
		var forward := (pose.basis.z * _front_scale).normalized()
		if not forward:
			poses.mark_moved(member)
			return
		var feet := pose.origin - _origin_offset
		member.feet = feet
		member.heading = forward
		_ids.append(_id)
		_positions.append(feet)
		_facings.append(forward)


func _init(shown_in: Viewport) -> void:
	viewport = shown_in
	_world = viewport.find_world_3d()
	for ray in Ray.size():
		_queries.append(PhysicsRayQueryParameters3D.new())


func accepts(node: Node) -> bool:
	return node is Node3D


func to_wits(point: Variant) -> Vector3:
	return point


func to_game(point: Vector3) -> Variant:
	return point


func to_screen(point: Vector3) -> Vector2:
	var camera := viewport.get_camera_3d()
	return camera.unproject_position(point) if camera and not camera.is_position_behind(point) else Vector2.INF


func lines_to_screen(points: PackedVector3Array) -> PackedVector2Array:
	var lines := PackedVector2Array()
	lines.resize(points.size())
	var camera := viewport.get_camera_3d()
	if not camera:
		return lines
	var forward := -camera.global_basis.z.normalized()
	var near := Plane(forward, camera.global_position + forward * camera.near * 2)
	for i in range(0, points.size(), 2):
		var from := points[i]
		var to := points[i + 1]
		var from_depth := near.distance_to(from)
		var to_depth := near.distance_to(to)
		if from_depth <= 0 and to_depth <= 0:
			continue
		if from_depth < 0:
			from = from.lerp(to, from_depth / (from_depth - to_depth))
		elif to_depth < 0:
			to = from.lerp(to, from_depth / (from_depth - to_depth))
		lines[i] = camera.unproject_position(from)
		lines[i + 1] = camera.unproject_position(to)
	return lines


func view_center() -> Vector3:
	var camera := viewport.get_camera_3d()
	return camera.global_position if camera else Vector3.ZERO


func position_of(node: Node) -> Vector3:
	return (node as Node3D).global_position


func measure_origin_height(node: Node) -> float:
	var bottom := INF
	for child in node.get_children():
		var holder := child as CollisionShape3D
		if holder and holder.shape and not holder.disabled:
			bottom = minf(bottom, (holder.global_transform * _bounds(holder.shape)).position.y)
	return 0.0 if bottom == INF else position_of(node).y - bottom


func read_pose(member: Member) -> void:
	var pose := (member.anchor as Node3D).global_transform
	var back := pose.basis.z
	member.feet = pose.origin - Vector3(0, member.origin_height, 0)
	var forward := Vector3(back.x, 0, back.z).normalized() * -member.front
	if forward:
		member.heading = forward


func new_tracker(member: Member, poses: Poses) -> Node:
	var tracker := Tracker.new()
	tracker.member = member
	tracker.poses = poses
	if member.front and not member.wants_poses:
		tracker.read_by_itself()
	tracker.set_notify_transform(true)
	return tracker


func translator(node: Node) -> Callable:
	return (node as Node3D).global_translate


func turner(node: Node) -> Callable:
	return (node as Node3D).rotate_y


func can_slide(node: Node) -> bool:
	return node is CharacterBody3D


func slide(node: Node, velocity: Vector3, seconds: float) -> bool:
	var body := node as CharacterBody3D
	var floats := body.get_motion_mode() == CharacterBody3D.MOTION_MODE_FLOATING
	if not floats:
		velocity.y = 0.0 if body.is_on_floor() else body.get_velocity().y + body.get_gravity().y * seconds
	body.set_velocity(velocity)
	body.move_and_slide()
	return floats or body.is_on_floor()


func colliders_of(node: Node) -> Array[Node]:
	var found := node.find_children("*", "PhysicsBody3D", true, false)
	if node is PhysicsBody3D:
		found.append(node)
	return found


func boxes_of(node: Node) -> Array[Transform3D]:
	var boxes: Array[Transform3D] = []
	for child in node.get_children():
		var holder := child as CollisionShape3D
		if holder and holder.shape:
			var bounds := _bounds(holder.shape)
			if bounds.has_volume():
				var box := Transform3D(Basis.from_scale(bounds.size / 2), bounds.get_center())
				boxes.append((holder.global_transform * box).affine_inverse())
	return boxes


func set_ray_filter(ray: Ray, mask: int, excluded: Array[RID]) -> void:
	_queries[ray].collision_mask = mask
	_queries[ray].exclude = excluded


func begin_casts() -> void:
	_physics = _world.direct_space_state


func cast(from: Vector3, to: Vector3, ray: Ray) -> Dictionary:
	var query := _queries[ray]
	query.from = from
	query.to = to
	return _physics.intersect_ray(query)


func cast_all(
	from: PackedVector3Array, to: PackedVector3Array, rays: PackedInt64Array, answers: PackedByteArray
) -> void:
	var physics := _physics
	var queries := _queries
	for i in from.size():
		var query := queries[rays[i]]
		query.set_from(from[i]) # several times faster than the property
		query.set_to(to[i])
		if not physics.intersect_ray(query).is_empty():
			answers[i] = WitsRuntime.RAY_BLOCKED


func navigation_map() -> RID:
	return _world.navigation_map


func navigation_changed() -> Signal:
	return NavigationServer3D.map_changed


func has_navigation() -> bool:
	return not NavigationServer3D.map_get_regions(navigation_map()).is_empty()


func has_current_navigation() -> bool:
	var map := navigation_map()
	if NavigationServer3D.map_get_iteration_id(map) == 0:
		return false
	return NavigationServer3D.map_get_closest_point_owner(map, Vector3.ZERO) in NavigationServer3D.map_get_regions(map)


func find_path(from: Vector3, to: Vector3, layers: int) -> PackedVector3Array:
	return NavigationServer3D.map_get_path(_world.navigation_map, from, to, true, layers)


func nearest_walkable(point: Vector3) -> Vector3:
	return NavigationServer3D.map_get_closest_point(_world.navigation_map, point)


func navigation_polygons() -> Array[PackedVector3Array]:
	var polygons: Array[PackedVector3Array] = []
	for region: NavigationRegion3D in viewport.find_children("*", "NavigationRegion3D", true, false):
		var mesh := region.navigation_mesh
		if not mesh or not region.enabled or region.get_navigation_map() != navigation_map():
			continue
		var vertices := region.global_transform * mesh.get_vertices()
		for i in mesh.get_polygon_count():
			var corners := PackedVector3Array()
			for index in mesh.get_polygon(i):
				corners.append(vertices[index])
			polygons.append(corners)
	return polygons


static func _bounds(shape: Shape3D) -> AABB:
	return shape.get_debug_mesh().get_aabb()
