extends "res://tests/levels.gd"
## The demo in examples/hosts/godot.

var player: Node


func _play(scene: String, without: Array = []) -> void:
	if is_instance_valid(level):
		level.free()
	level = load(scene).instantiate()
	for path in without:
		level.get_node(path).free()
	world = level.get_node("WitsWorld")
	player = level.get_node("Player")
	add_child(level)
	player.set_process(false) # it would read the keys
	await until_ticking()


func _walk_to(x: float, z: float) -> void:
	var arrived := func():
		var way := Vector2(x, z) - spot(player.body)
		player.controls.direction = way.normalized()
		return way.length() < 0.2
	check(await until(arrived, 15), "the player is stuck at %s" % player.position)
	player.controls.direction = Vector2.ZERO


func test_the_player_can_fetch_the_case():
	await _play("res://depot/depot.tscn", ["Squad", "Sentries"])
	player.controls.pace = "run"
	var way := [Vector2(-9, 7), Vector2(-9, 3.5), Vector2(-14.7, 3), Vector2(-14.7, -6.5), Vector2(0, -6.5), Vector2(0, -9)]
	for corner in way + [Vector2(2.3, -10.4)]:
		await _walk_to(corner.x, corner.y)
	equal(level.get_node("Hud").task, "Bring the case to the van.")
	way.reverse()
	for corner in way + [Vector2(-13, 9.5)]:
		await _walk_to(corner.x, corner.y)
	equal(level.get_node("Hud").task, "You got away with it.")


func test_the_squad_patrols_through_doors_and_upstairs():
	await _play("res://depot/depot.tscn", ["Sentries"])
	var squad := level.get_node("Squad").get_children()
	check(await until(func(): return squad.any(func(soldier): return soldier.position.y > 3.2), 60), "nobody went up")
	check(await until(func(): return level.get_node("Doors/Door3/WitsDoor").open, 60), "the door stayed shut")
	equal(player.body.get_detection(), 0.0)


func test_darkness_and_crouching_each_delay_detection():
	var seconds := []
	for setting in [["walk", true], ["crouch", true], ["crouch", false]]:
		await _play("res://depot/depot.tscn", ["Squad"])
		level.get_node("Lamps/Lamp/Light").visible = setting[1]
		player.controls.pace = setting[0]
		player.position = Vector3(1, 0, 11.5)
		await until(func(): return player.body.get_detection() >= 1, 6)
		seconds.append(world.time)
	check(seconds[0] < seconds[1] and seconds[1] < seconds[2], str(seconds))


func test_a_sentry_switches_a_lamp_on_again():
	await _play("res://depot/depot.tscn", ["Squad"])
	var home: Vector3 = player.position
	player.position = Vector3(-1, 0, 7)
	player.use_nearest()
	player.position = home
	var light := level.get_node("Lamps/Lamp/Light")
	check(not light.visible)
	check(await until(func(): return light.visible, 30), level.get_node("Sentries/Evans/WitsAgent").why())


func test_the_2d_squad_fights_from_cover():
	await _play("res://yard_2d/yard.tscn")
	player.position = Vector2(400, 380)
	var body: WitsBody = player.get_node("WitsBody")
	var squad := level.find_children("*", "WitsAgent")
	check(await until(func(): return squad.any(func(agent): return agent.get_fact("in_cover")), 30))
	check(await until(func(): return body.health < body.max_health, 30))
