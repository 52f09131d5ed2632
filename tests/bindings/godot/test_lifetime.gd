extends "res://tests/levels.gd"
## Pausing, time scale, reparenting, freeing, scene changes and saves.


func _walker(in_2d := false) -> WitsAgent:
	start(in_2d, PUPPET, 100)
	var puppet := add_agent("puppet", 0, 0)
	puppet.send_signal("order", {move = at(40, 0)})
	await until(func(): return spot(puppet).x > 0.5, 2)
	return puppet


func _metres_in(count: int, puppet: WitsAgent) -> float:
	var before := spot(puppet)
	await frames(count)
	return spot(puppet).distance_to(before)


func test_pause_and_time_scale_apply_to_thought_and_movement():
	var puppet := await _walker()
	var endings := listen(puppet.custom_event)
	for scale in [0.0, 0.5, 2.0]:
		Engine.time_scale = scale
		await frames(2)
		var before := world.time
		near(await _metres_in(60, puppet), 1.5 * scale, 0.03)
		near(world.time - before, scale, 0.01)
	Engine.time_scale = 1
	get_tree().paused = true
	near(await _metres_in(60, puppet), 0)
	get_tree().paused = false
	near(await _metres_in(60, puppet), 1.5, 0.03)
	equal(endings, [])


func test_reparented_agent_keeps_its_id_and_its_move():
	for in_2d in [false, true]:
		var puppet := await _walker(in_2d)
		var id := puppet.id
		var endings := listen(puppet.custom_event)
		var lift := marker()
		lift.position = at(5, 5)
		level.add_child(lift)
		puppet.anchor.reparent(lift)
		near(await _metres_in(60, puppet), 1.5, 0.03)
		equal(puppet.id, id)
		equal(endings, [])
		near(world.runtime.describe(id).position.x, spot(puppet).x, 0.06)


func test_agent_outside_the_tree_or_disabled_is_suspended():
	var puppet := await _walker()
	var anchor := puppet.anchor
	puppet.set_var("kept", 7)
	level.remove_child(anchor)
	await frames(3)
	equal(world.runtime.describe(puppet.id).suspended, true)
	level.add_child(anchor)
	await frames(3)
	equal(world.runtime.describe(puppet.id).suspended, false)
	equal(puppet.get_var("kept"), 7)
	puppet.send_signal("order", {move = at(40, 0)})
	check(await _metres_in(60, puppet) > 1)
	anchor.process_mode = PROCESS_MODE_DISABLED
	near(await _metres_in(60, puppet), 0)
	equal(world.runtime.describe(puppet.id).suspended, true)


func test_nodes_may_be_freed_at_any_moment_of_a_fight():
	for in_2d in [false, true]:
		start(in_2d)
		var nodes := [add_cover(-5, 0), add_cover(5, 2, -1), add_room(Rect2(-9, -9, 18, 18))]
		bake()
		for i in 10:
			var agent := add_agent("squad_soldier", -8 + 16 * (i % 2), i - 5, {team = "team %d" % (i % 2)})
			agent.died.connect(func(_killer): agent.anchor.queue_free())
			nodes.append(agent)
		world.shot_fired.connect(_free_victim, CONNECT_ONE_SHOT)
		await until_ticking()
		for node in nodes:
			await frames(37)
			if is_instance_valid(node):
				node.anchor.free()
		await frames(2)
		equal(world.runtime.list_objects(), [])


func _free_victim(_shooter, _from, _to, hit) -> void:
	if hit is CharacterBody3D or hit is CharacterBody2D:
		hit.free()


func test_nodes_outlive_their_world():
	var puppet := await _walker()
	world.free()
	equal(puppet.id, 0)
	puppet.hurt(5)
	puppet.say("anything")
	puppet.shoot(at(1, 1))
	near(await _metres_in(10, puppet), 0)


