@tool
extends RefCounted
# Reads what a folder of scripts defines, for the editor's lists and warnings.

const EXTENSIONS: PackedStringArray = ["lua", "csv", "tsv"]
const CACHE := &"wits_scripts" # in the engine's metadata, since Godot reports a static variable as leaked


# An empty setting means the stock cast.
static func path_for(setting: String) -> String:
	return setting if setting else "res://addons/wits/stock"


# Changes when any script or sheet does.
static func fingerprint(path: String) -> String:
	if not DirAccess.dir_exists_absolute(path):
		return FileAccess.get_md5(path)
	var parts := ""
	for file in DirAccess.get_files_at(path):
		if file.get_extension().to_lower() in EXTENSIONS:
			parts += file + FileAccess.get_md5(path.path_join(file))
	for folder in DirAccess.get_directories_at(path):
		parts += folder + fingerprint(path.path_join(folder))
	return parts.md5_text()


# `characters`, a set of names, and `error`, which is empty if the scripts load.
static func describe(setting: String) -> Dictionary:
	var path := path_for(setting)
	var current := fingerprint(path)
	var described: Dictionary = Engine.get_meta(CACHE, {})
	Engine.set_meta(CACHE, described)
	if path not in described or described[path].fingerprint != current:
		var runtime := WitsRuntime.create({scripts = path, log = func(_level: int, _message: String) -> void: pass})
		described[path] = {
			fingerprint = current,
			characters = names_of(runtime, "characters") if runtime else {},
			error = "" if runtime else WitsRuntime.open_error(),
		}
	return described[path]


# The set of the names of one kind of definition.
static func names_of(runtime: WitsRuntime, kind: String) -> Dictionary:
	var names := {}
	for definition: Dictionary in runtime.describe_scripts()[kind]:
		names[definition.name] = true
	return names
