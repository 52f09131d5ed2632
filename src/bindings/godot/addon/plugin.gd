@tool
extends EditorPlugin

const ExportPlugin := preload("export_plugin.gd")

var _export_plugin := ExportPlugin.new()


func _enter_tree() -> void:
	add_export_plugin(_export_plugin)


func _exit_tree() -> void:
	remove_export_plugin(_export_plugin)
