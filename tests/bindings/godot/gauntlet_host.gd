extends Node
## The demo's depot as a host of the gauntlet. Each public function answers the call of that name in gauntlet.lua.

const STARTS := {snipe = Vector3(12, 2.5, 11)} # on the container
const HALL := Vector3(-10, 0, 2.5)
const EVENTS := {
	WitsRuntime.EVENT_BARK: "bark", WitsRuntime.EVENT_MOVE: "move", WitsRuntime.EVENT_ERROR: "error",
	WitsRuntime.EVENT_ORDER: "order", WitsRuntime.EVENT_ORDER_STOP: "order_stop",
	WitsRuntime.EVENT_TACTIC: "tactic", WitsRuntime.EVENT_TACTIC_STOP: "tactic_stop",
}
const FRAMES_A_SAMPLE := 6

var figures := {}

var _depot: Node
var _world: WitsWorld
var _player: Node
var _bodies: Array = []
var _events := []
var _actions := {} # the latest animation of each agent
var _attacks := {} # the latest that has been reported
var _frame := 0
var _rounds_to_fire := 0
var _aim: Vector3
var _random := RandomNumberGenerator.new()


## Answers the Lua program until it ends.
func serve(arguments: PackedStringArray) -> void:
	var source := OS.get_environment("WITS_SOURCE")
	var script := source.path_join("tests/bindings/godot/gauntlet.lua")
	var lua := OS.execute_with_pipe(OS.get_environment("WITS_LUA"), PackedStringArray([script, source]) + arguments)
	var line: String = lua.stdio.get_pascal_string()
	while line:
		var words := Array(line.split("\t"))
		var call_now := Callable(self, words.pop_front()).bindv(words)
		lua.stdio.store_string(_to_lua(await call_now.call()) + "\n")
		line = lua.stdio.get_pascal_string()
	var error: String = lua.stderr.get_line()
	if error:
		push_error(error)


func open(player: String, random_seed: String) -> void:
	if _depot:
		_depot.free()
	_depot = load("res://depot/depot.tscn").instantiate()
	_depot.get_node("Sentries").free()
	_world = _depot.get_node("WitsWorld")
	_world.random_seed = hash(player + random_seed)
	_random.seed = _world.random_seed
	_world.hot_reload = false
	_player = _depot.get_node("Player")
	_player.position = STARTS.get(player, HALL)
	_player.get_node("WitsBody").weapon.damage = 7
	_bodies = _depot.find_children("*", "WitsBody")
	for body: WitsBody in _bodies:
		body.damaged.connect(_on_damaged.bind(body))
		body.died.connect(func(killer): _add("death", killer, {victim = body.id}))
		if body is WitsAgent:
			body.weapon = WitsWeapon.new()
			body.weapon.friendly_fire = true
			body.commanded.connect(_on_commanded.bind(body))
			body.shot_fired.connect(_on_attack.bind(body).unbind(3))
	add_child(_depot)
	_depot.get_node("Hud").free()
	_depot.set_process(false)
	_player.set_process(false)
	_player.body.shot_fired.connect(_on_player_fired.unbind(3))
	_world.event_received.connect(_on_event)
	while _world.time == 0:
		await get_tree().physics_frame
	_frame = 0
	_rounds_to_fire = 0


## Plays until the next sample, or until there are events, so that a line is judged as it is said.
func step() -> Array:
	while true:
		await get_tree().physics_frame
		_frame += 1
		if _events or _frame % FRAMES_A_SAMPLE == 0:
			break
	var events := _events
	_events = []
	return [_world.time, events]


func bodies() -> Array:
	return _bodies.map(func(body):
		var action: WitsCommand = _actions.get(body)
		return {
			id = body.id, name = str(body.anchor.name), team = body._side, agent = body is WitsAgent,
			alive = not body.is_dead(), position = body.feet, chest = 0.8 * body._height(), armed = true,
			busy = action != null and not action.is_over and (action.name == "reload" or _attacks.get(body) == action),
		}
	)


