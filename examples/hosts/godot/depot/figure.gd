extends Node3D
## Shows a body's stance, its wounds and its alertness. A game with real models would use an AnimationTree.

const MARKS: Dictionary[String, String] = {"calm": "", "combat": "!"}

@export var body: WitsBody
@export var color := Color.WHITE

var _cloth := StandardMaterial3D.new()

@onready var _mark: Label3D = $Mark


func _ready() -> void:
	($Torso as MeshInstance3D).material_override = _cloth
	_cloth.albedo_color = color
	_cloth.emission_enabled = true
	_cloth.emission = color * 0.2
	body.damaged.connect(_flash.unbind(2))
	if body is WitsAgent:
		(body as WitsAgent).awareness_changed.connect(_show_alertness.unbind(1))


func _process(delta: float) -> void:
	scale.y = move_toward(scale.y, 0.62 if body.stance == "crouch" else 1.0, 3 * delta)
	rotation.x = move_toward(rotation.x, 1.45 if body.is_dead() else 0.0, 5 * delta)
	_mark.visible = not body.is_dead()


func _flash() -> void:
	create_tween().tween_property(_cloth, ^"emission", color * 0.2, 0.2).from(Color.WHITE)


func _show_alertness(level: String) -> void:
	_mark.text = MARKS.get(level, "?")
	_mark.modulate = Color.TOMATO if level == "combat" else Color.GOLD
