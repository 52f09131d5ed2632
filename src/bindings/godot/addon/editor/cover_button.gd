@tool
extends EditorInspectorPlugin
# The button "Find Cover", at the top of a WitsWorld's properties.

const CoverFinder := preload("cover_finder.gd")


func _can_handle(object: Object) -> bool:
	return object is WitsWorld and object != EditorInterface.get_edited_scene_root()


func _parse_begin(world: Object) -> void:
	var button := Button.new()
	button.text = "Find Cover"
	button.icon = load("res://addons/wits/icons/cover.svg")
	button.tooltip_text = "Puts WitsCover markers along the navmesh's edges, under FoundCover.\n"
	button.tooltip_text += "It replaces those that are there, so move out any that you want to keep."
	button.pressed.connect(func() -> void: EditorInterface.get_editor_toaster().push_toast(_find_cover(world)))
	add_custom_control(button)


# Returns what to tell the user.
func _find_cover(world: WitsWorld) -> String:
	var finder := CoverFinder.new(world)
	if not finder.has_navigation():
		return "There is no navigation mesh. Bake one first."
	var found := finder.find()
	if found.get_child_count() == 0:
		found.free()
		return "No new cover. An obstacle has to be 0.9 m high, and needs a collider that is in the Shot Mask."
	var level := world.get_parent()
	var old := level.get_node_or_null(CoverFinder.FOLDER)
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action("Find Cover", UndoRedo.MERGE_DISABLE, level)
	history.add_do_method(self, &"_swap", level, old, found)
	history.add_undo_method(self, &"_swap", level, found, old)
	history.add_do_reference(found)
	if old:
		history.add_undo_reference(old)
	history.commit_action()
	return "Found %d spots of cover. They are under %s." % [found.get_child_count(), found.name]


func _swap(level: Node, leaving: Node, entering: Node) -> void:
	var index := leaving.get_index() if leaving else -1
	if leaving:
		level.remove_child(leaving)
	if entering:
		level.add_child(entering)
		level.move_child(entering, index)
		for node: Node in [entering] + entering.find_children("*", "", true, false):
			if not node.owner: # the parts of an instanced scene keep theirs
				node.owner = EditorInterface.get_edited_scene_root()
