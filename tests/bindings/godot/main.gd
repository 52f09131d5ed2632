extends SceneTree
## Runs the test file that is named after `--`. A second argument picks the cases with that in their names.


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	var script: GDScript = load("res://tests/" + arguments[0])
	if script == null or not script.can_instantiate():
		quit(1)
		return
	var suite: Node = script.new()
	root.add_child(suite)
	await process_frame
	var passed = await suite.call("run_cases", arguments[1] if arguments.size() > 1 else "")
	suite.free()
	quit(0 if passed else 1)
