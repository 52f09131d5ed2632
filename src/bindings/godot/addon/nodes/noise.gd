@tool
@icon("../icons/noise.svg")
class_name WitsNoise
extends WitsNode
## Makes a noise at its parent's position, for agents to hear. It plays no audio.
##
## Call [method emit_noise] from code, from an animation's method track, or from any signal.

## What scripts know it as.
@export_custom(PROPERTY_HINT_ENUM_SUGGESTION, "noise,footstep,shot,door,explosion") var kind := "noise"
## How far it carries. 0 takes the distance of its kind.
@export_range(0, 100, 0.5, "or_greater", "suffix:m") var radius := 0.0
## If this is above 0, the noise repeats by itself, like an alarm.
@export_range(0, 10, 0.1, "or_greater", "suffix:s") var repeat_every := 0.0:
	set(value):
		repeat_every = value
		_review_later()
## Who makes it. Agents ignore their own noises, and can tell an ally's.
@export var source: WitsBody


func emit_noise() -> void:
	if _has_joined() and is_present:
		var maker := source if is_instance_valid(source) else null
		world.make_noise(kind, anchor.get(&"global_position"), radius, maker)


func _review() -> void:
	if repeat_every > 0 and not is_busy:
		world.roster.mark_busy(self)


func _step(_seconds: float) -> bool:
	if repeat_every > 0 and can_process():
		emit_noise()
	due = world.time + repeat_every
	return repeat_every > 0
