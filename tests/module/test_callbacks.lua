-- The library's calls into the game, and what becomes of their errors.
local host = require "wits.host"
local t = require "support"

local function sees(ai, seconds)
  return #t.play(ai, seconds).bark > 0
end

t.test("world.visible decides what is seen", function()
  local clear, asked = false, nil
  local ai <close>, guard, player = t.standoff {
    world = { visible = function(...) asked = { ... } return clear end },
  }
  assert(not sees(ai, 2))
  t.same({ asked[1].x, asked[2].x, asked[3], math.type(asked[4]), asked[5], asked[6] },
    { 0.0, 5.0, "sight", "integer", guard, player })
  clear = true
  assert(ai:invalidate({ -9, -9, -9 }, { 9, 9, 9 }) and sees(ai, 2))
end)

t.test("rays and path costs may be answered on a later frame", function()
  local rays, paths = {}, {}
  local ai <close>, guard = t.standoff {
    world = {
      visible = function(_, _, _, ticket) rays[#rays + 1] = ticket return host.later end,
      path_cost = function(_, to, ticket) paths[ticket] = to.y return host.later end,
    },
  }
  ai:add_place { kind = "weapon", position = { 0, 3, 0 } }
  local far = ai:add_place { kind = "weapon", position = { 0, 9, 0 } }
  assert(not sees(ai, 1) and #rays > 0)
  local answered, heading
  for _ = 1, 60 do
    while #rays > 0 do
      answered = table.remove(rays)
      ai:answer_ray(answered, true)
    end
    for ticket, y in pairs(paths) do
      paths[ticket] = nil
      assert(ai:answer_path(ticket, y > 5 and 9 or 50))
    end
    heading = t.play(ai, 0.05).action_start[1] or heading
  end
  t.same({ heading.agent, heading.arg }, { guard, far })
  t.refused("", ai:answer_ray(answered, true))
end)

t.test("path costs, light and rooms come from the game", function()
  local rooms = 0
  local light = 0
  local ai <close>, guard, player = t.standoff {
    world = {
      path_cost = function(_, to) return to.y > 5 and 9 end,
      light = function() return light end,
      room = function(point) rooms = rooms + 1 return point.x > 2 and 2 or 1 end,
    },
  }
  ai:set_pose(player, { 12, 0, 0 })
  t.play(ai, 0.3)
  local in_the_dark = ai:detection(guard, player).meter
  ai:forget(guard)
  light = 1
  t.play(ai, 0.3)
  assert(ai:detection(guard, player).meter > in_the_dark)
  ai:add_place { kind = "weapon", position = { 0, 3, 0 } }
  local far = ai:add_place { kind = "weapon", position = { 0, 9, 0 } }
  ai:set_rooms(2, { { room_a = 1, room_b = 2, position = { 2, 0, 0 } } })
  ai:noise { position = { 3, 0, 0 } }
  local events = t.play(ai, 5)
  t.same({ events.action_start[#events.action_start].arg, events.error, rooms > 0 }, { far, {}, true })
end)

t.test("any error in a callback is one error event that starts with its line", function()
  for part, visible in pairs {
    ["boom"] = function() error "boom" end,
    ["bare"] = function() error("bare", 0) end,
    ["table value"] = function() error {} end,
    ["described"] = function() error(setmetatable({}, { __tostring = function() return "described" end })) end,
    ["worse"] = function() error(setmetatable({}, { __tostring = function() error "worse" end })) end,
    ["yield"] = function() coroutine.yield() end,
    ["overflow"] = function() local function deeper() return ("x"):gsub("x", deeper) end return deeper() end,
  } do
    local ai <close> = t.standoff { world = { visible = visible } }
    local events = coroutine.wrap(t.play)(ai, 0.5)
    t.same({ #events.error, events.bark }, { 1, {} })
    assert(events.error[1].message:find "^[^:]*test_callbacks.lua:%d+: ", events.error[1].message)
    t.contains(events.error[1].message, part)
    assert(ai:errors()[1].count > 1)
  end
end)

t.test("a callback's result of the wrong kind is an error event", function()
  for _, result in ipairs { "bright", 0 / 0, -1, host.later } do
    local ai <close> = t.standoff { world = { light = function() return result end } }
    local events = t.play(ai, 2)
    assert(events.error[1].message:find "^[^:]*:%d+: world.light: the result must be", events.error[1].message)
    t.same(#events.bark, 1)
  end
end)

local function ask(answer, question)
  local ai <close> = t.new()
  local asker = ai:add_agent { character = "asker" }
  ai:set_var(asker, "question", question)
  ai:register("ask", function(...) return answer(ai, ...) end)
  local events = t.play(ai, 0.3)
  return ai:var(asker, "answer"), events.error[1] and events.error[1].message, asker
end

t.test("a registered function gets the agent and the arguments, and its result reaches the script", function()
  local answer, problem, asker = ask(function(_, ...) return { ... } end, { list = { 1, "two" } })
  t.same({ answer, problem }, { { asker, { list = { 1, "two" } }, 2 } })
  t.same(ask(function() return ("long"):rep(50) end), ("long"):rep(50))
  t.same(ask(function() return false end), false)
end)

t.test("an error in a registered function is the script's, with both lines", function()
  local _, problem = ask(function() error "no idea" end)
  assert(problem:find "^[^:]*cast.lua:%d+:.*test_callbacks.lua:%d+: no idea", problem)
  t.contains(select(2, ask(function() return print end)), "ask: the result must be")
end)

t.test("a registered function may replace or remove itself", function()
  for _, replacement in ipairs { print, false } do
    t.same(ask(function(ai)
      assert(ai:register("ask", replacement or nil))
      collectgarbage()
      return "last words"
    end), "last words")
  end
end)

t.test("a callback may call back in, but not tick, reload, add or close", function()
  local answer, problem = ask(function(ai, asker)
    t.refused("callback", ai:tick(1))
    t.refused("callback", ai:reload())
    t.refused("callback", ai:add_entity {})
    t.refused("callback", ai:close())
    t.raises("must be", ai.set_fact, ai, "who")
    for _ in ai:events() do collectgarbage() end
    assert(coroutine.wrap(ai.set_fact)(ai, asker, "clips", 3))
    return ai:fact(asker, "clips")
  end)
  t.same({ answer, problem }, { 3 })
end)

t.test("callbacks run on the thread that ticks, whichever made the runtime", function()
  local threads = {}
  local ai <close> = coroutine.wrap(t.standoff) {
    world = { visible = function() threads[coroutine.running()] = true end },
  }
  collectgarbage()
  local ticker = coroutine.create(t.play)
  assert(coroutine.resume(ticker, ai, 1))
  t.same(threads, { [ticker] = true })
  t.play(ai, 1)
  assert(threads[coroutine.running()])
end)

t.test("one runtime can be ticked from another's callback", function()
  local inner <close> = t.standoff { world = { visible = function() return true end } }
  local outer <close> = t.standoff { world = { visible = function() return inner:tick(0.05) end } }
  assert(sees(outer, 2) and inner:time() > 0)
end)

t.test("the log hears errors, and its own become events", function()
  local heard = {}
  local ai <close> = t.new { log = function(...) heard[#heard + 1] = { ... } error "deaf" end }
  ai:report_error "game.lua:1: oops"
  local errors = t.play(ai, 0.05).error
  t.same({ heard, #errors }, { { { "error", "game.lua:1: oops" } }, 2 })
  t.contains(errors[2].message, "deaf")
end)

t.test("a pack that cannot be read says why", function()
  t.refused("torn", host.new { scripts = "ai", read_scripts = function() error "torn" end })
  t.refused("no ai", host.new { scripts = "ai", read_scripts = function(root) return nil, "no " .. root end })
  t.refused("a.lua must be", host.new { scripts = "ai", read_scripts = function() return { ["a.lua"] = 1 } end })
  local pack = { ["cast.lua"] = t.cast }
  local ai <close> = t.new { read_scripts = function() return pack end }
  pack = nil
  t.refused("", ai:reload())
  t.contains(t.play(ai, 0.05).error[1].message, "read_scripts: the result must be a table")
end)

t.test("world.steps is the board on which a monster flees, a turn at a time", function()
  local ai <close> = t.new {
    turn_based = true,
    read_scripts = function() return { ["cast.lua"] = 'require "wits.monster"' } end,
    world = { steps = function(from) return { { from.x, from.y - 1, 0 }, { from.x, from.y + 1, 0 } } end },
  }
  local goblin = ai:add_agent { character = "monster", team = "red", position = { 0, 0, 0 } }
  ai:add_entity { team = "blue", position = { 0, 2, 0 } }
  assert(ai:set_prop(goblin, "health", 10) and ai:think(goblin))
  local moves = {}
  for event in ai:events() do
    if event.type == "move" then moves[#moves + 1] = { event.position.x, event.position.y } end
  end
  t.same(moves, { { 0.0, -1.0 } })
end)

t.run()
