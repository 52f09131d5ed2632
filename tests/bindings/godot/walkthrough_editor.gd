@tool
extends SceneTree
## Does steps 2 to 5 of docs/designers/godot.md in the editor, and saves level.tscn for test_walkthrough.gd.

var _level: Node
var _passed := true


func _initialize() -> void:
	await _frames(5)
	while EditorInterface.get_resource_filesystem().is_scanning():
		await _frames(1)
	var scene := PackedScene.new()
	var empty := Node3D.new()
	empty.name = "Level"
	scene.pack(empty)
	empty.free()
	ResourceSaver.save(scene, "res://level.tscn")
	while not EditorInterface.get_edited_scene_root():
		EditorInterface.open_scene_from_path("res://level.tscn")
		await _frames(1)
	_level = EditorInterface.get_edited_scene_root()
	await _follow()
	_check(EditorInterface.save_scene() == OK, "the scene was not saved")
	print("The editor's steps ", "passed." if _passed else "failed.")
	await _frames(5)
	quit(0 if _passed else 1)


func _follow() -> void:
	var region := _add(_level, NavigationRegion3D.new(), "Region")
	_add(_level, DirectionalLight3D.new(), "Sun", {rotation_degrees = Vector3(-60, 30, 0)})
	_add(_level, Camera3D.new(), "Camera", {position = Vector3(0, 25, 0), rotation_degrees = Vector3(-90, 0, 0)})
	_add_box(region, Vector3(0, -0.5, 0), Vector3(30, 1, 30))
	for x in [-5, 0, 5]:
		_add_box(region, Vector3(x, 0.55, -4), Vector3(2, 1.1, 1))
	_add_box(region, Vector3(-9, 1.5, 2), Vector3(5, 3, 0.5))

	var world := _add(_level, WitsWorld.new(), "WitsWorld")
	await _press_find_cover(world)
	_check(not _level.has_node("FoundCover"), "there is cover without a navmesh")
	_check("bake" in "".join(world._get_configuration_warnings()), "nothing says to bake")
	region.navigation_mesh = NavigationMesh.new()
	region.bake_navigation_mesh(false)
	await _press_find_cover(world)
	var first := _level.get_node("FoundCover")
	first.get_child(0).name = "Edited"
	await _press_find_cover(world)
	var manager := EditorInterface.get_editor_undo_redo()
	var history := manager.get_history_undo_redo(manager.get_object_history_id(_level))
	_check(not _level.has_node("FoundCover/Edited"), "the cover was not replaced")
	history.undo()
	_check(_level.get_node("FoundCover/Edited").owner == _level, "undoing did not bring the edited cover back")
	history.undo()
	_check(not _level.has_node("FoundCover"), "undoing left cover")
	history.redo()

	_add_character("Player", 1, WitsBody.new(), Vector3(0, 1, 6)).max_health = 1000
	for x in [-3, 0, 3]:
		var agent := _add_character("Soldier", 2, WitsAgent.new(), Vector3(x, 1, -8))
		_check(agent._get_configuration_warnings().is_empty(), "a soldier has a warning")


func _press_find_cover(world: Node) -> void:
	EditorInterface.edit_node(world)
	await _frames(5)
	var buttons := EditorInterface.get_inspector().find_children("*", "Button", true, false)
	buttons.filter(func(button): return button.text == "Find Cover")[0].pressed.emit()


## Its script is the page's GDScript block of that number.
func _add_character(title: String, block: int, wits_node: Node, position: Vector3) -> Node:
	var path := "res://%s.gd" % title.to_lower()
	var source := FileAccess.get_file_as_string("res://tests/godot.md").get_slice("```gdscript\n", block)
	if not FileAccess.file_exists(path):
		FileAccess.open(path, FileAccess.WRITE).store_string(source.get_slice("```", 0))
	var body := _add(_level, CharacterBody3D.new(), title, {position = position, script = load(path)})
	_add(body, CollisionShape3D.new(), "CollisionShape3D", {shape = CapsuleShape3D.new()})
	_add(body, MeshInstance3D.new(), "MeshInstance3D", {mesh = CapsuleMesh.new()})
	return _add(body, wits_node, wits_node.get_script().get_global_name())


func _add_box(parent: Node, position: Vector3, size: Vector3) -> void:
	_add(parent, CSGBox3D.new(), "Box", {position = position, size = size, use_collision = true})


func _add(parent: Node, node: Node, title: String, settings := {}) -> Node:
	node.name = title
	for key in settings:
		node.set(key, settings[key])
	parent.add_child(node, true)
	node.owner = _level
	return node


func _check(holds: bool, why: String) -> void:
	if not holds:
		printerr(why)
		_passed = false


func _frames(count: int) -> void:
	for i in count:
		await process_frame
