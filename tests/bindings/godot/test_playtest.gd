extends "res://tests/levels.gd"
## Hot reload, messages, the overlay, the inspector, recording, and what the editor shows.

const TALKER := """local wits = require "wits"
wits.character "talker" { on = { poke = function(agent)
  %s
end } }
"""


func _poke(agent: WitsAgent) -> Array:
	var events := listen(agent.custom_event)
	agent.send_signal("poke")
	await frames(4)
	return events.map(func(event): return event[0])


func _printed(part: String) -> bool:
	return output.lines.any(func(line): return part in line)


func test_saved_script_takes_effect_and_a_broken_one_is_reported():
	start(false, TALKER % 'agent:emit("old")')
	var talker := add_agent("talker", 0, 0)
	var reloads := listen(world.reloaded)
	equal(await _poke(talker), ["old"])
	write("res://ai/cast.lua", TALKER % "agent:emit(")
	check(await until(func(): return reloads.size() == 1, 1))
	expect_error("res://ai/cast.lua:4")
	check("cast.lua:4" in world.playtest.overlay.error)
	equal(await _poke(talker), ["old"])
	write("res://ai/cast.lua", TALKER % 'agent:emit("new")')
	check(await until(func(): return reloads.size() == 2, 1))
	equal(await _poke(talker), ["new"])
	equal(world.playtest.overlay.error, "")


func test_saved_sheet_takes_effect():
	write("res://ai/words.csv", "word\nold\n")
	var reading := 'local rows = wits.data("words.csv", { word = "string" })\n'
	var lua := TALKER.replace("wits.character", reading + "wits.character")
	start(false, lua % "agent:emit(rows[1].word)")
	var talker := add_agent("talker", 0, 0)
	var reloads := listen(world.reloaded)
	equal(await _poke(talker), ["old"])
	write("res://ai/words.csv", "word\nnew\n")
	check(await until(func(): return not reloads.is_empty(), 1))
	equal(await _poke(talker), ["new"])


func test_script_reloads_while_the_game_is_paused():
	start(false, TALKER % "")
	await until_ticking()
	get_tree().paused = true
	write("res://ai/cast.lua", TALKER % "print(1)")
	var result: Array = await world.reloaded
	equal(result[0], true)
	await frames(1) # out of the world's signal, before it is freed


func test_world_starts_once_its_scripts_are_mended():
	start(false, "wits.character {")
	var talker := add_agent("talker", 0, 0)
	expect_error("cast.lua:1")
	equal(talker.id, 0)
	write("res://ai/cast.lua", TALKER % 'agent:emit("alive")')
	await frames(30)
	equal(await _poke(talker), ["alive"])
	output.errors.assign(output.errors.filter(func(error): return "cast.lua:1" not in error))


func test_agent_joins_once_its_character_is_written():
	start(false, TALKER % "")
	var agent := add_agent("walker", 0, 0)
	expect_error('"walker"')
	write("res://ai/cast.lua", 'require("wits").character "walker" {}')
	check(await until(func(): return agent.id != 0, 1))


func test_prints_and_errors_name_the_file_and_line():
	start(false, TALKER % 'print("poked")\nerror("ouch")')
	await _poke(add_agent("talker", 0, 0))
	check(_printed("cast.lua:3") and _printed("poked"), str(output.lines))
	expect_error("res://ai/cast.lua:4")


func test_overlay_draws_sight_and_the_selected_agents_beliefs():
	for in_2d in [false, true]:
		start(in_2d)
		var camera := Camera3D.new()
		level.add_child(camera)
		camera.look_at_from_position(Vector3(0, 15, 10), Vector3.ZERO)
		var soldier := add_agent("soldier", 0, 0)
		var player := add_player(8, 0)
		await until(sees.bind(soldier, player), 2)
		var overlay := world.playtest.overlay
		equal(overlay.picture, {})
		world.show_overlay = true
		await frames(2)
		equal(overlay.selected, soldier.id)
		check(overlay.picture.labels.any(func(label): return label.text == soldier.anchor.name))
		var lines: int = overlay.picture.points.size()
		check(lines > 20)
		world.show_overlay = false
		await frames(2)
		equal(overlay.picture, {})


