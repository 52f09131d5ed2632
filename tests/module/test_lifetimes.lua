-- Closing and collecting, in every order. A build with the sanitizers also finds what these would leak.
local host = require "wits.host"
local t = require "support"

t.test("a closed runtime raises, and may be closed again", function()
  local kept, problem
  do
    local ai <close>, guard = t.standoff()
    kept, problem = ai, ai:problem(guard)
  end
  t.raises("wits.runtime is closed", kept.tick, kept, 1)
  t.raises("wits.problem is closed", problem.solve, problem)
  t.same({ kept:close(), problem:close() }, { true, true })
end)

t.test("a loop over events may tick, and ends when the runtime is closed", function()
  local ai = t.new()
  for line = 1, 3 do ai:report_error(("game.lua:%d: oops"):format(line)) end
  local seen = {}
  for event in ai:events() do
    seen[#seen + 1] = event
    assert(ai:tick(0))
    if #seen == 2 then ai:close() end
  end
  t.same({ #seen, seen[1].message }, { 2, "game.lua:1: oops" })
end)

t.test("a runtime that only its own callbacks refer to is collected", function()
  local alive = setmetatable({}, { __mode = "k" })
  for _ = 1, 20 do
    local ai
    ai = t.standoff { world = { visible = function() return ai:time() > 0 end } }
    ai:register("ask", function() return ai end)
    t.play(ai, 0.2)
    alive[ai] = true
  end
  collectgarbage()
  collectgarbage()
  t.same(next(alive), nil)
end)

t.test("a problem and an iterator keep their runtime, and a runtime its callbacks and its grid", function()
  local problem, events
  do
    local ai, guard = t.standoff { world = host.new_grid { width = 9, height = 9 } }
    ai:add_place { kind = "weapon", position = { 4.5, 4.5, 0 } }
    problem = ai:problem(guard)
    local other = t.new()
    other:report_error "game.lua:1: oops"
    events = other:events()
  end
  collectgarbage()
  assert(problem:want_goal "kill")
  t.same({ problem:solve().status, events().type }, { "found", "error" })
end)

t.test("a grid that is closed goes on serving its runtime", function()
  local grid = host.new_grid { width = 9, height = 9 }
  local ai <close> = t.standoff { world = grid }
  assert(grid:close())
  t.raises("wits.grid is closed", t.new, { world = grid })
  t.same(#t.play(ai, 2).bark, 1)
end)

t.test("problems and their runtime are closed in any order", function()
  math.randomseed(3)
  for _ = 1, 40 do
    local ai, guard = t.standoff()
    local objects = { ai, ai:problem(guard), ai:problem(guard), ai:problem(guard) }
    local open = true
    for _ = 1, math.random(0, 4) do
      local object = table.remove(objects, math.random(#objects))
      assert(object:close())
      open = open and object ~= ai
      for _, left in ipairs(objects) do t.same(pcall(left.solve or left.time, left), open) end
    end
  end
  collectgarbage()
end)

t.test("a finaliser may change what a method is in the middle of reading", function()
  local ai <close>, guard = t.standoff()
  local grid <close> = host.new_grid { width = 40, height = 40 }
  local big = {}
  for i = 1, 500 do big[i] = { "item " .. i } end
  local reading, interruptions = false, 0
  local function arm()
    setmetatable({}, {
      __gc = function()
        if reading == nil then return end
        arm()
        if not reading then return end
        interruptions = interruptions + 1
        ai:set_var(guard, "big", big)
        grid:reachable_cells({ 30, 30, 0 }, 2)
      end,
    })
  end
  arm()
  ai:set_var(guard, "big", big)
  local cells = grid:reachable_cells { 1, 1, 0 }.cells
  while interruptions < 20 do
    reading = true
    local var, area = ai:var(guard, "big"), grid:reachable_cells { 1, 1, 0 }
    reading = false
    for i = 1, 5 do t.same({ var[i * 100], area.cells[i] }, { big[i * 100], cells[i] }) end
  end
  reading = nil
end)

t.test("an argument's metamethod cannot close the runtime under the call", function()
  local ai <close>, guard = t.standoff()
  local point = setmetatable({}, { __index = function() t.refused("closed", ai:close()) return 1 end })
  assert(ai:set_pose(guard, point))
end)

t.run()
