extends "res://tests/sentries.gd"
## The extension's classes, used as they are meant to be.


func test_an_agent_is_sent_to_its_post_and_then_looks_round():
	var ai := new_game()
	var move: Dictionary = play(ai, 0.5)[0]
	equal([move.type, move.agent, move.key, move.position], [WitsRuntime.EVENT_MOVE, sentry, 41, POST])
	equal(move.values.pace, "walk")
	equal(move.text, "")
	ai.set_poses([sentry], [POST])
	equal(ai.finish(move.command, true), WitsRuntime.OK)
	equal(play(ai, 0.5, WitsRuntime.EVENT_ANIMATE)[0].name, "look")
	equal(ai.finish(move.command, true), WitsRuntime.STALE_ID)
	equal(ai.next_event(), {})
	near(ai.time(), 1.0)


func test_poses_cross_as_packed_arrays():
	var ai := new_game()
	var ids := PackedInt64Array([sentry, intruder])
	var positions := PackedVector3Array([Vector3(1, 2, 3), Vector3(4, 5, 6)])
	ai.set_poses(ids, positions, PackedVector3Array([Vector3.LEFT, Vector3.BACK]))
	equal([ai.describe(sentry).position, ai.describe(intruder).position], Array(positions))
	ai.set_poses(ids, positions, PackedVector3Array())
	equal(ai.describe(intruder).facing, Vector3.BACK)


func test_values_come_back_as_they_went_in():
	var ai := new_game()
	var values := [true, -(1 << 62), 0.25, "größe 日本", Vector3(1, -2, 0.5), [1, "two", [3]], {"a": {b = 1}, 5: false}, null]
	for value in values:
		ai.set_var(sentry, "kept", value)
		equal(ai.get_var(sentry, &"kept"), value)
	ai.set_var(sentry, "kept", PackedFloat32Array([1.5, 2.5]))
	equal(ai.get_var(sentry, "kept"), [1.5, 2.5])
	ai.set_var(sentry, "kept", WitsRuntime.id(intruder))
	equal(ai.get_var(sentry, "kept"), intruder)
	ai.set_fact(sentry, "ammo", 4)
	equal(ai.get_fact(sentry, "ammo"), 4)


func test_raycasts_come_in_batches_with_y_up():
	for answer in [WitsRuntime.RAY_CLEAR, WitsRuntime.RAY_BLOCKED]:
		var batches := []
		var cast := func(rays: Dictionary):
			batches.append(rays)
			return all_rays(rays, answer)
		var ai := new_game({world = {cast_rays = cast}})
		play(ai, 1)
		equal(ai.get_detection(sentry, intruder).in_sight, answer == WitsRuntime.RAY_CLEAR)
		var first: Dictionary = batches[0]
		check(first.from is PackedVector3Array and first.agent is PackedInt64Array, "the columns are packed")
		equal([first.agent[0], first.target[0], first.kind[0]], [sentry, intruder, WitsRuntime.RAY_SIGHT])
		check(first.from[0].y > 1 and first.from[0].z == 0, "the eye is above the feet")


func test_a_raycast_can_be_answered_later():
	var tickets := []
	var cast := func(rays: Dictionary):
		tickets.append_array(rays.ticket)
		return all_rays(rays, WitsRuntime.RAY_PENDING)
	var ai := new_game({world = {cast_rays = cast}})
	for i in 20:
		ai.tick(0.05)
		while tickets:
			ai.answer_ray(tickets.pop_back(), true)
	check(ai.get_detection(sentry, intruder).in_sight, "the intruder is seen")


func test_path_costs_and_light_come_from_callables():
	for cost in [9.0, INF]:
		var ends := []
		var measure := func(queries: Dictionary):
			ends.append_array(queries.to)
			return Array(queries.to).map(func(_to): return cost)
		var ai := new_game({world = {find_path_costs = measure}})
		equal(play(ai, 1).size(), 1 if cost == 9 else 0)
		equal(ends[0], POST)
	var lit := new_game({world = {light_at = func(_point): return 1}})
	var dark := new_game({world = {light_at = func(_point): return 0.0}})
	play(lit, 0.3)
	play(dark, 0.3)
	check(lit.get_detection().meter > dark.get_detection().meter, "light speeds up detection")


func test_scripts_call_registered_functions():
	var ai := new_game()
	ai.register("ask", func(agent: int, args: Array): return {agent = agent, args = args})
	ai.set_fact(sentry, "asks", true)
	play(ai, 0.5)
	equal(ai.get_var(sentry, "answer"), {agent = sentry, args = [7, "seven", [1, 2]]})


