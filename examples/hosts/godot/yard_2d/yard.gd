extends Node2D
## A fight from above. Walls are on physics layer 1, and crates, which are low cover, on layer 3.

const Controls := preload("../controls.gd")

var controls := Controls.new()

@onready var _world: WitsWorld = $WitsWorld
@onready var _player: CharacterBody2D = $Player
@onready var _body: WitsBody = $Player/WitsBody


func _ready() -> void:
	_world.shot_fired.connect(_draw_tracer)
	for body: WitsBody in find_children("*", "WitsBody"):
		body.stance_changed.connect(_show_stance.bind(body.anchor.get_node(^"Figure")))


func _process(_delta: float) -> void:
	controls.read_keys()


func _physics_process(_delta: float) -> void:
	_player.velocity = controls.apply(_body, get_global_mouse_position()) * _world.pixels_per_meter
	_player.move_and_slide()
	if not _body.is_dead():
		_player.look_at(get_global_mouse_position())


func _show_stance(stance: String, figure: Node2D) -> void:
	figure.scale = Vector2.ONE * (0.75 if stance == "crouch" else 1.0)
	figure.modulate.a = 0.3 if stance == "prone" else 1.0


func _draw_tracer(shooter: Node, from: Vector2, to: Vector2, _hit: Object) -> void:
	var line := Line2D.new()
	line.points = [from, to]
	line.width = 2
	line.default_color = Color.GOLD if shooter is WitsAgent else Color.AQUA
	add_child(line)
	create_tween().tween_property(line, ^"modulate:a", 0.0, 0.25).finished.connect(line.queue_free)
