extends RefCounted
# The poses that have changed since the last tick, which reach the runtime in one call. A later one of an id wins.

const Member := preload("member.gd")

var ids := PackedInt64Array()
var positions := PackedVector3Array()
var facings := PackedVector3Array()
var unread: Array[Member] = [] # whose poses are still to be added; one that has left is null


func mark_moved(member: Member) -> void:
	if not member.has_moved:
		member.has_moved = true
		unread.append(member)


func unmark(member: Member) -> void:
	if member.has_moved:
		member.has_moved = false
		unread[unread.find(member)] = null


func send(runtime: WitsRuntime) -> void:
	if ids:
		runtime.set_poses(ids, positions, facings)
		clear()


func clear() -> void:
	ids.clear()
	positions.clear()
	facings.clear()
