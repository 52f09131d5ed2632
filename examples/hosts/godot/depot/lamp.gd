extends Node3D
## A lamp that the player can switch off, and that a sentry switches on again.

@onready var _light: OmniLight3D = $Light
@onready var _place: WitsPlace = $WitsPlace


func _ready() -> void:
	_place.used.connect(func(user: WitsBody, _animation: String) -> void: switch(true, user))


func toggle(user: WitsBody) -> void:
	switch(not _light.visible, user)


func switch(on: bool, user: WitsBody) -> void:
	_light.visible = on
	_place.mark_change("" if on else "light_off", user)


## From 0 to 1. Walls cast shadows.
func light_at(point: Vector3) -> float:
	var light := 1.6 * (1 - _light.global_position.distance_to(point) / _light.omni_range)
	if light <= 0 or not _light.visible:
		return 0
	var ray := PhysicsRayQueryParameters3D.create(_light.global_position, point, 1)
	return 0.0 if get_world_3d().direct_space_state.intersect_ray(ray) else minf(light, 1)
