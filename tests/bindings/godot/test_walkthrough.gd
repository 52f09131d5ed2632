extends "res://tests/levels.gd"
## Plays the level that walkthrough_editor.gd has made, through steps 6 and 7 of docs/designers/godot.md.

var _page := FileAccess.get_file_as_string("res://tests/godot.md")


func _block(language: String, number: int) -> String:
	return _page.get_slice("```%s\n" % language, number).get_slice("```", 0)


func _play(scripts: String) -> Array:
	level = load("res://level.tscn").instantiate()
	world = level.get_node("WitsWorld")
	world.scripts = scripts
	NavigationServer3D.map_set_use_async_iterations(get_viewport().find_world_3d().navigation_map, false)
	NavigationServer3D.region_set_use_async_iterations(level.get_node("Region").get_rid(), false)
	add_child(level)
	return level.find_children("*", "WitsAgent")


func _press(action: String, count: int) -> void:
	Input.action_press(action)
	await frames(count)
	Input.action_release(action)


func test_the_editors_steps_work_with_under_30_lines_of_gdscript():
	var printed := FileAccess.get_file_as_string("res://editor.log")
	check("The editor's steps passed." in printed and "SCRIPT ERROR" not in printed, printed)
	equal(_page.count("```gdscript"), 2)
	check((_block("gdscript", 1) + _block("gdscript", 2)).count("\n") < 30)


func test_the_squad_hears_sees_takes_cover_and_talks():
	var squad := _play("")
	var player: WitsBody = level.get_node("Player/WitsBody")
	var lines := listen(world.barked)
	var covers := level.get_node("FoundCover").get_children()
	check(covers.any(func(cover): return cover.low) and covers.any(func(cover): return cover.peek != null))
	check(not await until(func(): return not lines.is_empty(), 2), "they knew of a silent player behind them")
	await _press("ui_right", 10)
	await _press("ui_accept", 2)
	var is_in_cover := func(agent): return agent.get_fact("in_cover") and agent.stance == "crouch"
	check(await until(func(): return squad.any(is_in_cover), 20), squad[0].why())
	check(await until(func(): return player.health < player.max_health, 20), squad[0].why())
	check(squad.any(sees.bind(player)) and not lines.is_empty())


func test_the_lua_takes_effect_during_play():
	write("res://ai/cast.lua", _block("lua", 1))
	var squad := _play("res://ai")
	var lines := listen(world.barked)
	var reloads := listen(world.reloaded)
	await until_ticking()
	write("res://ai/cast.lua", _block("lua", 1) + _block("lua", 2))
	check(await until(func(): return not reloads.is_empty(), 1) and reloads[0][0])
	await _press("ui_accept", 2)
	check(squad[1].health < squad[1].max_health, "the shot missed")
	check(await until(func(): return lines.any(func(line): return line[1] in _block("lua", 2)), 3), str(lines))
