@tool
@icon("../icons/world.svg")
class_name WitsNode
extends "../internal/member.gd"
## The base of the nodes that live in a [WitsWorld]. Use one of its subclasses.
##
## Each works in 3D and in 2D. It takes its position from its parent, or from its own node if its script is attached to
## a Node3D or a Node2D.

## The world that the node is in, or null.
var world: WitsWorld


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			var node: Node = self
			var found := node if node is Node3D or node is Node2D else get_parent()
			if found != anchor:
				_leave_world()
			anchor = found
			is_present = true
			if Engine.is_editor_hint():
				update_configuration_warnings()
			elif is_node_ready():
				_find_world.call_deferred() # a world that enters with this node may not be in the tree yet
		NOTIFICATION_READY:
			if not Engine.is_editor_hint():
				add_to_group(WitsWorld.MEMBERS)
				_find_world()
		NOTIFICATION_EXIT_TREE:
			is_present = false
			_review_later()
		NOTIFICATION_DISABLED, NOTIFICATION_ENABLED, NOTIFICATION_PAUSED, NOTIFICATION_UNPAUSED:
			_review_later()
		NOTIFICATION_PREDELETE:
			_leave_world()


func _find_world() -> void:
	if not is_inside_tree() or is_queued_for_deletion():
		return
	var found: WitsWorld = WitsWorld.of(self)
	if found and found.is_ticking: # a function that a script called has added this node
		_find_world.call_deferred()
		return
	if found != world or not _has_joined():
		_leave_world()
		world = found
		if world and world.runtime and _can_join():
			world.roster.add(self)
	_review_later()


func _leave_world() -> void:
	if _has_joined():
		world.roster.remove(self)
	world = null


func _review_later() -> void:
	if _has_joined():
		world.roster.review_later(self)


func _has_joined() -> bool:
	return is_instance_valid(world) and world.roster.has(self)


func _can_join() -> bool:
	if _needs_anchor() and not world.space.accepts(anchor):
		push_error("%s must be a child of a %s." % [get_path(), "Node2D" if world.is_2d() else "Node3D"])
		return false
	return true


func _needs_anchor() -> bool:
	return true


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := PackedStringArray()
	if _needs_anchor() and not (anchor is Node3D or anchor is Node2D):
		warnings.append("This node has no position. Make it a child of a Node3D or a Node2D.")
	# A scene that is one character or one door is meant to be put in a level, which has the world.
	if owner != anchor and owner and not WitsWorld.of(self):
		warnings.append("The scene has no WitsWorld. Add one, unless this scene is part of another that has one.")
	return warnings
