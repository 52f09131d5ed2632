extends RefCounted
# The nodes of one world, and the lists that keep a frame's work to those that need it.

const Member := preload("member.gd")
const Poses := preload("poses.gd")
const Space := preload("space.gd")

var runtime: WitsRuntime
var objects: Dictionary[int, Member] = {}
var poses := Poses.new()

var _members: Dictionary[Member, bool] = {} # a set, in the order of joining
var _busy: Array[Member] = [] # one that has left is null
var _to_review: Dictionary[Member, bool] = {}
var _root: Node # that paths in a save start from
var _saved := {} # during a load, the states that no node has claimed yet, by path


func _init(root: Node) -> void:
	_root = root


func add(member: Member) -> void:
	var state := {}
	if _saved:
		state = _saved.get(_path_of(member), state)
		_saved.erase(_path_of(member))
	_members[member] = true
	member._join(state)
	if member.id:
		objects[member.id] = member


func has(member: Member) -> bool:
	return member in _members


func remove(member: Member) -> void:
	if member.id:
		poses.send(runtime) # while its id is valid
		runtime.remove(member.id)
	_drop(member)


# Leaves the runtime as it is.
func drop_all() -> void:
	poses.clear()
	poses.unread.clear()
	_busy.fill(null)
	for member: Member in _members.keys():
		member.has_moved = false
		member.is_busy = false
		_drop(member)


func review_later(member: Member) -> void:
	_to_review[member] = true


func review_busy_later() -> void:
	for member in _busy:
		if member:
			review_later(member)


func mark_busy(member: Member) -> void:
	member.due = 0
	if not member.is_busy:
		member.is_busy = true
		_busy.append(member)


func review() -> void:
	if not _to_review:
		return
	var reviewed := _to_review.keys()
	_to_review.clear()
	for member: Variant in reviewed:
		if is_instance_valid(member) and member in _members: # the review of another may have freed it
			member._review()


func send_poses(space: Space) -> void:
	for member in poses.unread:
		if not member:
			continue
		member.has_moved = false
		if member.is_present and member.id:
			space.read_pose(member)
			poses.ids.append(member.id)
			poses.positions.append(member.feet)
			poses.facings.append(member.heading)
			if member.wants_poses:
				member._pose_changed()
	poses.unread.clear()
	poses.send(runtime)


func step(time: float, seconds: float) -> void:
	for i in _busy.size():
		var member := _busy[i]
		if member and member.due <= time and member.is_present and not member._step(seconds) and _busy[i]:
			member.is_busy = false
			_busy[i] = null
	var gap := _busy.find(null)
	while gap >= 0:
		_busy.remove_at(gap)
		gap = _busy.find(null, gap)


func save() -> Dictionary:
	var states := {}
	for member in _members:
		states[_path_of(member)] = member._save()
	return states


# The runtime has just been loaded. `invite` has every node join again.
func restore(states: Dictionary, invite: Callable) -> void:
	drop_all()
	_saved = states
	invite.call()
	for unclaimed: Dictionary in _saved.values():
		var id: int = unclaimed.get("id", 0)
		if id:
			runtime.remove(id)
	_saved = {}


func _drop(member: Member) -> void:
	objects.erase(member.id)
	_members.erase(member)
	_to_review.erase(member)
	poses.unmark(member)
	if member.is_busy:
		_busy[_busy.find(member)] = null
	member.is_busy = false
	member._forget()


func _path_of(member: Member) -> String:
	return str(_root.get_path_to(member)) if member.is_inside_tree() else "outside the tree %d" % member.id
