extends RefCounted
# All that differs between 3D and 2D: units, transforms, physics and navigation. space_3d.gd and space_2d.gd
# implement it. Points are in metres with y up, unless they are Variants, which are the game's own.

const Member := preload("member.gd")
const Poses := preload("poses.gd")

# The first two are WitsRuntime's ray kinds, which pass through all bodies.
enum Ray { SIGHT, FIRE, BULLET }

var viewport: Viewport


func accepts(_node: Node) -> bool:
	return false


func to_wits(_point: Variant) -> Vector3:
	return Vector3.ZERO


func to_game(_point: Vector3) -> Variant:
	return null


# Where a point is in the viewport, or Vector2.INF if it cannot be seen.
func to_screen(_point: Vector3) -> Vector2:
	return Vector2.INF


# Pairs of points as pairs in the viewport. A line that cannot be seen has no length.
func lines_to_screen(points: PackedVector3Array) -> PackedVector2Array:
	var lines := PackedVector2Array()
	for point in points:
		lines.append(to_screen(point))
	return lines


# The middle of what is shown.
func view_center() -> Vector3:
	return Vector3.ZERO


func position_of(_node: Node) -> Vector3:
	return Vector3.ZERO


# How far the node's origin is above the bottom of its collision shapes.
func measure_origin_height(_node: Node) -> float:
	return 0.0


# Sets the member's `feet` and `heading` from its anchor.
func read_pose(_member: Member) -> void:
	pass


# A node that, as a child of the member's anchor, tells `poses` when the anchor moves.
func new_tracker(_member: Member, _poses: Poses) -> Node:
	return null


# A function that moves the node by a Vector3. In 3D this and the next are Godot's own, which saves a call in a crowd.
func translator(_node: Node) -> Callable:
	return Callable()


# A function that turns the node by some radians, anticlockwise as seen from above.
func turner(_node: Node) -> Callable:
	return Callable()


func can_slide(_node: Node) -> bool:
	return false


# Moves a character body for one physics frame. Returns false while it is falling.
func slide(_node: Node, _velocity: Vector3, _seconds: float) -> bool:
	return true


func colliders_of(_node: Node) -> Array[Node]:
	return []


# For each collision shape under the node, the transform from a point to the cube from -1 to 1 that bounds the shape.
func boxes_of(_node: Node) -> Array[Transform3D]:
	return []


func set_ray_filter(_ray: Ray, _mask: int, _excluded: Array[RID]) -> void:
	pass


# Comes before the casts of each batch.
func begin_casts() -> void:
	pass


# The hit, as `intersect_ray` gives it.
func cast(_from: Vector3, _to: Vector3, _ray: Ray) -> Dictionary:
	return {}


# Sets the answer of each ray that is blocked. 3D has a faster loop of its own.
func cast_all(
	from: PackedVector3Array, to: PackedVector3Array, rays: PackedInt64Array, answers: PackedByteArray
) -> void:
	for i in from.size():
		if cast(from[i], to[i], rays[i] as Ray):
			answers[i] = WitsRuntime.RAY_BLOCKED


func navigation_map() -> RID:
	return RID()


func navigation_changed() -> Signal:
	return Signal()


func has_navigation() -> bool:
	return false


# Whether the map answers from a region that it has now. Its first iterations are empty, or are of the previous scene.
func has_current_navigation() -> bool:
	return false


# A path that ends as near to `to` as it can.
func find_path(_from: Vector3, _to: Vector3, _layers: int) -> PackedVector3Array:
	return PackedVector3Array()


func nearest_walkable(point: Vector3) -> Vector3:
	return point


# The polygons of every navigation region in the scene.
func navigation_polygons() -> Array[PackedVector3Array]:
	return []
