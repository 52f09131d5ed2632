@tool
extends EditorPlugin

const CoverButton := preload("editor/cover_button.gd")
const ExportPlugin := preload("export_plugin.gd")

var _cover_button := CoverButton.new()
var _export_plugin := ExportPlugin.new()


func _enter_tree() -> void:
	add_inspector_plugin(_cover_button)
	add_export_plugin(_export_plugin)
	EditorInterface.get_selection().selection_changed.connect(_refresh_warnings)


func _exit_tree() -> void:
	remove_inspector_plugin(_cover_button)
	remove_export_plugin(_export_plugin)
	EditorInterface.get_selection().selection_changed.disconnect(_refresh_warnings)


func _notification(what: int) -> void:
	if what == NOTIFICATION_APPLICATION_FOCUS_IN:
		_refresh_warnings()


# A warning depends on other nodes and on Lua files, and Godot asks again only when the node itself changes.
func _refresh_warnings() -> void:
	var scene := EditorInterface.get_edited_scene_root()
	if not scene:
		return
	for node in scene.find_children("*"):
		if node is WitsWorld or node is WitsNode:
			node.update_configuration_warnings()
		elif node.has_signal(&"bake_finished") and not node.is_connected(&"bake_finished", _refresh_warnings):
			node.connect(&"bake_finished", _refresh_warnings)
