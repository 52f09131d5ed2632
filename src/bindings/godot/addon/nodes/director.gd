@tool
@icon("../icons/director.svg")
class_name WitsDirector
extends WitsNode
## Paces the level: it follows the players' stress, and spawns enemies and items out of their sight.

## The director has entered another phase, such as [code]build_up[/code] or [code]relax[/code].
signal phase_changed(phase: String, previous: String)
## An instance of one of [member scenes] has been added, as a child of this node.
signal spawned(node: Node, thing: String)

## A director of the scripts. [code]standard[/code] needs [code]require "wits.director"[/code].
@export var director_name := "standard"
## The bodies that it follows. Their damage, deaths and kills are reported as stress. During play, use
## [method add_player].
@export var players: Array[WitsBody] = []:
	set(value):
		players = value
		update_configuration_warnings()
## The way through the level from start to end: a Path3D, a Path2D, or a node with child markers.
@export var route: Node:
	set(value):
		route = value
		update_configuration_warnings()
## A node whose child markers are where enemies may appear. If this is empty, the navmesh gives them.
@export var spawn_points: Node
## The same for items.
@export var item_points: Node
## The scene for each thing that it spawns, such as [code]infected[/code]. Each needs a Wits agent, body or place.
@export var scenes: Dictionary[String, PackedScene] = {}:
	set(value):
		scenes = value
		update_configuration_warnings()

const _POINT_SPACING := 3.0 # metres between the spawn points that the navmesh gives
const _ITEM_SHARE := 8 # one of this many is also for items

var _is_started := false
var _count := 0
var _things: Dictionary[String, String] = {} # what each spawned child is, by its name
var _missing: Dictionary[String, bool] = {} # things with no scene that have been reported


## Follows another player.
func add_player(player: WitsBody) -> void:
	if player not in players:
		players.append(player)
	_review_later()


## The highest intensity of any player, from 0 to 1.
func get_intensity() -> float:
	return world.runtime.intensity(0) if _has_joined() else 0.0


func _needs_anchor() -> bool:
	return false


func _join(saved: Dictionary) -> void:
	world.director = self
	world.body_died.connect(_on_death)
	_is_started = saved.get("started", false)
	if not saved:
		return
	_count = saved.count
	for child in get_children():
		if child.name in _things:
			remove_child(child)
			child.queue_free()
	_things.clear()
	for child_name: String in saved.things:
		var thing: String = saved.things[child_name]
		if thing in scenes:
			_instantiate(thing, child_name, Vector3.ZERO if child_name not in saved.spots else saved.spots[child_name])


func _save() -> Dictionary:
	var things := {}
	var spots := {}
	for child in get_children():
		if child.name in _things:
			things[str(child.name)] = _things[child.name]
			spots[str(child.name)] = world.space.position_of(child)
	return {started = _is_started, count = _count, things = things, spots = spots}


func _forget() -> void:
	if world.director == self:
		world.director = null
		world.body_died.disconnect(_on_death)


func _leave_world() -> void:
	if _is_started and _has_joined():
		world.runtime.set_director("")
	super()


# This waits for the first tick, by which time the players have joined.
func _review() -> void:
	var runs := is_present and can_process()
	if runs:
		for player in players:
			if is_instance_valid(player) and player.id:
				world.runtime.set_player(player.id, true)
				if not player.damaged.is_connected(_on_damage):
					player.damaged.connect(_on_damage.bind(player))
	if runs == _is_started:
		return
	_is_started = runs
	if runs:
		world.runtime.set_route(_points_of(route))
		var everywhere := PackedVector3Array() if spawn_points and item_points else _navmesh_points()
		var few := PackedVector3Array()
		for i in range(0, everywhere.size(), _ITEM_SHARE):
			few.append(everywhere[i])
		world.runtime.set_spawn_points("ground", _points_of(spawn_points) if spawn_points else everywhere)
		world.runtime.set_spawn_points("item", _points_of(item_points) if item_points else few)
	world.runtime.set_director(director_name if runs else "")