func test_scripts_and_sheets_reload_from_the_project():
	write("res://edited/speeds.CSV", "name,speed\nrat,3\n")
	write("res://edited/deep/rat.lua", 'print("speed", require("wits").data("speeds.CSV", { speed = "number" })[1].speed)')
	var ai := WitsRuntime.create({scripts = "res://edited/", watch = true})
	equal(output.lines.filter(func(line): return "speed\t3" in line).size(), 1)
	write("res://edited/speeds.CSV", "name,speed\nrat,4\n")
	equal(play(ai, 1, WitsRuntime.EVENT_RELOAD).map(func(event): return event.ok), [true])
	equal(output.lines.filter(func(line): return "speed\t4" in line).size(), 1)
	write("res://edited/deep/rat.lua", "\n\nlocal = 1")
	equal(play(ai, 1, WitsRuntime.EVENT_RELOAD).map(func(event): return event.ok), [false])
	expect_error("res://edited/deep/rat.lua:3: res://edited/deep/rat.lua:3:")


func test_scripts_may_be_one_file_or_come_from_a_callable():
	write("res://single/one.lua", 'print(require("wits").data("cast.tsv", { name = "string" })[1].name)')
	write("res://single/other.lua", "not Lua")
	write("res://single/cast.tsv", "name\tage\nAda\t3\n")
	var lines := []
	var hear := func(level, message): lines.append([level, message.right(3)])
	WitsRuntime.create({scripts = "res://single/one.lua", log = hear})
	WitsRuntime.create({scripts = "made", log = hear, read_scripts = func(_root): return {"a.lua": "print('Bob')"}})
	equal(lines, [[WitsRuntime.LOG_PRINT, "Ada"], [WitsRuntime.LOG_PRINT, "Bob"]])


func test_a_runtime_that_cannot_load_is_null_and_says_why():
	equal(WitsRuntime.create({scripts = "res://nowhere"}), null)
	expect_error("res://nowhere")
	write("res://deep/" + "a/".repeat(32) + "a.lua", "")
	equal(WitsRuntime.create({scripts = "res://deep"}), null)
	expect_error("res://deep: has folders nested more than 32 deep")
	expect_error("could not read it")
	write("res://broken/a.lua", "\nerror('no')")
	equal(WitsRuntime.create({scripts = "res://broken"}), null)
	expect_error("res://broken/a.lua:2")
	check("res://broken/a.lua:2" in WitsRuntime.open_error(), WitsRuntime.open_error())


func test_a_save_loads_from_bytes_and_from_user_files():
	var ai := new_game()
	ai.set_fact(sentry, "ammo", 3)
	var saved := ai.save()
	equal(ai.save_file("user://game.save"), WitsRuntime.OK)
	equal(FileAccess.get_file_as_bytes("user://game.save"), saved)
	ai.set_fact(sentry, "ammo", 8)
	equal(ai.load(saved), WitsRuntime.OK)
	equal(ai.get_fact(sentry, "ammo"), 3)


func test_a_recording_replays():
	var ai := new_game()
	ai.attach("level", "docks".to_utf8_buffer())
	var recorder := ai.record({path = "user://game.wits"})
	var moves := play(ai, 1)
	var bytes := recorder.bytes()
	equal(recorder.stop(), WitsRuntime.OK)
	for config in [{path = "user://game.wits"}, {bytes = bytes}]:
		var replay := WitsReplay.open(config)
		var replayed := []
		while replay.step():
			var event := replay.next_event()
			while event:
				replayed.append(event)
				event = replay.next_event()
		equal(replayed.filter(func(event): return event.type == WitsRuntime.EVENT_MOVE), moves)
		equal(replay.state(), WitsRuntime.REPLAY_FAITHFUL)
		equal(replay.attachment("level").get_string_from_utf8(), "docks")
		equal(replay.runtime().why(sentry), ai.why(sentry))


func test_the_planner_answers_a_problem():
	var ai := new_game()
	var problem := WitsProblem.create(ai, sentry)
	problem.want("patrolled", WitsRuntime.EQUAL, true)
	var solution := problem.solve()
	equal([solution.status, solution.step_count], [WitsRuntime.PLAN_FOUND, 2])
	equal([problem.step(0), problem.step(1), problem.step(2)], ["go_to", "watch", ""])


