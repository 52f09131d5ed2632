extends RefCounted
# The graph of rooms and portals that sound travels through.

const Member := preload("member.gd")

const ABOVE_FLOOR := Vector3(0, 0.2, 0) # metres; feet lie on the very bottom of a room's box

var is_stale := false

var _rooms: Dictionary[Member, Array] = {}
var _portals: Dictionary[Member, Callable] = {}
var _boxes: Array[Transform3D] = []
var _room_of_box := PackedInt32Array()
var _numbers: Dictionary[Member, int] = {} # of the rooms and of the portals


func add_room(room: Member, boxes: Array[Transform3D]) -> void:
	_rooms[room] = boxes
	is_stale = true


# `describe` returns the wits_portal, or {} if it joins nothing.
func add_portal(portal: Member, describe: Callable) -> void:
	_portals[portal] = describe
	is_stale = true


func has(member: Member) -> bool:
	return member in _rooms or member in _portals


func remove(member: Member) -> void:
	if _rooms.erase(member) or _portals.erase(member):
		is_stale = true


func rebuild(runtime: WitsRuntime) -> void:
	is_stale = false
	_numbers.clear()
	_boxes.clear()
	_room_of_box.clear()
	var numbered: Array[Array] = []
	for room in _rooms:
		_numbers[room] = _numbers.size() + 1
		for box: Transform3D in _rooms[room]:
			numbered.append([box, _numbers[room]])
	numbered.sort_custom(_is_smaller) # so that a room may lie inside another
	for entry in numbered:
		var number: int = entry[1]
		_boxes.append(entry[0])
		_room_of_box.append(number)

	var described: Array[Dictionary] = []
	for portal in _portals:
		var description: Dictionary = _portals[portal].call()
		if description:
			described.append(description)
			_numbers[portal] = described.size()
	runtime.set_rooms(_rooms.size(), described)


# 0 for a room or a portal that is not in the graph.
func number_of(member: Member) -> int:
	return _numbers.get(member, 0)


func room_at(point: Vector3) -> int:
	point += ABOVE_FLOOR
	for i in _boxes.size():
		var inside := (_boxes[i] * point).abs()
		if inside.x <= 1 and inside.z <= 1 and inside.y <= 1:
			return _room_of_box[i]
	return 0


static func _is_smaller(one: Array, other: Array) -> bool:
	var box: Transform3D = one[0]
	var other_box: Transform3D = other[0]
	return absf(box.basis.determinant()) > absf(other_box.basis.determinant())
