extends "res://tests/sentries.gd"
## Whatever a script does with the extension's classes is at worst an error.

const CLASSES := ["WitsRuntime", "WitsGrid", "WitsProblem", "WitsRecorder", "WitsReplay", "WitsInspector"]


## One of each class, by its name. The inspector is left out if it was not built.
func one_of_each() -> Dictionary:
	var grid := WitsGrid.create({width = 4, height = 4})
	var ai := new_game({world = grid})
	var recorder := ai.record()
	play(ai, 0.1)
	var all := {WitsRuntime = ai, WitsGrid = grid, WitsRecorder = recorder}
	all.WitsProblem = WitsProblem.create(ai, sentry)
	all.WitsReplay = WitsReplay.open({bytes = recorder.bytes()})
	if WitsInspector.is_available():
		all.WitsInspector = WitsInspector.open(ai, grid)
	return all


## Something of every type, and for each of the types that methods take, values that are wrong in other ways.
func odd_values(objects: Dictionary) -> Array:
	var freed := Node.new()
	var endless := {}
	endless.again = endless
	var values := [freed, Callable(freed, "get_name"), func(): pass, RefCounted.new(), endless, [[[]], null, 1.5], true]
	values.append_array([-1, 1, sentry, intruder, 1 << 40, -(1 << 62), NAN, INF, -0.5, 1e300, "%s%n", &"patrolled"])
	values.append_array([Vector3(NAN, INF, 0), Vector3.ONE, Vector2i(-1, 1 << 30), {kind = 1}, {Vector2(): 1}])
	values.append_array([{position = Vector3.ONE}, [{}], PackedByteArray([1, 2]), PackedInt64Array([sentry, 0])])
	values.append_array([PackedVector3Array([Vector3.ONE]), PackedVector3Array([Vector3.INF, Vector3.ONE])])
	values.append_array(objects.values())
	for type in TYPE_MAX:
		values.append(type_convert(null, type) if type != TYPE_STRING else "")
	freed.free()
	return values


func tick_in_world(world: Dictionary) -> void:
	var ai := WitsRuntime.create({scripts = "res://ai", world = world})
	if ai:
		ai.add_agent({character = "sentry", team = "guards"})
		ai.add_entity({team = "thieves", position = Vector3.RIGHT})
		ai.add_place({kind = "post", position = POST})
		ai.tick(0)


func test_every_method_survives_wrong_arguments():
	var random := RandomNumberGenerator.new()
	random.seed = 1
	var calls := 0
	for name_of_class in CLASSES:
		for method in ClassDB.class_get_method_list(name_of_class, true):
			var objects := one_of_each()
			if name_of_class not in objects:
				continue
			var values := odd_values(objects)
			Engine.print_error_messages = false
			for attempt in 3 * values.size():
				var arguments := []
				for i in method.args.size() if attempt % 8 else random.randi_range(0, method.args.size() + 1):
					# All but one argument have the right type, so that the call gets as far as that one.
					var type: int = method.args[i].type if i < method.args.size() else TYPE_NIL
					var fitting := values.filter(func(value): return typeof(value) == type)
					var choices := values if type == TYPE_NIL or i == attempt % (method.args.size() + 1) else fitting
					arguments.append(choices[random.randi() % choices.size()])
					if i < method.args.size() and method.args[i].name == "path" and type == typeof(arguments[i]):
						arguments[i] = "user://file"
				objects[name_of_class].callv(method.name, arguments)
				calls += 1
			Engine.print_error_messages = true
			for value in values:
				if value is Dictionary:
					value.clear()
	check(calls > 20000, "only %d calls were made" % calls)
	output.errors.clear()


func test_every_key_of_a_dictionary_survives_wrong_values():
	var objects := one_of_each()
	var ai: WitsRuntime = objects.WitsRuntime
	var grid: WitsGrid = objects.WitsGrid
	var values := odd_values(objects)
	var uses := {
		WitsRuntime.create: {scripts = "res://ai"},
		WitsGrid.create: {width = 2, height = 2},
		WitsReplay.open: {bytes = objects.WitsRecorder.bytes()},
		ai.add_agent: {character = "sentry"},
		ai.noise: {},
		ai.draw: {},
		ai.draw_lines: {},
		ai.record: {},
		grid.find_path: {},
		grid.add_light: {},
		(func(damage): ai.damage(sentry, damage)): {},
		(func(memory): ai.remember(sentry, memory)): {type = "order"},
		(func(portal): ai.set_rooms(2, [portal])): {room_a = 1, room_b = 2},
		tick_in_world: {},
	}
	for use in uses:
		use.call({unknown = 1})
		var keys: PackedStringArray = output.errors[0].get_slice("Its keys are ", 1).strip_edges().split(", ")
		check(keys.size() > 2, output.errors[0])
		Engine.print_error_messages = false
		for key in keys:
			for value in values:
				if key != "reserved_memory" or not value is int:
					use.call({key: value}.merged(uses[use]))
		Engine.print_error_messages = true
		output.errors.clear()
	values.filter(func(value): return value is Dictionary).map(func(value): value.clear())