func control(move: String, stance: String, aim: String, fire: String) -> void:
	_player.controls.direction = Vector2(_point(move).x, _point(move).z).normalized()
	_player.controls.pace = stance
	_aim = _point(aim) + _player.CHEST
	if fire == "true":
		_rounds_to_fire = 3
		_add("attack", _player.body, {aim = _point(aim)})
	_take_aim()


## The judge's own raycast, which shares nothing with the add-on's. The level is on layer 1, and bodies are not.
func ray(from: String, to: String, _kind: String) -> bool:
	var query := PhysicsRayQueryParameters3D.create(_point(from), _point(to), 1)
	return _depot.get_world_3d().direct_space_state.intersect_ray(query).is_empty()


func route(from: String, to: String) -> Variant:
	var path := NavigationServer3D.map_get_path(_depot.get_world_3d().navigation_map, _point(from), _point(to), true)
	if path.is_empty() or path[-1].distance_to(_point(to)) > 1.2:
		return null
	var lift := Vector3.UP * (path[0].y - _point(from).y)
	return Array(path).slice(1 if path.size() > 1 else 0).map(func(corner): return corner - lift)


func sees(agent: String, enemy: String) -> bool:
	var detection := _world.runtime.get_detection(int(agent), int(enemy))
	return detection.in_sight and detection.meter >= 1


func describe(agent: String) -> Dictionary:
	return _world.runtime.describe(int(agent))


func note(text: String) -> void:
	print(text)


func figure(title: String, value: String) -> void:
	figures[title] = float(value)


func _on_event(event: Dictionary) -> void:
	if event.type in EVENTS:
		_events.append(event.merged({type = EVENTS[event.type]}, true))


func _on_commanded(command: WitsCommand, agent: WitsAgent) -> void:
	if command.type == WitsCommand.Type.MOVE:
		command.finished.connect(_on_move_finished.bind(agent))
		return
	_actions[agent] = command
	if command.name == "melee":
		command.finished.connect(_on_attack.bind(agent).unbind(2))


func _on_move_finished(succeeded: bool, result: Variant, agent: WitsAgent) -> void:
	if not succeeded:
		print("  %s at %s: %s" % [agent.anchor.name, agent.feet, result])
		_add("move_failed", agent, {})


func _on_damaged(_amount: float, attacker: WitsBody, victim: WitsBody) -> void:
	if attacker is WitsAgent: # a blow that lands counts at once
		_on_attack(attacker)
	_add("hit", attacker, {victim = victim.id, direct = true})


func _on_attack(agent: WitsAgent) -> void:
	if _attacks.get(agent) != _actions[agent]:
		_attacks[agent] = _actions[agent]
		_add("attack", agent, {aim = _actions[agent].aim})


func _on_player_fired() -> void:
	_rounds_to_fire -= 1
	_take_aim()


## The player's rounds spread as a soldier's do.
func _take_aim() -> void:
	var spread := deg_to_rad(_random.randf_range(-1, 1) * _player.body.weapon.spread)
	_player.aim = _player.position + (_aim - _player.position).rotated(Vector3.UP, spread)
	_player.controls.fires = _rounds_to_fire > 0


func _add(type: String, agent: WitsBody, more: Dictionary) -> void:
	_events.append(more.merged({type = type, time = _world.time, agent = agent.id}))


static func _point(word: String) -> Vector3:
	var numbers := word.split_floats(",")
	return Vector3(numbers[0], numbers[1], numbers[2])


## The gauntlet has z up.
static func _to_lua(value: Variant) -> String:
	if value is Vector3:
		return "{x=%f,y=%f,z=%f}" % [value.x, value.z, value.y]
	if value is Array:
		return "{%s}" % ",".join(value.map(_to_lua))
	if value is Dictionary:
		return "{%s}" % ",".join(value.keys().map(func(key): return "[%s]=%s" % [_to_lua(key), _to_lua(value[key])]))
	if value is float and not is_finite(value):
		return "math.huge"
	return "nil" if value == null else JSON.stringify(value)
