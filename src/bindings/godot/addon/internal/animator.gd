extends RefCounted
# Plays animations by name, through an AnimationPlayer or an AnimationTree.

const BLEND := 0.15 # seconds

var _mixer: AnimationMixer
var _names: Dictionary[StringName, StringName]


func _init(mixer: AnimationMixer, names: Dictionary[StringName, StringName]) -> void:
	_mixer = mixer
	_names = names


# The first tree under the node, or else the first player.
static func find_mixer(node: Node) -> AnimationMixer:
	for type: String in ["AnimationTree", "AnimationPlayer"]:
		for mixer: AnimationMixer in node.find_children("*", type, true, false):
			return mixer
	return null


# Returns the animation's length in seconds, 0 if it has none, or -1 if there is no such animation.
func play(animation: StringName, restarts: bool) -> float:
	if not is_instance_valid(_mixer):
		return -1
	var clip: StringName = _names.get(animation, animation)
	var player := _mixer as AnimationPlayer
	if not player:
		return _play_in_tree(_mixer as AnimationTree, clip, restarts)
	if not player.has_animation(clip):
		return -1
	if restarts and player.current_animation == clip:
		player.seek(0)
	player.play(clip, BLEND)
	return _length_of(clip) / maxf(absf(player.speed_scale), 0.01)


# A state of the root state machine, or a one-shot node of the root blend tree.
func _play_in_tree(tree: AnimationTree, clip: StringName, restarts: bool) -> float:
	var machine := tree.tree_root as AnimationNodeStateMachine
	if machine and machine.has_node(clip):
		var playback: AnimationNodeStateMachinePlayback = tree.get(&"parameters/playback")
		if playback.get_current_node() != clip:
			playback.travel(clip)
		elif restarts:
			playback.start(clip)
		var state := machine.get_node(clip) as AnimationNodeAnimation
		return _length_of(state.animation if state else clip)
	var blend := tree.tree_root as AnimationNodeBlendTree
	if blend and blend.has_node(clip) and blend.get_node(clip) is AnimationNodeOneShot:
		tree.set("parameters/%s/request" % clip, AnimationNodeOneShot.ONE_SHOT_REQUEST_FIRE)
		return _length_of(clip)
	return -1


func _length_of(clip: StringName) -> float:
	return _mixer.get_animation(clip).length if _mixer.has_animation(clip) else 0.0
