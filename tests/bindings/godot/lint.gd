extends SceneTree
## `-- configure typed|untyped` makes Godot's warnings errors. `-- check FILE...` then compiles each file.


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	var passed := true
	if arguments[0] == "configure":
		configure(arguments[1] == "typed")
	else:
		for path in arguments.slice(1):
			var script: GDScript = ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)
			passed = script != null and script.reload(true) == OK and passed
	quit(0 if passed else 1)


## Every warning that Godot gives by default counts, in add-ons too.
func configure(needs_types: bool) -> void:
	var settings := ConfigFile.new()
	for property in ProjectSettings.get_property_list():
		var setting: String = property.name
		if setting.begins_with("debug/gdscript/warnings/") and property.type == TYPE_INT:
			var counts: bool = ProjectSettings.property_get_revert(setting) > 0
			counts = counts or needs_types and setting.ends_with("/untyped_declaration")
			settings.set_value("debug", setting.trim_prefix("debug/"), 2 if counts else 0)
	settings.set_value("debug", "gdscript/warnings/directory_rules", {})
	settings.set_value("debug", "gdscript/warnings/exclude_addons", false)
	settings.save("res://override.cfg")
