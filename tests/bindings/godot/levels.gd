extends "res://tests/suite.gd"
## Builds small levels for the tests of the nodes, in 3D or, with `flat`, in 2D. Points here are in metres.

const PIXELS := 32.0
const LOW_COVER_LAYER := 2

## A character that does what the test tells it to, and reports how that ended.
const PUPPET := """
local wits = require "wits"
wits.facts { obeyed = wits.outcome }
wits.action "obey" {
  effects = { obeyed = true },
  run = function(agent)
    local order = agent.vars.order
    if order.move then
      agent:move_to(order.move, order.values)
    elseif order.use then
      agent:use(agent:places(order.use)[1], order.values)
    else
      agent:animate(order.animate, order.values)
    end
  end,
  stop = function(agent, reason)
    agent.vars.order = nil
    agent:emit("ended", { reason = reason })
  end,
}
wits.goal "obey" { wants = { obeyed = true }, priority = function(agent) return agent.vars.order and 1 or 0 end }
wits.character "puppet" {
  goals = { "obey" },
  actions = { "obey" },
  on = { order = function(agent, values) agent.vars.order = values end },
}
"""

var flat := false
var level: Node
var world: WitsWorld
var _obstacles: Array[Rect2] = []
var _size := 0.0
var _region: Node


func at(x: float, z: float):
	if flat:
		return Vector2(x, z) * PIXELS
	return Vector3(x, 0, z)


## Where a node's anchor is on the ground.
func spot(node: WitsNode) -> Vector2:
	var point = node.anchor.global_position
	return point / PIXELS if flat else Vector2(point.x, point.z)


## A square floor round the origin. `lua` is its only script, or empty for the stock cast.
func start(in_2d: bool, lua := "", size := 40.0, settings := {}) -> void:
	if is_instance_valid(level):
		level.free()
	flat = in_2d
	_size = size
	_obstacles.clear()
	_region = null
	level = Node2D.new() as Node if flat else Node3D.new() as Node
	level.name = "Level"
	world = _new_world()
	world.name = "World"
	world.low_cover_mask = LOW_COVER_LAYER
	if lua:
		write("res://ai/cast.lua", lua)
		world.scripts = "res://ai"
	for key in settings:
		world.set(key, settings[key])
	level.add_child(world)
	if not flat:
		level.add_child(_solid(StaticBody3D.new(), Vector3(0, -0.5, 0), Vector3(size, 1, size)))
	add_child(level)


func add_wall(area: Rect2, height := 3.0) -> Node:
	_obstacles.append(area)
	var middle := area.get_center()
	var body: Node = StaticBody2D.new() as Node if flat else StaticBody3D.new() as Node
	_solid(body, Vector3(middle.x, height / 2, middle.y), Vector3(area.size.x, height, area.size.y))
	if flat and height < 1.2:
		body.collision_layer = LOW_COVER_LAYER
	level.add_child(body)
	return body


## Bakes the navmesh with Godot's own baker. The server takes it up without threads, so that each run is the same.
func bake() -> void:
	if not _region:
		_region = NavigationRegion2D.new() as Node if flat else NavigationRegion3D.new() as Node
		var server: Object = NavigationServer2D as Object if flat else NavigationServer3D as Object
		server.region_set_use_async_iterations(_region.get_rid(), false)
		server.map_set_use_async_iterations(world.space.navigation_map(), false)
		level.add_child(_region)
	if flat:
		var polygon := NavigationPolygon.new()
		var outlines := NavigationMeshSourceGeometryData2D.new()
		polygon.agent_radius = 0.5 * PIXELS
		outlines.add_traversable_outline(_outline(Rect2(-_size / 2, -_size / 2, _size, _size)))
		for area in _obstacles:
			outlines.add_obstruction_outline(_outline(area))
		NavigationServer2D.bake_from_source_geometry_data(polygon, outlines)
		_region.navigation_polygon = polygon
	else:
		var mesh := NavigationMesh.new()
		var geometry := NavigationMeshSourceGeometryData3D.new()
		mesh.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
		NavigationServer3D.parse_source_geometry_data(mesh, geometry, level)
		NavigationServer3D.bake_from_source_geometry_data(mesh, geometry)
		_region.navigation_mesh = mesh


## The first tick waits for the navigation server.
func until_ticking() -> void:
	var before := world.time
	while world.runtime and world.time == before:
		await frames(1)


