@tool
extends EditorPlugin

const CoverButton := preload("editor/cover_button.gd")
const ExportPlugin := preload("export_plugin.gd")

var _cover_button := CoverButton.new()
var _export_plugin := ExportPlugin.new()


func _enter_tree() -> void:
	add_inspector_plugin(_cover_button)
	add_export_plugin(_export_plugin)


func _exit_tree() -> void:
	remove_inspector_plugin(_cover_button)
	remove_export_plugin(_export_plugin)
