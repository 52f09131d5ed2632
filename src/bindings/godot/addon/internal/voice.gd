extends RefCounted
# Plays the recordings of one agent's lines.

const EXTENSIONS: PackedStringArray = [".ogg", ".wav", ".mp3"]

var _player: Node


# Returns the recording's length in seconds, or 0 if there is none. With no `player`, one is added to `anchor`.
func play(path_without_extension: String, player: Node, anchor: Node) -> float:
	for extension in EXTENSIONS:
		if not ResourceLoader.exists(path_without_extension + extension):
			continue
		var stream: AudioStream = load(path_without_extension + extension)
		if player:
			_player = player
		elif not is_instance_valid(_player):
			_player = AudioStreamPlayer3D.new() as Node if anchor is Node3D else AudioStreamPlayer2D.new() as Node
			anchor.add_child(_player, false, Node.INTERNAL_MODE_BACK)
		_player.set(&"stream", stream)
		_player.call(&"play")
		return stream.get_length()
	return 0


func stop() -> void:
	if is_instance_valid(_player):
		_player.call(&"stop")