## Whether `condition` comes true within so many seconds of game time.
func until(condition: Callable, seconds: float) -> bool:
	await until_ticking()
	for i in int(seconds * 60):
		if condition.call():
			return true
		await frames(1)
	return false


## Puts a Wits node under a new anchor, which faces +x.
func mount(node: WitsNode, anchor: Node, x: float, z: float, settings := {}) -> WitsNode:
	for key in settings:
		node.set(key, settings[key])
	node.name = "Wits"
	anchor.name = "Anchor%d" % level.get_child_count()
	anchor.position += at(x, z)
	if not flat:
		anchor.rotation.y = -PI / 2
	anchor.add_child(node)
	level.add_child(anchor)
	return node


func marker() -> Node:
	return Marker2D.new() as Node if flat else Marker3D.new() as Node


## In 3D its origin is in the middle of its capsule, as in many games.
func character_body() -> Node:
	var body: Node = CharacterBody2D.new() as Node if flat else CharacterBody3D.new() as Node
	var holder: Node = CollisionShape2D.new() as Node if flat else CollisionShape3D.new() as Node
	holder.shape = CircleShape2D.new() as Resource if flat else CapsuleShape3D.new() as Resource
	holder.shape.radius = 0.3 * (PIXELS if flat else 1.0)
	if flat:
		body.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
	else:
		holder.shape.height = 1.8
		body.position.y = 0.9
	body.add_child(holder)
	return body


func add_agent(character: String, x: float, z: float, settings := {}) -> WitsAgent:
	return mount(WitsAgent.new(), character_body(), x, z, settings.merged({character = character}))


func add_player(x: float, z: float, settings := {}) -> WitsBody:
	return mount(WitsBody.new(), character_body(), x, z, settings.merged({max_health = 100000}))


## Cover that faces +x, or with `direction` -1, -x.
func add_cover(x: float, z: float, direction := 1) -> WitsCover:
	add_wall(Rect2(x + direction * 1.1 - 0.3, z - 1, 0.6, 2), 1.1)
	var cover: WitsCover = mount(WitsCover.new(), marker(), x, z)
	if direction < 0 and flat:
		cover.anchor.rotate(PI)
	elif direction < 0:
		cover.anchor.rotate_y(PI)
	return cover


func add_room(area: Rect2) -> WitsRoom:
	var holder: Node = Area2D.new() as Node if flat else Area3D.new() as Node
	_solid(holder, Vector3(0, 1.5, 0), Vector3(area.size.x, 3, area.size.y))
	var room: WitsRoom = mount(WitsRoom.new(), holder, area.get_center().x, area.get_center().y)
	if not flat:
		holder.rotation.y = 0
	return room


func teleport(node: WitsNode, x: float, z: float) -> void:
	var here := spot(node)
	node.anchor.position += at(x - here.x, z - here.y)


## A list that gets the arguments of each emission.
func listen(to: Signal) -> Array:
	var heard := []
	to.connect(func(...arguments): heard.append(arguments))
	return heard


## Has a puppet carry out an order, and returns how its action ended.
func obey(puppet: WitsAgent, order: Dictionary, seconds := 30.0) -> String:
	var events := listen(puppet.custom_event)
	puppet.send_signal("order", order)
	return events[0][1].reason if await until(func(): return not events.is_empty(), seconds) else "never"


func memories(agent: WitsAgent, key: String, value) -> Array:
	var known = world.runtime.describe(agent.id).memories
	return known.filter(func(memory): return memory.get(key) == value) if known else []


func sees(agent: WitsAgent, body: WitsBody) -> bool:
	return memories(agent, "about", body.id).any(func(memory): return memory.visible)


func _new_world() -> WitsWorld:
	return WitsWorld.new()


func _solid(body: Node, middle: Vector3, size: Vector3) -> Node:
	var holder: Node = CollisionShape2D.new() as Node if flat else CollisionShape3D.new() as Node
	holder.shape = RectangleShape2D.new() as Resource if flat else BoxShape3D.new() as Resource
	holder.shape.size = at(size.x, size.z) if flat else size
	body.position = at(middle.x, middle.z) if flat else middle
	body.add_child(holder)
	return body


func _outline(area: Rect2) -> PackedVector2Array:
	var low := area.position
	return [at(low.x, low.y), at(area.end.x, low.y), at(area.end.x, area.end.y), at(low.x, area.end.y)]
