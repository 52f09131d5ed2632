@tool
@icon("../icons/agent.svg")
class_name WitsAgent
extends WitsBody
## Makes its parent a character that sees, hears, plans, fights and talks.
##
## With nothing written, it walks the navmesh, turns, plays animations by name, and shoots. To replace any of that,
## connect [signal commanded].

## The script wants a move, an animation or a use. Call [method WitsCommand.take] to carry it out yourself.
signal commanded(command: WitsCommand)
## An animation with no built-in effect has reached the moment to act, such as [code]throw_grenade[/code].
signal acted(command: WitsCommand)
## With [constant BY_SIGNAL], the velocity to move at in this physics frame.
signal velocity_computed(velocity: Variant)
## It says a line. [param line] is the line's id.
signal barked(text: String, line: String)
## Its line has been cut short.
signal bark_cut(line: String)
## Its alert level has changed, for example from [code]calm[/code] to [code]suspicious[/code].
signal awareness_changed(level: String, previous: String)
## Its script has called [code]agent:emit[/code].
signal custom_event(event_name: String, values: Dictionary)

enum Movement {
	AUTOMATIC, ## A character body uses move_and_slide. Any other parent glides.
	GLIDE, ## The parent follows the path exactly, and collides with nothing. This is much faster.
	BY_SIGNAL, ## The game moves the parent, from [signal velocity_computed].
}

const Animator := preload("../internal/animator.gd")
const Performer := preload("../internal/performer.gd")
const Scripts := preload("../internal/scripts.gd")
const Voice := preload("../internal/voice.gd")

const _DEATHS: PackedStringArray = ["crumple", "tumble", "slump", "fall_backward"]

## A character of the scripts.
@export var character := "squad_soldier":
	set(value):
		character = value
		update_configuration_warnings()
		if id:
			world.runtime.set_character(id, value)
## Agents with the same number above 0 share reports by radio, and notice when one is missing.
@export var radio_group := 0:
	set(value):
		radio_group = value
		if id:
			world.runtime.set_group(id, value)
## The route that a stock guard walks, if the level has several.
@export var patrol_route: WitsPatrolRoute
## Its facts at the start. During play, use [method set_fact].
@export var facts: Dictionary[String, Variant] = {}
## Its [code]agent.vars[/code] at the start. During play, use [method set_var].
@export var vars: Dictionary[String, Variant] = {}

@export_group("Ammunition")
## Whether it starts with its weapon, loaded.
@export var armed := true
## Whether it can reload without clips.
@export var unlimited_ammo := true
## Spare magazines at the start.
@export_range(0, 9) var clips := 3
## Grenades at the start. The game throws them: see [signal acted].
@export_range(0, 5) var grenades := 0

@export_group("Movement")
## How the parent is moved.
@export var movement := Movement.AUTOMATIC:
	set(value):
		movement = value
		_review_later()
## For every pace but [code]run[/code] and [code]sprint[/code].
@export_range(0.1, 10, 0.1, "or_greater", "suffix:m/s") var walk_speed := 1.5:
	set(value):
		walk_speed = value
		_review_later()
## For the paces [code]run[/code] and [code]sprint[/code].
@export_range(0.1, 10, 0.1, "or_greater", "suffix:m/s") var run_speed := 4.2:
	set(value):
		run_speed = value
		_review_later()
## How fast it turns.
@export_range(10, 1440, 10, "suffix:°/s") var turn_speed := 540.0:
	set(value):
		turn_speed = value
		_review_later()
## The navigation layers that it may walk on.
@export_flags_3d_navigation var navigation_layers := 1:
	set(value):
		navigation_layers = value
		_review_later()

@export_group("Animation and voice")
## An AnimationPlayer or AnimationTree. If this is empty, one under the parent is used. A missing clip is a short wait.
@export var animation_mixer: AnimationMixer
## The clip or state for each animation whose name differs, such as [code]fire[/code] to [code]Rifle_Shoot[/code].
## Between commands it plays [code]idle[/code], [code]walk[/code], [code]run[/code], [code]crouch_idle[/code] and
## [code]crouch_walk[/code], and at the end [code]die[/code].
@export var animation_names: Dictionary[StringName, StringName] = {}
## A folder of recordings, each named after a line's id, as .ogg, .wav or .mp3.
@export_dir var voice_folder := ""
## The audio player for them. If this is empty, a positional one is added to the parent.
@export var voice_player: Node

## Rounds in its magazine.
var rounds: int:
	get:
		return _performer.rounds if _performer else 0

var _performer: Performer
var _voice: Voice
var _taken: Array[WitsCommand] = []
var _collision_layer := 0 # of the parent while it was alive