func test_a_grid_finds_paths_and_is_a_world():
	var grid := WitsGrid.create({width = 9, height = 3})
	for y in 2:
		grid.set_terrain(Vector2i(4, y), WitsRuntime.TERRAIN_WALL)
	var west := grid.center(Vector2i(2, 0))
	var east := grid.center(Vector2i(6, 0))
	var path := grid.find_path({from = west, to = east, hazards = [{position = Vector3(99, 99, 0), radius = 1}]})
	check(Vector2i(4, 2) in path.cells and path.points is PackedVector3Array, "the path goes round the wall")
	equal(grid.room(99), {})
	var ai := new_game({world = grid})
	ai.set_pose(sentry, west, Vector3.RIGHT)
	for x in [6, 3]:
		ai.set_pose(intruder, grid.center(Vector2i(x, 0)))
		play(ai, 1)
		equal(ai.get_detection(sentry, intruder).in_sight, x == 3)


func test_a_grid_is_filled_through_callables():
	var grid := WitsGrid.create({width = 4, height = 2, up = WitsRuntime.UP_Y, origin = Vector3(-2, 0, 0)})
	var floor_at := func(point): return 3.0 if point.x > 0 else 1.0
	var terrain_at := func(point): return WitsRuntime.TERRAIN_WALL if point.z > 1 else WitsRuntime.TERRAIN_FLOOR
	grid.fill({floor_at = floor_at, terrain_at = terrain_at, starts = [Vector3(-1.5, 1, 0.5)]})
	equal(grid.center(Vector2i(3, 0)), Vector3(1.5, 3, 0.5))
	equal(grid.terrain(Vector2i(0, 1)), WitsRuntime.TERRAIN_WALL)
	equal(grid.add_places(new_game({world = grid})).ids.size(), 1)


func test_drawing_comes_as_a_mesh_or_through_callables():
	var ai := new_game()
	play(ai, 0.5)
	var drawing := ai.draw_lines()
	var ends := PackedVector3Array()
	ai.draw({line = func(_pen, from, to): ends.append_array([from, to])})
	check(ends.size() > 10, "there are lines")
	equal(drawing.points, ends)
	equal(drawing.colors.size(), ends.size())
	check(drawing.labels.any(func(label): return label.object == sentry and label.color is Color), "there is a name")
	equal(ai.draw_lines({layers = 0}).points.size(), 0)


func test_typed_and_untyped_calls_agree():
	var ai := new_game()
	var untyped: Variant = ai
	var agent: int = sentry
	var text: String = ai.why(agent)
	var objects: Array = ai.list_objects()
	var problem: WitsProblem = WitsProblem.create(ai, agent)
	equal([text, objects, ai.exists(agent)], [untyped.why(agent), untyped.list_objects(), true])
	equal(problem.get_reference_count(), 1)


func test_every_function_and_enum_value_of_the_headers_is_there():
	var methods := {}
	for part in ["runtime", "grid", "problem", "recorder", "replay", "inspector"]:
		for method in ClassDB.class_get_method_list("Wits" + part.capitalize(), true):
			methods[method.name if part == "runtime" else part + "_" + method.name] = true
	var missing := []
	var count := 0
	var folder := OS.get_environment("WITS_SOURCE").path_join("src/include/wits")
	for file in DirAccess.get_files_at(folder):
		var header := FileAccess.get_file_as_string(folder.path_join(file)) if file != "values.h" else ""
		for found in RegEx.create_from_string(r"(?m)^WITS_API [^(]*\bwits_(?!init_)(\w+)\(").search_all(header):
			count += 1
			if found.get_string(1) not in methods:
				missing.append(found.get_string(1))
		for found in RegEx.create_from_string(r"(?m)^    WITS_(\w+)( =|,| +/\*|$)").search_all(header):
			count += 1
			if not ClassDB.class_has_integer_constant("WitsRuntime", found.get_string(1)):
				missing.append(found.get_string(1))
	equal(missing, ["describe_event", "grid_world"])
	check(count > 200, "the headers were read")


func test_the_sample_in_the_manual_sends_its_guard_to_the_post():
	write("res://ai/rules.lua", RULES)
	var sample := GDScript.new()
	var manual := FileAccess.get_file_as_string("res://tests/godot_api.md")
	sample.source_code = manual.get_slice("```gdscript\n", 1).get_slice("```", 0)
	equal(sample.reload(), OK)
	var game = sample.new()
	add_child(game)
	await frames(30)
	equal(game.ai.describe(game.guard).position, POST)
