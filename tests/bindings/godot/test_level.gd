extends "res://tests/levels.gd"
## Doors, and finding cover.

const CoverFinder := preload("res://addons/wits/editor/cover_finder.gd")


## A wall along x = 0, with a door at the origin.
func _add_door(settings := {}) -> WitsDoor:
	add_wall(Rect2(-0.2, -20, 0.4, 19))
	add_wall(Rect2(-0.2, 1, 0.4, 19))
	bake()
	var leaf := add_wall(Rect2(-0.05, -1, 0.1, 2))
	var door: WitsDoor = mount(WitsDoor.new(), marker(), 0, 0, settings.merged({leaf = leaf}))
	leaf.reparent(door.anchor)
	return door


func test_an_agent_opens_a_door_on_its_way_but_not_one_that_it_passes():
	for in_2d in [false, true]:
		start(in_2d, PUPPET)
		var door := _add_door()
		var shut = door.leaf.transform
		var puppet := add_agent("puppet", -0.9, -5)
		equal(await obey(puppet, {move = at(-0.9, 5)}), "done")
		check(not door.open, "it opened the door in passing")
		equal(await obey(puppet, {move = at(4, 0)}), "done")
		check(door.open and door.leaf.transform != shut)
		near(spot(puppet), Vector2(4, 0), 0.6)
		door.operate(false)
		await frames(30)
		check(door.leaf.transform.is_equal_approx(shut))
		equal(door.leaf.collision_layer, 1)


func test_a_shut_door_hides_and_a_save_keeps_it_shut():
	start(false)
	var door := _add_door()
	var sentry := add_agent("sentry", -4, 0)
	var player := add_player(4, 0)
	check(not await until(func(): return sees(sentry, player), 3), "it saw through the door")
	var save := world.save_state()
	check(door.operate(true, player))
	check(await until(func(): return sees(sentry, player), 3), "it did not see through the doorway")
	check(world.load_state(save))
	check(not door.open and door.leaf.collision_layer == 1)


func test_a_soldier_kicks_in_a_locked_door():
	for in_2d in [false, true]:
		start(in_2d)
		var door := _add_door({locked = true})
		var uses := listen(door.used)
		var soldier := add_agent("soldier", -6, 2)
		var player := add_player(6, 6)
		await until_ticking()
		check(not door.operate(true, player))
		world.make_noise("shot", at(6, 6), 40, player)
		check(await until(func(): return door.open, 30), soldier.why())
		world.make_noise("shot", at(8, -6), 40, player)
		check(await until(func(): return spot(soldier).x > 1 or sees(soldier, player), 30), soldier.why())
		check(uses == [[soldier, "kick_door"]], str(uses))


func test_a_door_may_be_freed_while_an_agent_walks_to_it():
	start(false, PUPPET)
	var door := _add_door()
	var puppet := add_agent("puppet", -6, 0)
	get_tree().create_timer(1).timeout.connect(door.anchor.queue_free)
	equal(await obey(puppet, {move = at(4, 0)}), "done")


func _find_cover() -> Array:
	await until_ticking()
	var found := CoverFinder.new(world).find()
	level.add_child(found)
	return found.get_children()


func _crosses(area: Rect2, from: Vector2, way: Vector2) -> bool:
	return range(21).any(func(i): return area.has_point(from + way * i / 20.0))


func test_cover_is_found_on_each_side_of_a_crate_and_at_the_ends_of_a_wall():
	var crate := Rect2(-9, -1, 2, 2)
	var wall := Rect2(5, -5, 0.4, 10)
	for in_2d in [false, true]:
		start(in_2d)
		add_wall(crate, 1.1)
		add_wall(wall)
		add_wall(Rect2(0, 10, 0.2, 0.2)) # too thin
		if not in_2d:
			add_wall(Rect2(-5, -12, 3, 3), 0.6) # too low
		add_agent("soldier", 0.2, 10.9, {enabled = false})
		bake()
		var sides := {}
		for cover in await _find_cover():
			var facing := Vector2(cover.heading.x, cover.heading.z)
			check(_crosses(crate if cover.low else wall, spot(cover), facing * 1.3), "%s hides nothing" % spot(cover))
			near(cover.feet.y, 0.0, 0.02)
			equal(cover._get_configuration_warnings(), PackedStringArray())
			if not cover.low:
				var peek: Vector3 = world.space.position_of(cover.peek)
				check(not _crosses(wall, Vector2(peek.x, peek.z), facing * 4), "%s has no shot" % peek)
			var side := [cover.low, Vector2i(facing.round()), 0.0 if cover.low else signf(spot(cover).y)]
			sides[side] = sides.get(side, 0) + 1
		equal(sides.values(), [1, 1, 1, 1, 1, 1, 1, 1])


func test_cover_placed_by_hand_is_not_doubled_and_a_soldier_takes_found_cover():
	for in_2d in [false, true]:
		start(in_2d)
		var by_hand := add_cover(0, 12)
		add_wall(Rect2(0, -1, 1, 2), 1.1)
		bake()
		var covers := await _find_cover()
		check(not covers.any(func(cover): return spot(cover).distance_to(spot(by_hand)) < 0.8))
		var soldier := add_agent("soldier", -4, -2)
		add_player(10, 0)
		check(await until(func(): return spot(soldier).distance_to(Vector2(-0.6, 0)) < 1.3, 10), soldier.why())
