extends Node3D
## The rules of the depot: take the case from the office upstairs, and bring it back to the van.

const Hud := preload("../hud.gd")
const Lamp := preload("lamp.gd")

const MOONLIGHT := 0.1
const FLASH_SECONDS := 1.0 # for which a shot gives the player away
const CAMERA_OFFSET := Vector3(0, 25, 17)
const WATCHED := AABB(Vector3(-3, 0, -7), Vector3(6, 4, 13)) # where the camera may look
const UPPER_FLOOR := AABB(Vector3(-16, 2.5, -12), Vector3(32, 5, 7))

@export var tracer: PackedScene

var _flash_until := 0.0

@onready var _world: WitsWorld = $WitsWorld
@onready var _player: Node3D = $Player
@onready var _camera: Camera3D = $Camera
@onready var _case: Node3D = $Case
@onready var _hud: Hud = $Hud
@onready var _lamps := get_tree().get_nodes_in_group(&"lamps")


func _ready() -> void:
	_world.light_meter = light_at
	_world.shot_fired.connect(_show_shot)
	_camera.position = _camera_goal()


func _process(delta: float) -> void:
	_camera.position = _camera.position.lerp(_camera_goal(), minf(4 * delta, 1))
	# While the player is under the upper floor, that floor and all that is on it are hidden.
	var is_below := _player.position.y < 1 and UPPER_FLOOR.has_point(_player.position + Vector3.UP * 3)
	for node: Node3D in get_tree().get_nodes_in_group(&"upstairs") + get_tree().get_nodes_in_group(&"enemies"):
		node.visible = not (is_below and node.global_position.y > UPPER_FLOOR.position.y)


func _physics_process(_delta: float) -> void:
	if _case.get_parent() != _player and _player.position.distance_to(_case.position) < 1.5:
		_case.reparent(_player)
		_case.position = Vector3(0, 0.9, 0.4)
		_hud.task = "Bring the case to the van."
	elif _case.get_parent() == _player and _player.position.distance_to(($Exit as Node3D).position) < 2:
		_hud.task = "You got away with it."


func light_at(feet: Vector3) -> float:
	if _world.time < _flash_until and feet.distance_to(_player.position) < 1:
		return 1
	var light := MOONLIGHT
	for lamp: Lamp in _lamps:
		light = maxf(light, lamp.light_at(feet + Vector3.UP))
	return light


func _camera_goal() -> Vector3:
	return _player.position.clamp(WATCHED.position, WATCHED.end) + CAMERA_OFFSET


func _show_shot(shooter: Node, from: Vector3, to: Vector3, _hit: Object) -> void:
	if shooter is not WitsAgent:
		_flash_until = _world.time + FLASH_SECONDS
	var line: MeshInstance3D = tracer.instantiate()
	add_child(line)
	line.quaternion = Quaternion(Vector3.UP, from.direction_to(to))
	line.scale.y = maxf(from.distance_to(to), 0.1)
	line.position = from.lerp(to, 0.5)
	var material: StandardMaterial3D = line.material_override
	material.albedo_color = Color.GOLD if shooter is WitsAgent else Color.AQUA
	create_tween().tween_property(material, ^"albedo_color:a", 0.0, 0.25).finished.connect(line.queue_free)
