extends RefCounted
## What the player asks for, in either scene.

const SPEEDS: Dictionary[String, float] = {"crouch": 1.1, "walk": 2.0, "run": 4.2} # metres a second
const ROUND_EVERY := 0.15 # seconds

var direction := Vector2.ZERO
var pace := "walk"
var fires := false

var _next_round := 0.0


func read_keys() -> void:
	direction = Vector2(_axis(KEY_A, KEY_D), _axis(KEY_W, KEY_S)).normalized()
	pace = "run" if Input.is_physical_key_pressed(KEY_SHIFT) else "walk"
	if Input.is_physical_key_pressed(KEY_C):
		pace = "crouch"
	fires = Input.is_mouse_button_pressed(MOUSE_BUTTON_LEFT)


## Sets the body's stance, fires at `aim`, and returns the velocity in metres a second.
func apply(body: WitsBody, aim: Variant) -> Vector2:
	if body.is_dead():
		return Vector2.ZERO
	body.stance = "crouch" if pace == "crouch" and not fires else "stand"
	if fires and body.world.time >= _next_round:
		_next_round = body.world.time + ROUND_EVERY
		body.shoot(aim)
	return direction * SPEEDS[pace]


static func _axis(less: Key, more: Key) -> float:
	return float(Input.is_physical_key_pressed(more)) - float(Input.is_physical_key_pressed(less))
