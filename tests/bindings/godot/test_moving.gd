extends "res://tests/levels.gd"
## The default moves and animations.


func test_agent_walks_round_a_wall_at_its_speed():
	for in_2d in [false, true]:
		for movement in [WitsAgent.Movement.AUTOMATIC, WitsAgent.Movement.GLIDE]:
			start(in_2d, PUPPET)
			add_wall(Rect2(-0.5, -4, 1, 8))
			bake()
			var puppet := add_agent("puppet", -4, 0, {movement = movement})
			equal(await obey(puppet, {move = at(4, 0), values = {pace = "run"}}), "done")
			near(spot(puppet), Vector2(4, 0), 0.1)
			near(puppet.feet.y, 0, 0.05)
			near(world.time, (2 * Vector2(3, 4.5).length() + 2) / puppet.run_speed, 0.4)


func test_move_stops_within_a_distance_along_the_path():
	start(false, PUPPET)
	add_wall(Rect2(-0.1, -4, 0.2, 8))
	bake()
	var puppet := add_agent("puppet", -1, 0)
	equal(await obey(puppet, {move = at(1, 0), values = {within = 2.5}}), "done")
	check(spot(puppet).x > 0, "it stopped on the wrong side of the wall")
	near(spot(puppet).distance_to(Vector2(1, 0)), 2.5, 0.2)


func test_unreachable_point_fails_the_move_and_has_no_cost():
	for in_2d in [false, true]:
		start(in_2d, PUPPET)
		add_wall(Rect2(-0.1, -21, 0.2, 42))
		bake()
		var puppet := add_agent("puppet", -4, 0)
		equal(await obey(puppet, {move = at(0.9, 0), values = {force = true}}), "failed")
		check("no route" in str(world.runtime.history(puppet.id)), "the designer is not told why")
		near(spot(puppet), Vector2(-4, 0))
		var from := PackedVector3Array([puppet.feet, puppet.feet])
		var to := PackedVector3Array([Vector3(0.9, 0, 0), Vector3(-4, 0, 3)])
		var costs := world.level.find_path_costs({from = from, to = to, agent = PackedInt64Array([0, 0])})
		equal(costs[0], INF)
		near(costs[1], 3)


func test_point_on_a_storey_with_no_stairs_is_unreachable():
	start(false, PUPPET)
	add_wall(Rect2(2, -4, 8, 8), 0.3).position.y = 3
	bake()
	var puppet := add_agent("puppet", -4, 0)
	equal(await obey(puppet, {move = Vector3(6, 3.15, 0), values = {force = true}}), "failed")
	near(spot(puppet), Vector2(-4, 0))


func test_agent_climbs_a_ramp():
	for movement in [WitsAgent.Movement.AUTOMATIC, WitsAgent.Movement.GLIDE]:
		start(false, PUPPET)
		add_wall(Rect2(8, -3, 6, 6), 3)
		var ramp := add_wall(Rect2(4 - sqrt(73) / 2, -2, sqrt(73), 4), 0.02)
		ramp.position.y = 1.5
		ramp.rotation.z = atan2(3, 8)
		bake()
		var puppet := add_agent("puppet", -4, 0, {movement = movement})
		equal(await obey(puppet, {move = Vector3(11, 3, 0), values = {pace = "run"}}), "done")
		near(puppet.feet, Vector3(11, 3, 0), 0.3)


func test_point_inside_a_wall_leads_to_the_nearest_floor():
	start(false, PUPPET)
	add_wall(Rect2(0, -4, 1, 8))
	bake()
	var puppet := add_agent("puppet", -4, 0)
	equal(await obey(puppet, {move = at(0.2, 0), values = {force = true}}), "done")
	near(spot(puppet), Vector2(-0.6, 0), 0.3)


func test_nothing_runs_until_the_navmesh_is_ready():
	start(false, PUPPET)
	level.add_child(NavigationRegion3D.new())
	var puppet := add_agent("puppet", -4, 0)
	await frames(30)
	equal(world.time, 0)
	bake()
	equal(await obey(puppet, {move = at(0, 0)}), "done")


func test_level_with_no_navmesh_is_open_ground():
	start(false, PUPPET)
	var puppet: WitsAgent = mount(WitsAgent.new(), marker(), 0, 0, {character = "puppet"})
	equal(await obey(puppet, {move = at(0, 3)}), "done")
	near(puppet.anchor.position, at(0, 3))
	near(-puppet.anchor.basis.z, Vector3.BACK, 0.02)


