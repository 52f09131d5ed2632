extends CanvasLayer
## The meters, the task, and the keys that both scenes share.

@export var world: WitsWorld
@export var player: WitsBody
@export_file("*.tscn") var other_scene: String
@export var task := ""
@export_multiline var keys := ""

@onready var _task: Label = $Task
@onready var _health: ProgressBar = $Meters/Health
@onready var _light: ProgressBar = $Meters/Light
@onready var _detection: ProgressBar = $Meters/Detection


func _ready() -> void:
	($Keys as Label).text = keys + "\nF1 overlay    F2 inspector    R restart    Tab other scene"


func _physics_process(_delta: float) -> void:
	_task.text = "You are dead. Press R." if player.is_dead() else task
	_health.value = player.health / player.max_health
	_light.value = world.light_meter.call(player.anchor.get(&"global_position")) if world.light_meter else 1.0
	_detection.value = player.get_detection()
	_detection.modulate = Color.GOLD.lerp(Color.RED, _detection.value)


func _unhandled_key_input(event: InputEvent) -> void:
	if not event.is_pressed() or event.is_echo():
		return
	match (event as InputEventKey).physical_keycode:
		KEY_F1:
			world.show_overlay = not world.show_overlay
		KEY_F2:
			world.open_inspector = not world.open_inspector
		KEY_R:
			get_tree().reload_current_scene()
		KEY_TAB:
			get_tree().change_scene_to_file(other_scene)
