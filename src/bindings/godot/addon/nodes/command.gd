class_name WitsCommand
extends RefCounted
## A move, an animation or a use that an agent's script has asked for. See [signal WitsAgent.commanded].

## The agent no longer wants it. Stop the work. There is no need to call [method finish].
signal cancelled
## It has been answered, by the game or by the default behaviour.
signal finished(succeeded: bool, result: Variant)

enum Type { MOVE, ANIMATE, USE }

var type := Type.MOVE
## The animation, or how to use the object. It may be empty.
var name := ""
## The point that a move goes to.
var destination: Variant
## The point to face, which for a shot is the target's feet. It may be null.
var aim: Variant
## The [WitsPlace] to go to or use, or the [WitsBody] to strike. It may be null.
var target: WitsObject
## All that the script gave, such as [code]pace[/code] and [code]within[/code]. Points are in metres, with y up.
var values: Dictionary
## Whether it has been finished or cancelled.
var is_over := false
## Whether [method take] has been called.
var is_taken := false

var id := 0
var runtime: WitsRuntime


## Turns off the default behaviour for this command. Carry it out, and then call [method finish].
func take() -> void:
	is_taken = true


## Answers the command. The script reads [param result], and the designer sees a string as the reason for a failure.
func finish(succeeded := true, result: Variant = null) -> void:
	if not is_over:
		is_over = true
		runtime.finish_with(id, succeeded, result)
		finished.emit(succeeded, result)


func _cancel() -> void:
	if not is_over:
		is_over = true
		cancelled.emit()