func test_agents_that_meet_head_on_pass_each_other():
	for in_2d in [false, true]:
		start(in_2d, PUPPET)
		bake()
		var west := add_agent("puppet", -3, 0)
		var east := add_agent("puppet", 3, 0)
		east.send_signal("order", {move = at(-3, 0)})
		equal(await obey(west, {move = at(3, 0)}, 10), "done")
		check(await until(func(): return spot(east).distance_to(Vector2(-3, 0)) < 0.2, 3), "east is stuck")


func test_wall_that_the_navmesh_lacks_fails_the_move():
	start(false, PUPPET)
	bake()
	add_wall(Rect2(0, -20, 1, 40))
	var puppet := add_agent("puppet", -2, 0)
	equal(await obey(puppet, {move = at(4, 0)}, 15), "failed")
	check("the way is blocked" in str(world.runtime.history(puppet.id)))


func test_teleported_agent_finds_a_new_path():
	start(false, PUPPET)
	add_wall(Rect2(-8, 2, 16, 1))
	bake()
	var puppet := add_agent("puppet", -4, 0, {movement = WitsAgent.Movement.GLIDE})
	puppet.send_signal("order", {move = at(4, 0), values = {pace = "run"}})
	await until(func(): return spot(puppet).x > -3, 2)
	teleport(puppet, 4, 5)
	check(await until(func(): return spot(puppet).x > 8, 3), "it went through the wall")


func test_look_turns_each_kind_of_front():
	for in_2d in [false, true]:
		for front in WitsBody.Front.values():
			start(in_2d, PUPPET)
			var puppet := add_agent("puppet", 0, 0, {front_axis = front})
			var before = puppet.anchor.rotation
			equal(await obey(puppet, {animate = "look", values = {aim = at(0, 5)}}), "done")
			near(world.runtime.describe(puppet.id).facing, Vector3.BACK, 0.02)
			near(puppet.get_facing(), at(0, 1).normalized(), 0.02)
			var forward = puppet.anchor.transform.x if flat else -puppet.anchor.basis.z
			if front == WitsBody.Front.UNTURNED:
				equal(puppet.anchor.rotation, before)
			else:
				near(forward, at(0, 1 if front == WitsBody.Front.FORWARD else -1).normalized(), 0.02)


func test_dodge_stays_on_the_navmesh():
	start(false, PUPPET)
	bake()
	var puppet := add_agent("puppet", 0, 0, {movement = WitsAgent.Movement.GLIDE})
	await obey(puppet, {animate = "dodge", values = {aim = at(9, 0)}})
	near(spot(puppet).abs(), Vector2(0, 2), 0.1)
	teleport(puppet, -19, 0)
	await frames(2)
	await obey(puppet, {animate = "dive", values = {aim = at(9, 0)}})
	check(spot(puppet).x > -19.6, "it dived off the floor")
	equal(puppet.stance, "crouch")


func test_game_moves_the_agent_by_signal():
	start(true, PUPPET)
	var puppet := add_agent("puppet", 0, 0, {movement = WitsAgent.Movement.BY_SIGNAL})
	puppet.velocity_computed.connect(func(velocity): puppet.anchor.position += velocity / 120)
	equal(await obey(puppet, {move = at(3, 0)}), "done")
	near(world.time, 2 * 3 / puppet.walk_speed, 0.2)


func test_game_takes_a_command_and_hears_of_its_cancellation():
	start(false, PUPPET)
	var puppet := add_agent("puppet", 0, 0)
	var commands := listen(puppet.commanded)
	var endings := listen(puppet.custom_event)
	puppet.commanded.connect(func(command): command.take())
	equal(await obey(puppet, {move = at(3, 0)}, 3), "never")
	near(spot(puppet), Vector2.ZERO)
	equal(commands[0][0].destination, at(3, 0))
	commands[0][0].finish(false, "the lift is out")
	await frames(2)
	equal(endings[0][1].reason, "failed")

	puppet.send_signal("order", {animate = "wave"})
	check(await until(func(): return commands.size() == 2, 10))
	var cancellations := listen(commands[1][0].cancelled)
	puppet.enabled = false
	await frames(2)
	equal(cancellations.size(), 1)


func test_the_manuals_sample_takes_a_command():
	start(false, PUPPET)
	var sample := GDScript.new()
	var manual := FileAccess.get_file_as_string("res://tests/godot_nodes.md")
	sample.source_code = manual.get_slice("```gdscript\n", 1).get_slice("```", 0)
	equal(sample.reload(), OK)
	var puppet: WitsAgent = mount(WitsAgent.new(), sample.new(), 0, 0, {character = "puppet"})
	puppet.commanded.connect(puppet.anchor._on_agent_commanded)
	puppet.send_signal("order", {animate = "wave"})
	check(await until(func(): return puppet.anchor.rotation.z > 0.2, 1))
	check(await until(func(): return puppet.get_var("order") == null, 1))


