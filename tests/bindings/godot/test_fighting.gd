extends "res://tests/levels.gd"
## The stock cast on the default senses and weapons.

const LISTENER := 'require("wits").character "listener" {}'


func test_squad_sees_takes_cover_shoots_and_talks_with_nothing_written():
	for in_2d in [false, true]:
		start(in_2d)
		var covers := [add_cover(-4, -4), add_cover(-4, 0), add_cover(-4, 4)]
		bake()
		var squad := [-3, 1, 3].map(func(z): return mount(WitsAgent.new(), character_body(), -9, z))
		var player := add_player(6, 0)
		var barks := listen(world.barked)
		var in_cover := func(agent):
			return agent.stance == "crouch" and covers.any(func(c): return spot(c).distance_to(spot(agent)) < 0.3)
		check(await until(func(): return squad.any(in_cover), 15), "nobody took cover")
		check(await until(func(): return player.health < player.max_health - 50, 15), "the player was not shot")
		check(barks and barks[0][0] in squad and barks[0][1] and barks[0][2], "nobody spoke")
		equal(player.get_detection(), 1)
		check(squad.all(func(agent): return agent.health == 100), "they shot each other")
		equal(world.runtime.errors(), [])


func test_soldier_reloads_and_fights_on_or_runs_dry():
	for unlimited in [true, false]:
		start(false)
		var rifle := WitsWeapon.new()
		rifle.magazine = 4
		var soldier := add_agent("soldier", 0, 0, {weapon = rifle, unlimited_ammo = unlimited, clips = 1})
		add_player(10, 0)
		var shots := listen(soldier.shot_fired)
		equal(await until(func(): return shots.size() > 8, 20), unlimited)
		equal(shots.size(), 9 if unlimited else 8)


func test_walls_hide_by_the_mask_and_bodies_hide_nobody():
	for in_2d in [false, true]:
		start(in_2d, LISTENER)
		var wall := add_wall(Rect2(4, -3, 0.5, 6))
		var agent := add_agent("listener", 0, 0)
		add_player(2, 0, {neutral = true})
		var player := add_player(8, 0)
		check(not await until(sees.bind(agent, player), 2), "it saw through the wall")
		wall.collision_layer = 4
		world.invalidate(at(4, 0))
		check(await until(sees.bind(agent, player), 2), "it did not see through another layer")
		world.sight_mask = 5
		world.invalidate(at(4, 0))
		check(await until(func(): return not sees(agent, player), 2), "the mask did not change")


func test_low_cover_hides_and_shields_only_a_crouching_body():
	for in_2d in [false, true]:
		start(in_2d, LISTENER)
		add_wall(Rect2(9, -3, 0.5, 6), 1.15)
		var agent := add_agent("listener", 0, 0)
		var player := add_player(10, 0, {stance = "crouch"})
		check(not await until(sees.bind(agent, player), 2), "it saw behind the cover")
		var chest = at(10, 0) if flat else Vector3(10, 1.4, 0)
		agent.shoot(chest)
		equal(player.health, player.max_health)
		player.stance = "stand"
		check(await until(sees.bind(agent, player), 2), "it did not see over the cover")
		agent.shoot(chest)
		equal(player.health, player.max_health - 10)


func test_guard_sees_that_a_solid_door_has_changed():
	for in_2d in [false, true]:
		start(in_2d)
		var guard := add_agent("sentry", 0, 0)
		var door := WitsPlace.new()
		door.kind = "door"
		add_wall(Rect2(4, -1, 1, 2)).add_child(door)
		await until_ticking()
		door.mark_change("door_opened")
		check(await until(func(): return not memories(guard, "about", door.id).is_empty(), 3))


func test_overrides_replace_raycasts_and_light():
	start(true, LISTENER)
	var agent := add_agent("listener", 0, 0)
	var player := add_player(12, 0)
	var asked := []
	world.ray_test = func(from, to, _kind):
		asked.append([from, to])
		return false
	check(not await until(sees.bind(agent, player), 1))
	near(asked[0][1], at(12, 0), PIXELS / 2)
	world.ray_test = Callable()
	world.light_meter = func(_point): return 0.0
	world.invalidate(at(4, 0))
	check(not await until(sees.bind(agent, player), 2), "it saw in the dark")
	world.light_meter = Callable()
	check(await until(sees.bind(agent, player), 2))


func test_player_kills_an_agent():
	start(false)
	var soldier := add_agent("soldier", 0, 0)
	var player := add_player(-8, 0)
	var deaths := listen(world.body_died)
	var events := listen(soldier.custom_event)
	await until_ticking()
	player.shoot(Vector3(0, 1.2, 0))
	equal(soldier.get_fact("health"), 90)
	check(await until(func(): return soldier.get_facing().x < -0.9, 3), "it did not turn to the shooter")
	soldier.hurt(1000, player)
	await frames(5)
	var fell_at := spot(soldier)
	var shots := listen(soldier.shot_fired)
	await frames(180)
	check(deaths == [[soldier, player]])
	check(events.any(func(event): return event[0] in ["crumple", "tumble", "slump", "fall_backward"]))
	equal(shots, [])
	near(spot(soldier), fell_at)
	equal(soldier.anchor.collision_layer, 0)
	soldier.health = 100
	check(await until(func(): return not shots.is_empty(), 10), "it did not come back to life")
	equal(soldier.anchor.collision_layer, 1)


func test_footsteps_are_heard_unless_crouched():
	for stance in ["stand", "crouch"]:
		start(false, LISTENER)
		var agent := add_agent("listener", 0, 0)
		var player := add_player(-3, -2, {stance = stance})
		for i in 160:
			player.anchor.position.z += 1.5 / 60
			await frames(1)
		equal(memories(agent, "kind", "footstep").is_empty(), stance == "crouch")


