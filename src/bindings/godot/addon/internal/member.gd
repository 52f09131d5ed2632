@tool
extends Node
# What a world knows of the nodes in it. WitsNode and its subclasses implement the hooks.
#
# Inside the add-on every point is a Vector3 in metres with y up, in 2D too. A member's script may be attached to any
# Node3D or Node2D, so no name here may be one of theirs.

## The object's id in [member WitsWorld.runtime], or 0 while it has none.
var id := 0
## The Node3D or Node2D that gives the pose: this node if it is one, and otherwise its parent.
var anchor: Node

var feet := Vector3.ZERO
var heading := Vector3.FORWARD # level, and of unit length
var origin_height := 0.0 # of the anchor's origin above the feet
var front := 1.0 # 1 if the anchor's forward axis is the heading, -1 if it is the opposite, 0 if they are unrelated

var is_present := false # in the tree
var has_moved := false # listed for the next batch of poses
var wants_poses := false # _pose_changed is called
var is_busy := false # listed for _step
var due := 0.0 # the world's time before which _step has nothing to do


# Joins the runtime. `saved` is what _save returned, or empty for a fresh start.
func _join(_saved: Dictionary) -> void:
	pass


# Drops whatever refers to the runtime, which is gone or has been replaced by a save.
func _forget() -> void:
	pass


# Called before the next tick, after the node has left or entered the tree, or its processing has changed.
func _review() -> void:
	pass


func _pose_changed() -> void:
	pass


func _handle(_event: Dictionary) -> void:
	pass


# Returns whether there is more to do.
func _step(_seconds: float) -> bool:
	return false


func _save() -> Dictionary:
	return {}
