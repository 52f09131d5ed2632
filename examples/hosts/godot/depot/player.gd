extends CharacterBody3D
## The intruder. Its WitsBody makes it seen, heard and hit.

const Controls := preload("../controls.gd")

const CHEST := Vector3(0, 1.3, 0)
const ARMS_LENGTH := 2.0 # metres

var controls := Controls.new()
var aim := Vector3.ZERO

@onready var body: WitsBody = $WitsBody


func _process(_delta: float) -> void:
	controls.read_keys()
	# The mouse aims at the enemy under it, on either floor, or else level with the gun.
	var camera := get_viewport().get_camera_3d()
	var mouse := get_viewport().get_mouse_position()
	var point: Variant = Plane(Vector3.UP, position + CHEST).intersects_ray(
		camera.project_ray_origin(mouse), camera.project_ray_normal(mouse)
	)
	aim = point if point else aim
	for enemy: Node3D in get_tree().get_nodes_in_group(&"enemies"):
		if enemy.visible and camera.unproject_position(enemy.position + CHEST).distance_to(mouse) < 30:
			aim = enemy.position + CHEST


func _physics_process(delta: float) -> void:
	var ground := controls.apply(body, aim)
	velocity = Vector3(ground.x, 0.0 if is_on_floor() else velocity.y + get_gravity().y * delta, ground.y)
	move_and_slide()
	if not body.is_dead():
		rotation.y = atan2(position.x - aim.x, position.z - aim.z)
	for i in get_slide_collision_count():
		var door := (get_slide_collision(i).get_collider() as Node).get_node_or_null(^"../WitsDoor") as WitsDoor
		if door:
			door.operate(true, body)


func _unhandled_key_input(event: InputEvent) -> void:
	if event.is_pressed() and not event.is_echo() and (event as InputEventKey).physical_keycode == KEY_E:
		use_nearest()


func use_nearest() -> void:
	for thing: Node3D in get_tree().get_nodes_in_group(&"usable"):
		if thing.global_position.distance_to(position) < ARMS_LENGTH and not body.is_dead():
			var door := thing.get_node_or_null(^"WitsDoor") as WitsDoor
			if door:
				door.operate(not door.open, body)
			else:
				thing.call(&"toggle", body)
			return