func test_player_that_outlives_a_scene_joins_the_next():
	start(false)
	var player := add_player(8, 0)
	player.anchor.reparent(self)
	await until_ticking()
	player.hurt(30)
	start(false)
	var soldier := add_agent("soldier", 0, 0)
	check(player.world == world)
	equal(player.health, player.max_health - 30)
	check(await until(sees.bind(soldier, player), 2))


func test_level_that_is_put_aside_carries_on_when_it_returns():
	var puppet := await _walker()
	var endings := listen(puppet.custom_event)
	remove_child(level)
	await frames(30)
	add_child(level)
	near(await _metres_in(60, puppet), 1.5, 0.06)
	equal(endings, [])


func test_still_bodies_cost_nothing():
	start(false, PUPPET)
	add_agent("puppet", 0, 0)
	var player := add_player(8, 0)
	await frames(30)
	equal(world.roster.poses.ids.size() + world.roster.poses.unread.size(), 0)
	equal(world.roster._busy.size(), 0)
	teleport(player, 9, 1)
	await frames(2)
	near(world.runtime.describe(player.id).position, Vector3(9, 0, 1))


func _battle(in_2d: bool) -> Array:
	start(in_2d)
	add_cover(-4, 0)
	bake()
	return [add_agent("soldier", -9, 2), add_agent("soldier", -9, -2), add_player(6, 0)]


func test_save_loads_onto_a_fresh_scene():
	for in_2d in [false, true]:
		var bodies := _battle(in_2d)
		await until(func(): return bodies[2].health < bodies[2].max_health, 10)
		bodies[1].hurt(1000)
		await frames(5)
		var saved := world.save_state()
		var time := world.time
		var state := func(body): return [body.id, body.health, body.stance, body.get("rounds"), body.is_dead()]
		var states := bodies.map(state)
		var spots := bodies.map(spot)

		bodies = _battle(in_2d)
		check(world.load_state(saved))
		equal(world.time, time)
		equal(bodies.map(state), states)
		for i in 3:
			near(spot(bodies[i]), spots[i], 0.01)
		equal(bodies[1].anchor.collision_layer, 0)
		check(not memories(bodies[0], "about", bodies[2].id).is_empty(), "it forgot the player")
		check(await until(func(): return bodies[2].health < states[2][1] - 30, 15), bodies[0].why())


func test_load_resumes_a_move_and_reconciles_the_nodes():
	var puppet := await _walker()
	var gone := add_player(5, 5)
	var gone_id := gone.id
	var saved := world.save_state()
	var saved_at := spot(puppet)
	var newcomer := add_player(7, 7)
	gone.anchor.free()
	await frames(60)
	check(world.load_state(saved))
	near(spot(puppet), saved_at, 0.03)
	near(await _metres_in(60, puppet), 1.5, 0.06)
	check(not world.runtime.exists(gone_id))
	check(world.node_of(newcomer.id) == newcomer)
	equal(world.runtime.list_objects().size(), 2)


func test_game_may_load_or_change_scene_when_the_player_dies():
	var bodies := _battle(false)
	var player: WitsBody = bodies[2]
	var deaths := listen(player.died)
	await until_ticking()
	player.health = 25
	var saved := world.save_state()
	player.died.connect(func(_killer): world.load_state(saved), CONNECT_ONE_SHOT)
	check(await until(func(): return deaths.size() == 1, 15))
	equal(player.health, 25)
	player.died.connect(func(_killer): remove_child(level))
	check(await until(func(): return deaths.size() == 2, 15), bodies[0].why())
	await frames(5)
	level.free()


func test_bad_save_changes_nothing():
	var puppet := await _walker()
	var save: Dictionary = bytes_to_var(world.save_state())
	save.runtime = save.runtime.slice(0, 100)
	for bytes in [PackedByteArray(), "not a save".to_utf8_buffer(), var_to_bytes({format = 9})]:
		check(not world.load_state(bytes))
		expect_error("not from save_state")
	check(not world.load_state(var_to_bytes(save)))
	expect_error("load")
	near(await _metres_in(60, puppet), 1.5, 0.03)