func _points_of(node: Node) -> PackedVector3Array:
	var points := PackedVector3Array()
	if node:
		for point: Variant in WitsPatrolRoute.points_of(node):
			points.append(world.space.to_wits(point))
	return points


# A grid over the navmesh, without the islands that no player can reach, such as the tops of crates.
func _navmesh_points() -> PackedVector3Array:
	var points := PackedVector3Array()
	var way := _points_of(route)
	for polygon in world.space.navigation_polygons():
		var flat := PackedVector2Array()
		var bounds := Rect2(polygon[0].x, polygon[0].z, 0, 0)
		for corner in polygon:
			flat.append(Vector2(corner.x, corner.z))
			bounds = bounds.expand(flat[-1])
		if way and not world.level.find_route(way[0], (polygon[0] + polygon[1] + polygon[2]) / 3, 0, 1):
			continue
		var plane := Plane(polygon[0], polygon[1], polygon[2])
		for x in range(ceili(bounds.position.x / _POINT_SPACING), ceili(bounds.end.x / _POINT_SPACING)):
			for z in range(ceili(bounds.position.y / _POINT_SPACING), ceili(bounds.end.y / _POINT_SPACING)):
				var spot := Vector2(x, z) * _POINT_SPACING
				if plane.y and Geometry2D.is_point_in_polygon(spot, flat):
					points.append(Vector3(spot.x, (plane.d - plane.x * spot.x - plane.z * spot.y) / plane.y, spot.y))
	return points


func _on_damage(amount: float, _attacker: WitsBody, player: WitsBody) -> void:
	_stress(player, "damage", 100 * amount / player.max_health)


func _on_death(body: WitsBody, killer: WitsBody) -> void:
	if body in players:
		_stress(body, "death", 1)
	elif killer in players:
		_stress(body, "kill", 1)


func _stress(body: WitsBody, cause: String, amount: float) -> void:
	if _is_started and _has_joined() and body.id:
		world.runtime.stress(body.id, cause, amount)


func _handle(event: Dictionary) -> void:
	var event_name: String = event.name
	match event.type:
		WitsRuntime.EVENT_PHASE:
			phase_changed.emit(event_name, event.reason)
		WitsRuntime.EVENT_SPAWN:
			var command: int = event.command
			var at: Vector3 = event.position
			_spawn(command, event_name, at)
		WitsRuntime.EVENT_DESPAWN:
			var object: int = event.object
			var node := world.node_of(object)
			while node and node.get_parent() != self:
				node = node.get_parent()
			if node:
				_things.erase(node.name)
				node.queue_free()


func _spawn(command: int, thing: String, at: Vector3) -> void:
	if not scenes.get(thing):
		if thing not in _missing:
			_missing[thing] = true
			push_warning('%s has no scene for "%s". Add one to its scenes.' % [get_path(), thing])
		world.runtime.finish_with(command, false, "the game has no scene for it")
		return
	_count += 1
	var node := _instantiate(thing, ("%s %d" % [thing, _count]).validate_node_name(), at)
	var object := _object_in(node)
	if object and object.origin_height:
		world.space.translator(node).call(Vector3.UP * object.origin_height)
	world.runtime.finish_with(command, true, world.to_value(object))
	spawned.emit(node, thing)


func _instantiate(thing: String, child_name: String, at: Vector3) -> Node:
	var node := scenes[thing].instantiate()
	node.name = child_name
	node.set(&"top_level", true)
	node.set(&"position", world.space.to_game(at))
	_things[child_name] = thing
	add_child(node)
	return node


static func _object_in(node: Node) -> WitsObject:
	if node is WitsObject:
		return node
	for child in node.get_children():
		var object := _object_in(child)
		if object:
			return object
	return null


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := super()
	if players.is_empty():
		warnings.append("The director has nobody to follow. Add the player's WitsBody to players.")
	if not route:
		warnings.append("Set route to the way through the level, so that the director can tell ahead from behind.")
	if scenes.is_empty():
		warnings.append('The director has nothing to spawn. Add a scene for each thing, such as "infected".')
	return warnings
