extends Node
## What a test file extends. Each of its functions whose name starts with `test_` is a case, and may `await`.


## Collects what Godot prints, from any thread.
class Output:
	extends Logger

	var errors: Array[String] = []
	var lines: Array[String] = []
	var _lock := Mutex.new()

	func _log_error(_function, file, line, code, rationale, _notify, type, _backtraces) -> void:
		if type != ERROR_TYPE_WARNING:
			_lock.lock()
			errors.append("%s:%d: %s %s" % [file, line, code, rationale])
			_lock.unlock()

	func _log_message(message, _is_error) -> void:
		_lock.lock()
		lines.append(message)
		_lock.unlock()


var output := Output.new()
var _failures: Array[String] = []


func check(holds: bool, why := "") -> void:
	if not holds:
		var callers := get_stack().filter(func(frame): return not frame.source.ends_with("/suite.gd"))
		_failures.append(("%s:%d: " % [callers[0].source, callers[0].line] if callers else "") + why)


func equal(got, want) -> void:
	var texts := [TYPE_STRING, TYPE_STRING_NAME]
	var numbers := [TYPE_INT, TYPE_FLOAT]
	var comparable := typeof(got) == typeof(want) or got == null or want == null
	for kinds in [texts, numbers]:
		comparable = comparable or typeof(got) in kinds and typeof(want) in kinds
	check(comparable and got == want, "got %s, and wanted %s" % [var_to_str(got), var_to_str(want)])


## For numbers and vectors.
func near(got, want, tolerance := 0.001) -> void:
	var distance: float = absf(got - want) if got is float or got is int else got.distance_to(want)
	check(distance <= tolerance, "got %s, and wanted %s, within %s" % [got, want, tolerance])


## Takes the oldest error that Godot has printed with `part` in it. Any that is left fails the case.
func expect_error(part: String) -> void:
	var index := output.errors.find_custom(func(error): return part in error)
	check(index >= 0, 'there was no error with "%s" in it' % part)
	if index >= 0:
		output.errors.remove_at(index)


func frames(count: int) -> void:
	for i in count:
		await get_tree().physics_frame


## The project is a temporary copy.
func write(path: String, text: String) -> void:
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	FileAccess.open(path, FileAccess.WRITE).store_string(text)


## Reports in TAP, and returns whether all passed.
func run_cases(only: String) -> bool:
	var cases := get_method_list().map(func(method): return method.name)
	cases = cases.filter(func(case): return case.begins_with("test_") and (only.is_empty() or only in case))
	var passed := not cases.is_empty()
	OS.add_logger(output)
	print("1..", cases.size())
	for i in cases.size():
		await call(cases[i])
		get_tree().paused = false
		Engine.time_scale = 1
		for child in get_children():
			child.free()
		_failures.append_array(output.errors)
		print("not ok " if _failures else "ok ", i + 1, " - ", cases[i].trim_prefix("test_"))
		for failure in _failures:
			print("# ", failure.replace("\n", "\n# "))
		passed = passed and _failures.is_empty()
		_failures.clear()
		output.errors.clear()
		output.lines.clear()
	OS.remove_logger(output)
	return passed
