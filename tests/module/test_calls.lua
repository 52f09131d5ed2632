-- The methods of a runtime: what they do, what they refuse, and what they raise.
local host = require "wits.host"
local t = require "support"

t.test("a soldier fetches a weapon and fires, in events that are plain tables", function()
  local ai <close>, guard = t.standoff()
  local rack = ai:add_place { kind = "weapon", position = { 2, 3, 0 } }
  local events = t.play(ai, 4, function(event)
    if event.type == "move" then assert(ai:set_pose(event.agent, event.position)) end
    if event.command and event.type ~= "cancel" then assert(ai:finish(event.command, true, "hit")) end
  end)
  t.same(events.error, {})
  local move = events.move[1]
  t.same({ move.agent, move.position, move.values }, { guard, { x = 2.0, y = 3.0, z = 0.0 }, { pace = "run" } })
  t.same({ getmetatable(move), math.type(move.command), math.type(move.time) }, { nil, "integer", "float" })
  t.same({ events.use[1].object, events.animate[1].name, events.goal[1].name }, { rack, "fire", "kill" })
  t.same({ events.action_start[1].name, events.action_start[1].arg }, { "go_to", rack })
  t.same({ events.action_stop[1].name, events.action_stop[1].reason }, { "go_to", "done" })
  t.same({ events.bark[1].name, events.bark[1].text }, { "saw_enemy", "Contact!" })
  t.same({ ai:var(guard, "result"), ai:fact(guard, "at"), ai:time() }, { "hit", rack, 4.0 })
end)

