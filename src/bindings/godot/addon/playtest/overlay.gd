extends CanvasLayer
# Draws the runtime's debug picture, and the latest script error, over the game.

const Member := preload("../internal/member.gd")
const Space := preload("../internal/space.gd")

const RANGE := 80.0 # metres from the camera
const FONT_SIZE := 12
const MARGIN := 8.0 # pixels
const PANEL_WIDTH := 620.0 # pixels
const MOST_PANEL_LINES := 7

var runtime: WitsRuntime
var objects: Dictionary[int, Member] = {}
var shows_agents := false
var layers := 0
var error := ""

var selected := 0
var picture := {} # the latest result of draw_lines

var _space: Space
var _canvas := Node2D.new()


func _init(space: Space) -> void:
	_space = space
	layer = 100
	_canvas.draw.connect(_draw_all)
	add_child(_canvas)


func _process(_delta: float) -> void:
	picture = {}
	if shows_agents:
		selected = _agent_under_mouse()
		picture = runtime.draw_lines({
			layers = layers,
			selected = selected,
			selected_layers = ~(WitsRuntime.LAYER_SPEECH | WitsRuntime.LAYER_SOUND | WitsRuntime.LAYER_SQUADS),
			center = _space.view_center(),
			range = RANGE,
		})
	_canvas.queue_redraw()
	set_process(shows_agents)


func _agent_under_mouse() -> int:
	var viewport := _space.viewport
	var is_captured := Input.mouse_mode == Input.MOUSE_MODE_CAPTURED
	var pointer := viewport.get_visible_rect().get_center() if is_captured else viewport.get_mouse_position()
	var nearest := 0
	var least := INF
	for id in objects:
		var object := objects[id]
		if object.is_present and object.has_method(&"why") and not object.call(&"is_dead"):
			var distance := _space.to_screen(object.feet).distance_to(pointer)
			if distance < least:
				least = distance
				nearest = id
	return nearest


func _draw_all() -> void:
	if picture:
		_draw_lines()
		_draw_labels()
	if error:
		_draw_panel(error, Color(0.55, 0.05, 0.05, 0.9), false)
	if picture and selected in objects:
		_draw_panel(_short_why(), Color(0, 0, 0, 0.7), true)


# Without the intents, which would fill the panel.
func _short_why() -> String:
	var kept := PackedStringArray()
	for line in runtime.why(selected).split("\n", false):
		if not line.begins_with("  intent "):
			kept.append(line)
	return "\n".join(kept)


func _draw_lines() -> void:
	var points: PackedVector3Array = picture.points
	var point_colors: PackedColorArray = picture.colors
	var colors := PackedColorArray()
	for i in range(0, points.size(), 2):
		colors.append(Color(point_colors[i], maxf(point_colors[i].a, 0.4))) # the colours of areas are faint
	if points:
		_canvas.draw_multiline_colors(_space.lines_to_screen(points), colors, 1.5)


# A label moves down until it covers no other.
func _draw_labels() -> void:
	var font := ThemeDB.fallback_font
	var taken: Array[Rect2] = []
	for label: Dictionary in picture.labels:
		var point: Vector3 = label.position
		var at := _space.to_screen(point)
		if not _space.viewport.get_visible_rect().has_point(at):
			continue
		var text: String = label.text
		var color: Color = label.color
		var size := font.get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1, FONT_SIZE)
		var box := Rect2(at - Vector2(size.x / 2, 0), Vector2(size.x, FONT_SIZE + 1))
		for other in taken:
			if other.intersects(box):
				box.position.y = other.end.y
		taken.append(box)
		at = (box.position + Vector2(0, FONT_SIZE)).round()
		_canvas.draw_string_outline(font, at, text, HORIZONTAL_ALIGNMENT_LEFT, -1, FONT_SIZE, 4, Color.BLACK)
		_canvas.draw_string(font, at, text, HORIZONTAL_ALIGNMENT_LEFT, -1, FONT_SIZE, Color(color.lightened(0.3), 1))


func _draw_panel(text: String, background: Color, at_bottom: bool) -> void:
	var font := ThemeDB.fallback_font
	var view := _space.viewport.get_visible_rect().size
	var width := minf(PANEL_WIDTH, view.x - MARGIN * 2) if at_bottom else view.x - MARGIN * 2
	var size := font.get_multiline_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, width, FONT_SIZE, MOST_PANEL_LINES)
	var box := Rect2(Vector2.ZERO, size + Vector2.ONE * MARGIN * 2)
	if at_bottom:
		box.position.y = view.y - box.size.y
	_canvas.draw_rect(box, background)
	var at := box.position + Vector2(MARGIN, MARGIN + font.get_ascent(FONT_SIZE))
	_canvas.draw_multiline_string(font, at, text, HORIZONTAL_ALIGNMENT_LEFT, width, FONT_SIZE, MOST_PANEL_LINES)