func test_recording_replays_faithfully():
	start(false, "", 40, {record_session = true, recording_path = "user://fight.wits"})
	add_cover(-4, 0)
	bake()
	add_agent("soldier", -9, 0)
	var player := add_player(6, 0)
	check(await until(func(): return player.health < player.max_health - 30, 15))
	world.record_session = false
	var replay := WitsReplay.open({path = "user://fight.wits"})
	while replay.step():
		pass
	equal(replay.state(), WitsRuntime.REPLAY_FAITHFUL)
	near(replay.time(), world.time)


func test_inspector_gets_the_outline_and_can_pause_the_game():
	if not WitsInspector.is_available():
		return
	start(true, "", 40, {open_inspector = true})
	add_wall(Rect2(0, 0, 4, 4))
	bake()
	await until_ticking()
	var address := world.playtest.inspector.address()
	check(_printed(address))
	var lines: PackedVector3Array = world.playtest.draw_level()[0].lines
	var length := 0.0
	for i in range(0, lines.size(), 2):
		length += lines[i].distance_to(lines[i + 1])
	near(length, 4 * 39 + 4 * 5, 0.1)

	await _ask_inspector("pace?paused=1")
	check(get_tree().paused)
	var paused_at := world.time
	await _ask_inspector("step")
	near(world.time - paused_at, 1 / 60.0)
	await _ask_inspector("pace?paused=0&speed=0.5")
	check(not get_tree().paused)
	near(Engine.time_scale, 0.5)
	world.open_inspector = false
	equal(Engine.time_scale, 1)


## Returns a few frames after the inspector has answered.
func _ask_inspector(route: String) -> void:
	var inspector := world.playtest.inspector
	var client := HTTPClient.new()
	client.connect_to_host("127.0.0.1", inspector.address().get_slice(":", 2).get_slice("/", 0).to_int())
	while client.get_status() in [HTTPClient.STATUS_RESOLVING, HTTPClient.STATUS_CONNECTING]:
		client.poll()
	var headers := ["Wits-Token: " + inspector.address().right(32), "Content-Length: 0"]
	client.request(HTTPClient.METHOD_POST, "/" + route, headers)
	while client.get_status() == HTTPClient.STATUS_REQUESTING:
		client.poll()
		await frames(1)
	await frames(3)


func _warning(node: Node) -> String:
	return "\n".join(node._get_configuration_warnings())


func test_warnings_say_what_is_missing():
	start(false, TALKER % "")
	check("no NavigationRegion3D" in _warning(world))
	var region := NavigationRegion3D.new()
	level.add_child(region)
	check("bake" in _warning(world))
	region.free()
	bake()
	equal(_warning(world), "")

	var agent := add_agent("talker", 0, 0)
	equal(_warning(agent), "")
	agent.character = "stalker"
	expect_error("stalker")
	check("They have: talker." in _warning(agent))
	check("Shots cannot hit" in _warning(mount(WitsBody.new(), marker(), 0, 0)))
	check("peek" in _warning(mount(WitsCover.new(), marker(), 0, 0, {low = false})))
	check("two points" in _warning(mount(WitsPatrolRoute.new(), marker(), 0, 0)))
	check("collision shape" in _warning(mount(WitsRoom.new(), marker(), 0, 0)))
	check("kind" in _warning(mount(WitsPlace.new(), marker(), 0, 0)))
	expect_error("needs a kind")
	var misplaced := WitsBody.new()
	level.add_child(misplaced)
	check("the whole level" in _warning(misplaced))
	var stray := WitsBody.new()
	world.add_child(stray)
	check("no position" in _warning(stray))
	expect_error("must be a child of a Node3D")
	write("res://ai/cast.lua", "wits.character {")
	check("cast.lua:1" in _warning(world))