## Sets a fact, which makes the agent plan again.
func set_fact(fact: String, value: Variant) -> void:
	if id:
		world.runtime.set_fact(id, fact, world.to_value(value))
	else:
		facts[fact] = value


func get_fact(fact: String) -> Variant:
	return world.runtime.get_fact(id, fact) if id else facts.get(fact)


## Sets one of [code]agent.vars[/code].
func set_var(variable: String, value: Variant) -> void:
	if id:
		world.runtime.set_var(id, variable, world.to_value(value))
	else:
		vars[variable] = value


func get_var(variable: String) -> Variant:
	return world.runtime.get_var(id, variable) if id else vars.get(variable)


## Sends a signal to its script, such as [code]hold_post[/code]. The values may hold points and Wits nodes.
func send_signal(signal_name: String, values := {}) -> void:
	if id:
		var converted: Dictionary = world.to_value(values)
		world.runtime.signal(id, signal_name, converted)


## Asks it for a line about a concept of its bark tables.
func say(concept: String, about: WitsObject = null) -> void:
	if id:
		world.runtime.say(id, concept, about.id if about else 0)


## What it is doing and why, in sentences.
func why() -> String:
	return world.runtime.why(id) if id else "It is not in a running WitsWorld."


func _default_team() -> String:
	return "agents"


func _join(saved: Dictionary) -> void:
	super(saved)
	wants_poses = false # no footsteps
	if not id:
		return
	_performer = Performer.new(self)
	_performer.acted.connect(acted.emit)
	_performer.emptied.connect(_set_stock_fact.bind("loaded", false))
	_performer.rounds = saved.get("rounds", weapon.magazine if armed else 0)
	_performer.is_active = true # it may have to fall to the floor
	var mixer := animation_mixer if animation_mixer else Animator.find_mixer(anchor)
	if mixer:
		_performer.animator = Animator.new(mixer, animation_names)
	_update_collision()
	world.roster.mark_busy(self)


func _add_body(definition: Dictionary) -> int:
	definition.character = character
	id = world.runtime.add_agent(definition)
	if not id:
		push_warning("%s does nothing until a reload defines its character." % get_path())
		return 0
	var kit := {armed = armed, loaded = armed, unlimited_ammo = unlimited_ammo, clips = clips, grenades = grenades}
	for fact: String in kit:
		_set_stock_fact(fact, kit[fact])
	for fact in facts:
		set_fact(fact, facts[fact])
	if patrol_route and patrol_route.route_name:
		set_var("route", patrol_route.route_name)
	for variable in vars:
		set_var(variable, vars[variable])
	world.runtime.set_group(id, radio_group)
	return id


# Scripts that do not use the stock cast need not declare its facts.
func _set_stock_fact(fact: String, value: Variant) -> void:
	if fact in world.fact_names:
		world.runtime.set_fact(id, fact, value)


func _review() -> void:
	super()
	world.level.navigation_layers[id] = navigation_layers
	_performer.walk_speed = walk_speed
	_performer.run_speed = run_speed
	_performer.turn_speed = deg_to_rad(turn_speed)
	_performer.slides = movement == Movement.AUTOMATIC and world.space.can_slide(anchor)
	_performer.steer = _steer if movement == Movement.BY_SIGNAL else Callable()
	if _is_suspended:
		_drop_commands()
		_performer.is_active = false
	else:
		_performer.find_path()
		_performer.play_gait()


func _steer(wanted: Vector3) -> void:
	velocity_computed.emit(world.space.to_game(wanted))


func _forget() -> void:
	if _performer:
		_drop_commands()
		world.level.navigation_layers.erase(id)
		world.speech.hide_line(self)
	if _voice:
		_voice.stop()
	_performer = null
	super()


func _save() -> Dictionary:
	return super().merged({rounds = rounds})


func _notice_damage(amount: float, attacker: WitsBody, damage_kind: String) -> void:
	if id and amount < health:
		var damage := {amount = amount, kind = damage_kind}
		if attacker and attacker.id:
			damage.source = attacker.id
			damage.from = attacker.feet
		world.runtime.damage(id, damage)


func _send_health() -> void:
	super()
	_set_stock_fact("health", _health_percent())


func _life_changed() -> void:
	if id and is_dead():
		world.runtime.signal(id, "died", {})
		_drop_commands()
	super()
	_update_collision()
	if _performer:
		_performer.play_gait()


# The dead do not block corridors.
func _update_collision() -> void:
	if not anchor or &"collision_layer" not in anchor:
		return
	if is_dead() and not _collision_layer:
		_collision_layer = anchor.get(&"collision_layer")
		anchor.set(&"collision_layer", 0)
	elif not is_dead() and _collision_layer:
		anchor.set(&"collision_layer", _collision_layer)
		_collision_layer = 0