func test_an_argument_of_the_wrong_type_is_named():
	var ai: Variant = new_game()
	equal(ai.set_pose(sentry, Vector2.ONE), WitsRuntime.INVALID)
	expect_error("WitsRuntime.set_pose: position must be Vector3, not Vector2")
	equal(ai.add_entity({postion = Vector3.ONE}), WitsRuntime.NONE)
	expect_error('object has an unknown key, "postion"')
	ai.set_poses([sentry, intruder], [Vector3.ONE])
	expect_error("positions must have 2 elements, not 1")
	ai.set_relation("a", "b", 9)
	expect_error("relation must be from 0 to")
	ai.set_var(sentry, "x", {node = self})
	expect_error("not Object")
	equal(WitsProblem.create.callv([WitsGrid.create({width = 1, height = 1}), sentry]), null)
	expect_error("runtime must be WitsRuntime")
	ai.callv("tick", [])
	expect_error("expected 1 argument")
	ai.callv("time", [1])
	expect_error("expected 0 argument")


func test_a_stale_id_is_an_error():
	var ai := new_game()
	ai.remove(sentry)
	equal(ai.set_pose(sentry, Vector3.ONE), WitsRuntime.STALE_ID)
	expect_error("wits_set_pose")
	equal(ai.describe(sentry), {})
	expect_error("wits_describe")
	equal(ai.why(sentry), "")
	expect_error("wits_why")
	equal(ai.exists(sentry), false)


func test_closing_an_object_closes_what_depends_on_it():
	var all := one_of_each()
	var replayed: WitsRuntime = all.WitsReplay.runtime()
	equal(replayed.tick(1), WitsRuntime.INVALID)
	expect_error("not changed")
	all.WitsGrid.destroy()
	all.WitsReplay.close()
	for closed in [all.WitsRuntime.time, all.WitsProblem.solve, all.WitsRecorder.bytes, replayed.time]:
		closed.call()
		expect_error("has been closed")


func test_an_object_keeps_what_it_needs():
	var problem: WitsProblem = one_of_each().WitsProblem
	var replayed: WitsRuntime = one_of_each().WitsReplay.runtime()
	problem.want("patrolled", WitsRuntime.EQUAL, true)
	check(problem.explain().size() > 0, "the problem is solved")
	check(replayed.exists(sentry), "the replay's runtime is there")


func test_a_callback_cannot_tick_or_destroy():
	var all := {}
	var statuses := []
	var meddle := func(_point):
		if statuses.is_empty():
			statuses.append_array([all.ai.tick(1), all.ai.destroy(), all.recorder.stop(), all.ai.exists(sentry)])
		return 1.0
	all.ai = new_game({world = {light_at = meddle}})
	all.recorder = all.ai.record()
	play(all.ai, 0.5)
	equal(statuses, [WitsRuntime.BUSY, WitsRuntime.BUSY, WitsRuntime.BUSY, true])
	for name_of_call in ["tick", "destroy", "stop"]:
		expect_error(name_of_call)
	equal(all.ai.destroy(), WitsRuntime.OK)


func test_a_callback_may_drop_the_last_references():
	var all := {}
	var drop := func(_point):
		all.clear()
		return 1.0
	all.ai = new_game({world = {light_at = drop}})
	all.recorder = all.ai.record({path = "user://dropped.wits"})
	all.problem = WitsProblem.create(all.ai, sentry)
	# A Callable holds no reference.
	var tick := Callable(all.ai, "tick")
	while all:
		equal(tick.call(0.05), WitsRuntime.OK)
	check(WitsReplay.open({path = "user://dropped.wits"}).step(), "the recording was finished")


func test_a_callable_of_a_freed_node_is_reported_once():
	var node := Node.new()
	var ai := new_game({world = {cast_rays = node.get_meta}})
	ai.register("ask", node.get_meta)
	node.free()
	play(ai, 1)
	expect_error("world.cast_rays: the Callable's object has been freed")
	ai.set_fact(sentry, "asks", true)
	play(ai, 0.3)
	expect_error("wits.game.ask")


func test_wrong_answers_of_callables_are_errors():
	var world := {cast_rays = func(_rays): return [], find_path_costs = func(_queries): return ["far"]}
	world.light_at = func(_point): return "dim"
	equal(play(new_game({world = world}), 1).size(), 1)
	expect_error("world.cast_rays: the result must have")
	expect_error("world.find_path_costs: each cost must be float, not String")
	expect_error("world.light_at: the result must be float, not String")


func test_a_function_may_replace_itself():
	var ai := new_game()
	var once := func(_agent, _args):
		ai.register("ask", func(_a, _b): return "second")
		return "first"
	ai.register("ask", once)
	ai.set_fact(sentry, "asks", true)
	play(ai, 0.5)
	equal(ai.get_var(sentry, "answer"), "first")
	ai.destroy()