func test_guard_goes_to_a_noise():
	start(false)
	bake()
	var guard := add_agent("guard", 0, 0)
	var levels := listen(guard.awareness_changed)
	var noise: WitsNoise = mount(WitsNoise.new(), marker(), -8, 3, {radius = 15})
	await until_ticking()
	noise.emit_noise()
	check(await until(func(): return spot(guard).distance_to(spot(noise)) < 3, 20), guard.why())
	check(not levels.is_empty())


func test_closed_portal_keeps_a_repeating_noise_in_its_room():
	for in_2d in [false, true]:
		start(in_2d, LISTENER)
		add_room(Rect2(-10, -3, 10, 6))
		add_room(Rect2(0, -3, 10, 6))
		var portal: WitsPortal = mount(WitsPortal.new(), marker(), 0, 0, {openness = 0})
		var agent := add_agent("listener", 5, 0)
		mount(WitsNoise.new(), marker(), -5, 0, {kind = "alarm", radius = 12, repeat_every = 0.5})
		var hears := func(): return not memories(agent, "kind", "alarm").is_empty()
		check(not await until(hears, 2), "it heard through the door")
		portal.openness = 1
		check(await until(hears, 1), "it did not hear through the opening")


func test_guard_walks_its_own_route():
	for in_2d in [false, true]:
		start(in_2d)
		bake()
		var routes := []
		for z in [1, -6]:
			var path: Node = Path2D.new() as Node if flat else Path3D.new() as Node
			path.curve = Curve2D.new() as Resource if flat else Curve3D.new() as Resource
			path.curve.add_point(at(-3, z))
			path.curve.add_point(at(3, z))
			routes.append(WitsPatrolRoute.new())
			routes[-1].route_name = "route %d" % z
			path.add_child(routes[-1])
			level.add_child(path)
		var guard := add_agent("guard", -1, 0, {patrol_route = routes[1]})
		for x in [-3, 3, -3]:
			check(await until(func(): return spot(guard).distance_to(Vector2(x, -6)) < 1, 20), guard.why())


func test_cover_script_on_a_marker_has_its_peek_point():
	start(false)
	var spot_marker := Marker3D.new()
	spot_marker.set_script(WitsCover)
	spot_marker.position = Vector3(2, 0, 3)
	var peek := Marker3D.new()
	peek.position.x = 1
	spot_marker.add_child(peek)
	spot_marker.set("low", false)
	spot_marker.set("peek", peek)
	level.add_child(spot_marker)
	await until_ticking()
	var described := world.runtime.describe(spot_marker.get("id"))
	equal(described.props, {"low": false, "peek": Vector3(3, 0, 3)})
	equal(described.facing, Vector3.FORWARD)


func test_bark_has_a_bubble_and_lasts_as_long_as_its_recording():
	start(false, 'local wits = require "wits"\n'
		+ 'wits.barks "b" { { on = "greet", say = { { "Hello.", id = "hello" } } } }\n'
		+ 'wits.character "talker" { barks = { "b" } }')
	var recording := AudioStreamWAV.new()
	var silence := PackedByteArray()
	silence.resize(3 * recording.mix_rate)
	recording.data = silence
	recording.take_over_path("res://voice/hello.wav") # as if it had been imported
	var talker := add_agent("talker", 0, 0, {voice_folder = "res://voice"})
	var barks := listen(talker.barked)
	talker.say("greet")
	check(await until(func(): return not barks.is_empty(), 1))
	equal(barks, [["Hello.", "hello"]])
	await frames(150)
	equal(world.speech.lines.get(talker), "Hello.")
	check(talker.anchor.find_children("*", "AudioStreamPlayer3D", true, false)[0].stream == recording)
	await frames(40)
	check(world.speech.lines.is_empty())


func test_director_spawns_out_of_sight_and_a_save_brings_them_back():
	start(false, "", 100)
	add_wall(Rect2(-30, -45, 1, 90))
	bake()
	var player := add_player(-40, 0)
	var body := character_body()
	body.add_child(WitsAgent.new(), true)
	body.get_child(1).character = "infected"
	for child in body.get_children():
		child.owner = body
	var scene := PackedScene.new()
	scene.pack(body)
	body.free()
	var director := WitsDirector.new()
	director.name = "Director"
	director.route = Node3D.new()
	for x in [-40, 45]:
		director.route.add_child(marker())
		director.route.get_child(-1).position.x = x
	level.add_child(director.route)
	director.players = [player]
	director.scenes = {"infected": scene}
	var spawns := listen(director.spawned)
	level.add_child(director)
	check(await until(func(): return spawns.size() >= 3, 30), world.runtime.describe_director().text)
	await frames(10)
	for spawn in spawns:
		check(spawn[0].position.x > -30, "it was spawned in sight")
		near(spawn[0].position.y, 0.9, 0.6)
	player.hurt(player.max_health / 2)
	check(director.get_intensity() > 0)

	var ids := director.get_children().map(func(child): return child.get_child(1).id)
	var saved := world.save_state()
	director.get_child(0).free()
	check(world.load_state(saved))
	equal(director.get_children().map(func(child): return child.get_child(1).id), ids)
	check(ids.all(world.runtime.exists))


func test_infected_claws_the_player():
	start(false)
	bake()
	add_agent("infected", 0, 0)
	var player := add_player(4, 0)
	check(await until(func(): return player.health < player.max_health, 15))
