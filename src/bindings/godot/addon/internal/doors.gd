extends RefCounted
# Finds the doors that a path leads through.

const Member := preload("member.gd")

const SAME_STOREY := 1.5 # metres
const THRESHOLD := 0.3 # metres; a path that ends this near to a door leads up to it, and not through it

var all: Dictionary[Member, float] = {} # with their widths
var locked: Dictionary[Member, float] = {}


func update(door: Member, width: float, is_locked: bool) -> void:
	remove(door)
	all[door] = width
	if is_locked:
		locked[door] = width


func remove(door: Member) -> void:
	all.erase(door)
	locked.erase(door)


# Those of `doors` that the path crosses.
static func on_path(path: PackedVector3Array, doors: Dictionary[Member, float]) -> Array[Member]:
	var crossed: Array[Member] = []
	for door in doors:
		var plane := Plane(door.heading, door.feet)
		for i in range(1, path.size()):
			var crossing: Variant = plane.intersects_segment(path[i - 1], path[i])
			if crossing == null:
				continue
			var offset: Vector3 = crossing - door.feet
			var is_through := absf(offset.y) < SAME_STOREY and Vector2(offset.x, offset.z).length() <= doors[door] / 2
			if is_through and ((path[-1] - door.feet) * Vector3(1, 0, 1)).length() > THRESHOLD:
				crossed.append(door)
				break
	return crossed
