@tool
extends EditorExportPlugin
## Puts Lua scripts and their sheets in an exported game's pack, and the inspector beside a debug export.
##
## Godot exports only resources. A .lua file is none, and a .csv file is imported as translations.

const SHEET_EXTENSIONS: PackedStringArray = ["csv", "tsv"]
const LIBRARY_SUFFIXES: Dictionary[String, String] = {"linux": "so", "windows": "dll", "macos": "dylib"}


func _get_name() -> String:
	return "Wits"


func _export_begin(features: PackedStringArray, is_debug: bool, _path: String, _flags: int) -> void:
	_add_folder("res://", false, get_export_preset().get_exclude_filter().split(",", false))
	if is_debug:
		_add_inspector(features)


## A sheet is shipped if there is a script in its folder or in one above it.
func _add_folder(folder: String, has_scripts: bool, exclusions: PackedStringArray) -> void:
	var files := DirAccess.get_files_at(folder)
	for file: String in files:
		has_scripts = has_scripts or file.get_extension().to_lower() == "lua"
	for file: String in files:
		var path := folder.path_join(file)
		var extension := file.get_extension().to_lower()
		if (extension == "lua" or has_scripts and extension in SHEET_EXTENSIONS) and not _is_excluded(path, exclusions):
			add_file(path, FileAccess.get_file_as_bytes(path), false)
	for child: String in DirAccess.get_directories_at(folder):
		if not child.begins_with("."):
			_add_folder(folder.path_join(child), has_scripts, exclusions)


func _is_excluded(path: String, exclusions: PackedStringArray) -> bool:
	for pattern: String in exclusions:
		if path.matchn(pattern.strip_edges()) or path.trim_prefix("res://").matchn(pattern.strip_edges()):
			return true
	return false


func _add_inspector(features: PackedStringArray) -> void:
	var folder := (get_script() as Script).resource_path.get_base_dir().path_join("bin")
	for system: String in LIBRARY_SUFFIXES:
		for processor: String in features:
			var path := "%s/wits_godot_inspector.%s.%s.%s" % [folder, system, processor, LIBRARY_SUFFIXES[system]]
			if system in features and FileAccess.file_exists(path):
				add_shared_object(path, [processor], "")