func test_path_finder_replaces_navigation():
	start(true, PUPPET, 40, {path_finder = func(from, to): return [from, Vector2(0, 64), to]})
	var puppet := add_agent("puppet", 0, 0)
	puppet.send_signal("order", {move = at(3, 0)})
	check(await until(func(): return spot(puppet).y > 1.9, 3), "it ignored the path")


func _add_clips(anchor: Node, mixer: AnimationMixer) -> void:
	var library := AnimationLibrary.new()
	for clip in ["idle", "walk", "die", "Wave"]:
		var animation := Animation.new()
		animation.length = 2
		library.add_animation(clip, animation)
	mixer.add_animation_library("", library)
	anchor.add_child(mixer)


func _animated_puppet(mixer: AnimationMixer) -> WitsAgent:
	start(false, PUPPET)
	var anchor := marker()
	_add_clips(anchor, mixer)
	var names: Dictionary[StringName, StringName] = {&"wave": &"Wave"}
	return mount(WitsAgent.new(), anchor, 0, 0, {character = "puppet", animation_names = names})


func _seconds_of(puppet: WitsAgent, order: Dictionary) -> float:
	var began := []
	puppet.commanded.connect(func(_command): began.append(world.time), CONNECT_ONE_SHOT)
	equal(await obey(puppet, order), "done")
	return world.time - began[0]


func test_animation_player_gives_the_clip_and_its_length():
	var player := AnimationPlayer.new()
	var puppet := _animated_puppet(player)
	var played := listen(player.animation_started)
	near(await _seconds_of(puppet, {animate = "wave"}), 2, 0.05)
	near(await _seconds_of(puppet, {animate = "wave", values = {seconds = 1}}), 1, 0.05)
	near(await _seconds_of(puppet, {animate = "juggle"}), 0.5, 0.05)
	played.clear()
	await obey(puppet, {move = at(2, 0), values = {pace = "run"}})
	equal(played, [[&"walk"], [&"idle"]])


func test_death_is_played_once():
	var player := AnimationPlayer.new()
	var puppet := _animated_puppet(player)
	await until_ticking()
	var played := listen(player.animation_started)
	puppet.hurt(1000)
	await frames(150)
	get_tree().paused = true
	get_tree().paused = false
	await frames(2)
	equal(played, [[&"die"]])


func test_animation_tree_travels_to_the_state():
	var tree := AnimationTree.new()
	var machine := AnimationNodeStateMachine.new()
	for clip in ["idle", "Wave"]:
		var state := AnimationNodeAnimation.new()
		state.animation = clip
		machine.add_node(clip, state)
	tree.tree_root = machine
	var puppet := _animated_puppet(tree)
	var states := {}
	get_tree().physics_frame.connect(_note_state.bind(tree, states))
	near(await _seconds_of(puppet, {animate = "wave"}), 2, 0.05)
	await frames(3)
	get_tree().physics_frame.disconnect(_note_state)
	near(states.get(&"Wave", 0), 120, 4)
	equal(tree["parameters/playback"].get_current_node(), "idle")


func _note_state(tree: AnimationTree, states: Dictionary) -> void:
	var state = tree["parameters/playback"].get_current_node()
	states[state] = states.get(state, 0) + 1


func test_animation_tree_fires_a_one_shot():
	var tree := AnimationTree.new()
	var blend := AnimationNodeBlendTree.new()
	blend.add_node("Wave", AnimationNodeOneShot.new())
	for port in 2:
		var clip := AnimationNodeAnimation.new()
		clip.animation = ["idle", "Wave"][port]
		blend.add_node("clip%d" % port, clip)
		blend.connect_node("Wave", port, "clip%d" % port)
	blend.connect_node("output", 0, "Wave")
	tree.tree_root = blend
	var puppet := _animated_puppet(tree)
	puppet.send_signal("order", {animate = "wave"})
	check(await until(func(): return tree["parameters/Wave/active"], 1))


func test_smart_object_is_used_once_or_refuses():
	start(false, PUPPET)
	var puppet := add_agent("puppet", 0, 0)
	var lever: WitsPlace = mount(WitsPlace.new(), marker(), 0.5, 0, {kind = "lever", single_use = true})
	var uses := listen(lever.used)
	mount(WitsPlace.new(), marker(), 0, 0.5, {kind = "door", refusal = "the door holds"})
	equal(await obey(puppet, {use = "lever", values = {animation = "pull"}}), "done")
	check(uses == [[puppet, "pull"]])
	check(not lever.anchor.visible and not lever.enabled)
	equal(await obey(puppet, {use = "door"}), "failed")
	check("the door holds" in str(world.runtime.history(puppet.id)))
