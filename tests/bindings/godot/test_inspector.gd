extends "res://tests/sentries.gd"
## The inspector's library, asked as its page would ask it.


## Polls until the inspector has answered, and returns the body.
func fetch(inspector: WitsInspector, route: String, method := HTTPClient.METHOD_GET) -> String:
	var client := HTTPClient.new()
	client.connect_to_host("127.0.0.1", inspector.address().get_slice(":", 2).get_slice("/", 0).to_int())
	var body := PackedByteArray()
	var has_asked := false
	while true:
		client.poll()
		inspector.poll(0)
		match client.get_status():
			HTTPClient.STATUS_CONNECTED when not has_asked:
				var token := "Wits-Token: " + inspector.address().right(32)
				has_asked = client.request(method, route, [token, "Content-Length: 0"]) == OK
			HTTPClient.STATUS_BODY:
				body.append_array(client.read_response_body_chunk())
			HTTPClient.STATUS_RESOLVING, HTTPClient.STATUS_CONNECTING, HTTPClient.STATUS_REQUESTING:
				pass
			_:
				break
	for i in body.size():
		body[i] = body[i] if body[i] >= 32 and body[i] < 127 else 32
	return body.get_string_from_ascii()


func test_the_page_shows_the_game_and_the_events_that_it_read():
	var ai := new_game()
	var square := PackedVector3Array([Vector3.ZERO, Vector3.RIGHT, Vector3(1, 0, 1), Vector3.BACK])
	var shapes := [{polygon = square, what = "crate", up = Vector3.UP}, {lines = square, what = "fence"}]
	var inspector := WitsInspector.open(ai, null, {draw = func(): return shapes})
	play(ai, 0.5, WitsRuntime.EVENT_BARK)
	check("<html" in fetch(inspector, "/"), "the page is served")
	var frame := fetch(inspector, "/frame")
	for word in ["crate", "fence", "patrol"]:
		check(word in frame, word + " is in the frame")
	near(inspector.poll(0.02), 0.02)


func test_the_game_offers_controls_and_takes_input():
	var inputs := []
	var take := func(input: Dictionary):
		inputs.append([input.type, input.control])
		return "out of grenades"
	var ai := new_game()
	var inspector := WitsInspector.open(ai, null, {describe = func(): return {motto = "keep low"}, input = take})
	check("keep low" in fetch(inspector, "/offer"), "the offer is served")
	check("out of grenades" in fetch(inspector, "/input?type=press&control=throw", HTTPClient.METHOD_POST), "refused")
	equal(inputs, [[WitsRuntime.INPUT_PRESS, "throw"]])


func test_an_inspector_follows_another_runtime_and_closes_with_it():
	var first := new_game()
	var second := new_game()
	var inspector := WitsInspector.open(first)
	inspector.watch(second)
	first.destroy()
	play(second, 0.5)
	check("patrol" in fetch(inspector, "/frame"), "the second runtime is shown")
	second.destroy()
	equal(inspector.address(), "")
	expect_error("has been closed")
