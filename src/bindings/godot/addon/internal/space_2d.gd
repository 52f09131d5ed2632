extends "space.gd"
# A 2D game, seen from above. The pixel (x, y) is the point (x, 0, y) divided by the pixels in a metre.

const LOW_COVER_HEIGHT := 1.15 # metres; above a crouching body, and below a standing one's gun
const ROOM_HEIGHT := 1000.0 # metres

var low_cover_mask := 0

var _pixels: float
var _queries: Array[PhysicsRayQueryParameters2D] = []
var _low_query := PhysicsRayQueryParameters2D.new()
var _physics: PhysicsDirectSpaceState2D
var _world: World2D


class Tracker:
	extends Node2D
	var member: Member
	var poses: Poses

	func _notification(what: int) -> void:
		if what == NOTIFICATION_TRANSFORM_CHANGED:
			get_global_transform() # Godot notifies again only once the transform has been read
			if member:
				poses.mark_moved(member)


func _init(shown_in: Viewport, pixels_per_meter: float) -> void:
	viewport = shown_in
	_world = viewport.find_world_2d()
	_pixels = pixels_per_meter
	for ray in Ray.size():
		_queries.append(PhysicsRayQueryParameters2D.new())


func accepts(node: Node) -> bool:
	return node is Node2D


func to_wits(point: Variant) -> Vector3:
	var pixel: Vector2 = point
	return _meters(pixel)


func to_game(point: Vector3) -> Variant:
	return _pixel(point)


func to_screen(point: Vector3) -> Vector2:
	return viewport.canvas_transform * _pixel(point)


func view_center() -> Vector3:
	return _meters(viewport.canvas_transform.affine_inverse() * viewport.get_visible_rect().get_center())


func position_of(node: Node) -> Vector3:
	return _meters((node as Node2D).global_position)


func read_pose(member: Member) -> void:
	var pose := (member.anchor as Node2D).global_transform
	member.feet = _meters(pose.origin)
	var forward := _meters(pose.x).normalized() * member.front
	if forward:
		member.heading = forward


func new_tracker(member: Member, poses: Poses) -> Node:
	var tracker := Tracker.new()
	tracker.member = member
	tracker.poses = poses
	tracker.set_notify_transform(true)
	return tracker


func translator(node: Node) -> Callable:
	return func(step: Vector3) -> void: (node as Node2D).global_translate(_pixel(step))


func turner(node: Node) -> Callable:
	return func(radians: float) -> void: (node as Node2D).rotate(-radians)


func can_slide(node: Node) -> bool:
	return node is CharacterBody2D


func slide(node: Node, velocity: Vector3, _seconds: float) -> bool:
	var body := node as CharacterBody2D
	body.velocity = _pixel(velocity)
	body.move_and_slide()
	return true


func colliders_of(node: Node) -> Array[Node]:
	var found := node.find_children("*", "PhysicsBody2D", true, false)
	if node is PhysicsBody2D:
		found.append(node)
	return found


func boxes_of(node: Node) -> Array[Transform3D]:
	var boxes: Array[Transform3D] = []
	for child in node.get_children():
		var holder := child as CollisionShape2D
		if holder and holder.shape and holder.shape.get_rect().has_area():
			var bounds := holder.shape.get_rect()
			var box := holder.global_transform * Transform2D(0, bounds.size / 2, 0, bounds.get_center())
			var solid := Transform3D(_meters(box.x), Vector3.UP * ROOM_HEIGHT, _meters(box.y), _meters(box.origin))
			boxes.append(solid.affine_inverse())
	return boxes


func set_ray_filter(ray: Ray, mask: int, excluded: Array[RID]) -> void:
	_queries[ray].collision_mask = mask & ~low_cover_mask
	_queries[ray].exclude = excluded
	_low_query.collision_mask = low_cover_mask


func begin_casts() -> void:
	_physics = _world.direct_space_state


func cast(from: Vector3, to: Vector3, ray: Ray) -> Dictionary:
	var query := _queries[ray]
	query.from = _pixel(from)
	query.to = _pixel(to)
	var hit := _physics.intersect_ray(query)
	if not low_cover_mask or minf(from.y, to.y) >= LOW_COVER_HEIGHT:
		return hit

	# Low cover stops only the part of the ray that is below its top.
	if from.y > LOW_COVER_HEIGHT:
		from = from.lerp(to, inverse_lerp(from.y, to.y, LOW_COVER_HEIGHT))
	elif to.y > LOW_COVER_HEIGHT:
		to = from.lerp(to, inverse_lerp(from.y, to.y, LOW_COVER_HEIGHT))
	_low_query.from = _pixel(from)
	_low_query.to = _pixel(to)
	var low_hit := _physics.intersect_ray(_low_query)
	if hit.is_empty() or low_hit.is_empty():
		return hit if hit else low_hit
	var at: Vector2 = hit.position
	var low_at: Vector2 = low_hit.position
	return hit if query.from.distance_to(at) < query.from.distance_to(low_at) else low_hit


func navigation_map() -> RID:
	return _world.navigation_map


func navigation_changed() -> Signal:
	return NavigationServer2D.map_changed


func has_navigation() -> bool:
	return not NavigationServer2D.map_get_regions(navigation_map()).is_empty()


func has_current_navigation() -> bool:
	var map := navigation_map()
	if NavigationServer2D.map_get_iteration_id(map) == 0:
		return false
	return NavigationServer2D.map_get_closest_point_owner(map, Vector2.ZERO) in NavigationServer2D.map_get_regions(map)


func find_path(from: Vector3, to: Vector3, layers: int) -> PackedVector3Array:
	var path := PackedVector3Array()
	for corner in NavigationServer2D.map_get_path(_world.navigation_map, _pixel(from), _pixel(to), true, layers):
		path.append(_meters(corner))
	return path


func nearest_walkable(point: Vector3) -> Vector3:
	return _meters(NavigationServer2D.map_get_closest_point(_world.navigation_map, _pixel(point)))


func navigation_polygons() -> Array[PackedVector3Array]:
	var polygons: Array[PackedVector3Array] = []
	for region: NavigationRegion2D in viewport.find_children("*", "NavigationRegion2D", true, false):
		var mesh := region.navigation_polygon
		if not mesh or not region.enabled or region.get_navigation_map() != navigation_map():
			continue
		var vertices := region.global_transform * mesh.get_vertices()
		for i in mesh.get_polygon_count():
			var corners := PackedVector3Array()
			for index in mesh.get_polygon(i):
				corners.append(_meters(vertices[index]))
			polygons.append(corners)
	return polygons


func _meters(pixel: Vector2) -> Vector3:
	return Vector3(pixel.x, 0, pixel.y) / _pixels


func _pixel(point: Vector3) -> Vector2:
	return Vector2(point.x, point.z) * _pixels