func _handle(event: Dictionary) -> void:
	var type: int = event.type
	var event_name: String = event.name
	var values: Dictionary = event.values
	match type:
		WitsRuntime.EVENT_ANIMATE:
			_begin(WitsCommand.Type.ANIMATE, event)
		WitsRuntime.EVENT_MOVE:
			_begin(WitsCommand.Type.MOVE, event)
		WitsRuntime.EVENT_USE:
			_begin(WitsCommand.Type.USE, event)
		WitsRuntime.EVENT_CANCEL:
			var command: int = event.command
			_cancel(command)
		WitsRuntime.EVENT_BARK:
			var text: String = event.text
			_bark(text, values)
		WitsRuntime.EVENT_BARK_CUT:
			world.speech.hide_line(self)
			if _voice:
				_voice.stop()
			bark_cut.emit(values.line)
		WitsRuntime.EVENT_AWARENESS:
			awareness_changed.emit(event_name, event.reason)
		WitsRuntime.EVENT_CUSTOM:
			if _performer.animator and is_dead() and event_name in _DEATHS:
				_performer.animator.play(event_name, true)
			custom_event.emit(event_name, values)


func _bark(text: String, values: Dictionary) -> void:
	var line: String = values.line
	var seconds: float = values.duration
	if voice_folder and is_present:
		if not _voice:
			_voice = Voice.new()
		var recorded := _voice.play(voice_folder.path_join(line), voice_player, anchor)
		if recorded > 0:
			seconds = recorded
			world.runtime.hold_bark(id, line, seconds)
	if world.speech_bubbles:
		world.speech.show_line(self, text, seconds)
	world.barked.emit(self, text, line)
	barked.emit(text, line)


func _begin(type: WitsCommand.Type, event: Dictionary) -> void:
	if is_dead():
		return
	var values: Dictionary = event.values
	var command := WitsCommand.new()
	command.type = type
	command.id = event.command
	command.runtime = world.runtime
	command.values = values
	command.name = values.get("animation", event.name)
	var target: Variant = values.get("target", event.object)
	if target and target is int:
		var target_id: int = target
		command.target = world.node_of(target_id)
	var aim: Variant = values.get("face" if type == WitsCommand.Type.MOVE else "aim")
	if aim is not Vector3:
		aim = command.target.feet if command.target and type != WitsCommand.Type.MOVE else Vector3.INF
	var point: Vector3 = aim
	var destination: Vector3 = event.position
	if point != Vector3.INF:
		command.aim = world.space.to_game(point)
	if type == WitsCommand.Type.MOVE:
		command.destination = world.space.to_game(destination)

	commanded.emit(command)
	if command.is_over or not id or is_dead():
		return
	if command.is_taken:
		_taken = _taken.filter(func(other: WitsCommand) -> bool: return not other.is_over)
		_taken.append(command)
		return
	world.roster.mark_busy(self)
	if type == WitsCommand.Type.MOVE:
		_performer.start_move(command, destination, point)
	else:
		_performer.start_action(command, point)


func _cancel(command: int) -> void:
	for taken in _taken:
		if taken.id == command:
			taken._cancel()
	if _performer:
		_performer.cancel(command)
		world.roster.mark_busy(self)


func _drop_commands() -> void:
	for taken in _taken:
		taken._cancel()
	_taken = []
	_performer.cancel_all()


func _step(seconds: float) -> bool:
	if not front: # no transform changes when it turns
		world.roster.poses.mark_moved(self)
	var performer := _performer # a signal's handler may take the agent out of the world
	return performer.perform(seconds)


func _characters() -> Dictionary:
	var found: WitsWorld = WitsWorld.of(self) if is_inside_tree() else null
	if found:
		return Scripts.describe(found.scripts).characters
	return Scripts.describe("res://ai" if DirAccess.dir_exists_absolute("res://ai") else "").characters


func _validate_property(property: Dictionary) -> void:
	if property.name == "character" and Engine.is_editor_hint():
		property.hint = PROPERTY_HINT_ENUM_SUGGESTION
		property.hint_string = ",".join(PackedStringArray(_characters().keys()))
	elif property.name in ["footstep_radius", "hazard"]:
		property.usage &= ~PROPERTY_USAGE_EDITOR
	elif property.name == "navigation_layers" and anchor is Node2D:
		property.hint = PROPERTY_HINT_LAYERS_2D_NAVIGATION


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := super()
	var known := _characters()
	if WitsWorld.of(self) and known and character not in known:
		var names := ", ".join(PackedStringArray(known.keys()))
		warnings.append('The scripts have no character "%s". They have: %s.' % [character, names])
	if anchor is RigidBody3D or anchor is RigidBody2D:
		if movement != Movement.BY_SIGNAL:
			warnings.append("A rigid body cannot be moved by default. Set movement to By Signal, and apply forces.")
	return warnings
