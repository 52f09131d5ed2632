extends CanvasLayer
# Speech bubbles, drawn above their speakers.

const Member := preload("member.gd")
const Space := preload("space.gd")

const ABOVE_HEAD := Vector3(0, 2.1, 0) # metres
const EARSHOT := 45.0 # metres from the camera
const FONT_SIZE := 14
const MOST_WIDTH := 240.0 # pixels
const PADDING := Vector2(7, 3) # pixels
const RAISED := 18.0 # pixels

var lines: Dictionary[Member, String] = {}

var _seconds_left: Dictionary[Member, float] = {}
var _space: Space
var _canvas := Node2D.new()
var _bubble := StyleBoxFlat.new()


func _init(space: Space) -> void:
	_space = space
	layer = 0
	_bubble.bg_color = Color(1, 1, 1, 0.9)
	_bubble.set_corner_radius_all(7)
	_canvas.draw.connect(_draw_bubbles)
	add_child(_canvas)


func _process(delta: float) -> void:
	for speaker: Member in lines.keys():
		_seconds_left[speaker] -= delta
		if _seconds_left[speaker] <= 0:
			hide_line(speaker)
	_canvas.queue_redraw()
	set_process(not lines.is_empty())


func show_line(speaker: Member, text: String, seconds: float) -> void:
	lines[speaker] = text
	_seconds_left[speaker] = seconds
	set_process(true)


func hide_line(speaker: Member) -> void:
	lines.erase(speaker)
	_seconds_left.erase(speaker)


func clear() -> void:
	lines.clear()
	_seconds_left.clear()
	_canvas.queue_redraw()


func _draw_bubbles() -> void:
	var font := ThemeDB.fallback_font
	for speaker in lines:
		var at := _space.to_screen(speaker.feet + ABOVE_HEAD)
		if not at.is_finite() or speaker.feet.distance_to(_space.view_center()) > EARSHOT:
			continue
		var size := font.get_multiline_string_size(lines[speaker], HORIZONTAL_ALIGNMENT_LEFT, MOST_WIDTH, FONT_SIZE)
		var corner := (at - Vector2(size.x / 2, size.y + RAISED)).round()
		var screen := _canvas.get_viewport_rect()
		if screen.has_point(at): # the line of a speaker at the edge stays whole
			corner = corner.min(screen.end - size - PADDING).max(screen.position + PADDING).round()
		_canvas.draw_style_box(_bubble, Rect2(corner - PADDING, size + PADDING * 2))
		corner.y += font.get_ascent(FONT_SIZE)
		_canvas.draw_multiline_string(
			font, corner, lines[speaker], HORIZONTAL_ALIGNMENT_LEFT, MOST_WIDTH, FONT_SIZE, -1, Color.BLACK
		)