t.test("scripts are read from disk, and a failed reload keeps the old rules", function()
  local stem = os.tmpname()
  local path = stem .. ".lua"
  local function save(source)
    local file <close> = assert(io.open(path, "wb"))
    file:write(source)
  end
  save(t.cast)
  local ai <close> = assert(host.new { scripts = path, seed = -1, watch = false, up = "z" })
  t.same(ai:reload(), true)
  save "local x = = 1"
  t.refused(".lua:1:", ai:reload())
  t.refused(".lua:1:", host.new { scripts = path })
  os.remove(path)
  os.remove(stem)
  t.refused(path, host.new { scripts = path })
  t.refused("scripts", host.new {})
  local reloads = t.play(ai, 0.05).reload
  t.same({ #reloads, reloads[1].ok, reloads[2].ok }, { 2, true, false })
  t.contains(reloads[2].message, ".lua:1:")
  assert(ai:add_agent { character = "soldier" })
end)

t.test("what a game meets in play gives nil and a message", function()
  local ai <close>, guard, player = t.standoff()
  ai:set_fact(guard, "armed", true)
  local command = t.play(ai, 2).animate[1].command
  t.refused("soldier", ai:add_agent { character = "soldeir" })
  t.refused("clips", ai:set_fact(guard, "clip", 1))
  t.refused("clips", ai:fact(guard, "clip"))
  t.refused("armed", ai:set_fact(guard, "armed", 1))
  t.refused("position", ai:set_pose(player, { 0 / 0, 0, 0 }))
  t.refused("seconds", ai:tick(0 / 0))
  t.refused("radius", ai:noise { position = { 0, 0, 0 }, radius = -1 })
  assert(ai:remove(guard))
  t.same(t.play(ai, 0.05).cancel[1].command, command)
  t.refused("", ai:finish(command, true))
  t.same({ ai:exists(guard), ai:exists(player), ai:exists(nil), ai:exists(-1) }, { false, true, false, false })
  for _, name in ipairs { "remove", "think", "why", "history", "describe", "problem", "key", "forget", "damage" } do
    t.refused("", ai[name](ai, guard))
  end
end)

t.test("a mistake in the game's code raises an error that names the line and the field", function()
  local ai <close>, guard = t.standoff()
  local _, message = pcall(function() ai:tick "soon" end)
  assert(message:find "test_calls.lua:%d+: ai:tick: seconds must be a number, not a string", message)
  t.raises('unknown key "postion"', ai.add_entity, ai, { postion = { 0, 0, 0 } })
  t.raises('unknown key "1"', ai.noise, ai, { "shot" })
  t.raises("team must be a string", ai.add_entity, ai, { team = 1 })
  t.raises("no number for z", ai.add_entity, ai, { position = { 1, 2 } })
  t.raises("facing must be a point", ai.set_pose, ai, guard, { 0, 0, 0 }, 90)
  t.raises("object must be an integer", ai.remove, ai, 1.5)
  t.raises("succeeded must be a boolean", ai.finish, ai, 1)
  t.raises("zero byte", ai.fact, ai, guard, "armed\0")
  t.raises("neutral, allied, hostile", ai.set_relation, ai, "red", "blue", "friends")
  t.raises("colon", ai.tick, 1)
  t.raises('unknown key "visble"', t.new, { world = { visble = print } })
  t.raises("visible must be a function", t.new, { world = { visible = true } })
  t.raises("rays_per_tick must be from 0", t.new, { rays_per_tick = -1 })
end)

t.test("no method crashes, whatever it is given", function()
  local ai <close>, guard = t.standoff()
  local grid <close> = host.new_grid { width = 4, height = 4 }
  local problem <close> = ai:problem(guard)
  local loop = {}
  loop[1] = loop
  local junk = {
    guard, guard, 0, -1, 1, 2, math.maxinteger, 0.5, 0 / 0, math.huge, "", "clips", "sight", "wall", true, false, {},
    loop, { 1, 2, 3 }, { 1, 1 }, { { 0, 0, 0 } }, { guard }, { position = { 1e300, 0, 0 } }, print, host.id(guard), ai,
  }
  math.randomseed(1)
  local function any() return junk[math.random(#junk + 4)] end
  local worked = 0
  for _, object in ipairs { problem, grid, ai } do
    local names = {}
    for name in pairs(getmetatable(object).__index) do
      if name ~= "close" and name ~= "remove" and name ~= "save_file" then names[#names + 1] = name end
    end
    table.sort(names)
    for _, name in ipairs(names) do
      for _ = 1, 1500 do
        local ok, result, message = pcall(object[name], object, any(), any(), any(), any())
        assert(ok or result:find(":" .. name .. ": ", 1, true), result)
        assert(message == nil or (result == nil and #message > 0), name)
        worked = worked + (ok and result and 1 or 0)
      end
    end
  end
  assert(worked > 10000 and ai:tick(1))
end)

t.test("objects are moved, renamed, suspended and told apart by key", function()
  local ai <close>, guard, player = t.standoff()
  local crate = ai:add_place { kind = "crate", name = "big", key = math.mininteger, radius = 2, props = { n = 1 } }
  assert(ai:set_poses({ player, crate }, { { 1, 2, 3 }, { x = 4, y = 5, z = 6 } }, { { 0, 1, 0 }, { 0, 1, 0 } }))
  assert(ai:set_prop(crate, "open", true))
  local described = ai:describe(crate)
  t.same({ described.position.z, described.props, ai:key(crate) }, { 6.0, { n = 1, open = true }, math.mininteger })
  t.raises("positions has 1 items, but objects has 2", ai.set_poses, ai, { player, crate }, { { 0, 0, 0 } })
  assert(ai:set_pose(player, { 5, 0, 0 }))
  assert(ai:set_team(player, "green") and ai:set_relation("red", "green", "allied"))
  t.same(t.play(ai, 2).bark, {})
  assert(ai:set_team(player, "blue") and ai:suspend(guard, true))
  t.same(t.play(ai, 2).bark, {})
  assert(ai:suspend(guard, false))
  t.same(#t.play(ai, 2).bark, 1)
  assert(ai:register("ask", function() end) and ai:set_character(guard, "asker") and ai:think(guard))
  t.same(t.play(ai, 0.05).animate[1].name, "nod")
  t.same(ai:set_think_rate(guard, 0.5), true)
  t.same(ai:set_think_rate(guard, 0), nil)
  t.same(ai:signal(guard, "marker", { frame = 3 }), true)
end)

t.test("perception is fed and read", function()
  local ai <close>, guard, player = t.standoff()
  assert(ai:set_visibility(player, 0) and ai:set_difficulty "hard" and ai:set_sense_rate(guard, 2))
  assert(ai:set_stance(player, "crouch") and ai:set_sample_points(player, { { 0, 0, 1 }, { 0, 0, 2 } }))
  assert(ai:set_group(guard, 3) and ai:set_off_screen(guard, false) and ai:set_aspect(player, "ordinary"))
  assert(ai:set_rooms(2, { { room_a = 1, room_b = 2, position = { 1, 0, 0 }, width = 2, openness = 0.5 } }))
  assert(ai:set_portal_openness(1, 1) and ai:mark_change(player, "moved") and ai:mark_change(player))
  t.refused("portal", ai:set_portal_openness(2, 1))
  t.play(ai, 1)
  t.same(ai:detection(nil, player).meter, 0.0)
  for _, alarm in ipairs {
    function() return ai:noise { kind = "shot", position = { 3, 4, 0 }, radius = 20, source = player } end,
    function() return ai:damage(guard, { kind = "bullet", amount = 5, from = { 9, 0, 0 }, props = { n = 1 } }) end,
    function() return math.type(ai:remember(guard, { type = "contact", about = player, position = { 1, 1, 0 } })) end,
  } do
    assert(ai:forget(guard))
    t.same(ai:describe(guard).memories, {})
    assert(alarm())
    t.play(ai, 0.2)
    assert(#ai:describe(guard).memories > 0)
  end
  ai:set_visibility(player, 1)
  t.play(ai, 3)
  local seen = ai:detection(guard, player)
  t.same({ seen.observer, seen.meter, seen.in_sight, seen.awareness }, { guard, 1.0, true, "combat" })
end)

t.test("barks are asked for, held, ended and listed", function()
  local ai <close> = t.new()
  local guard = ai:add_agent { character = "soldier" }
  assert(ai:say(guard, "hello", nil, { n = 1 }))
  local line = t.play(ai, 0.05).bark[1].values.line
  assert(ai:hold_bark(guard, line, math.huge))
  assert(ai:set_language() and ai:language() == nil and not ai:set_language "fr")
  t.play(ai, 5)
  assert(ai:finish_bark(guard, line))
  t.refused("not saying", ai:finish_bark(guard))
  t.same({ ai:list_barks()[2].id, ai:list_barks()[2].text }, { line, "Hello." })
end)

t.test("explanations are plain tables", function()
  local ai <close>, guard = t.standoff()
  t.play(ai, 2)
  t.contains(ai:why(guard), "kill")
  t.contains(ai:why_not(guard, "shoot").text, "shoot")
  assert(#ai:history(guard) > 0 and next(ai:describe_scripts()) and ai:statistics().barks.spoken == 1)
  t.same({ type(ai:warnings()), ai:errors() }, { "table", {} })
  ai:report_error "game.lua:3: oops"
  t.same({ ai:next_event().message, ai:next_event(), ai:errors()[1].count }, { "game.lua:3: oops", nil, 1 })
  assert(host.version():find "^%d+%.%d+%.%d+$" and host.event_types()[1] == "move")
end)

t.test("a problem is solved and explained", function()
  local ai <close>, guard = t.standoff()
  local problem <close> = ai:problem(guard)
  assert(problem:want_goal "kill")
  t.same({ problem:solve().status, problem:solve().plan }, { "impossible" })
  local rack = ai:add_place { kind = "weapon", position = { 3, 4, 0 } }
  local solution = problem:solve()
  t.same({ solution.status, solution.cost, solution.plan }, { "found", 8.0, { "go_to", "pick_up", "shoot" } })
  t.same(problem:solve(1).status, "gave_up")
  assert(problem:assume("at", rack) and problem:want("clips", 2, "at_most"))
  t.same(problem:solve().plan, { "pick_up", "shoot" })
  t.contains(problem:explain().text, "pick_up")
  t.contains(problem:why_not("go_to").text, "go_to")
  t.refused("armed", problem:assume("armde", true))
  assert(problem:want("stance", "crouch"))
  t.same(problem:solve().status, "impossible")
end)

t.run()
