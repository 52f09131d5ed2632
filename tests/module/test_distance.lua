-- `distance_cost`: each walk is costed from where the plan's earlier steps leave the agent.
local host = require "wits.host"
local t = require "support"

local STEP, SPEED = 0.05, 10 -- seconds, and metres a second

local function straight(a, b) return math.sqrt((a.x - b.x) ^ 2 + (a.y - b.y) ^ 2) end
local function point(x, y) return { x = x, y = y, z = 0 } end
local function near(actual, expected)
  if math.abs(actual - expected) > 1e-6 then error(actual .. " is not " .. expected, 2) end
end

local SMITH = [[
wits.tuning { toil = 0.1 }
wits.facts { at = wits.location, ore = false, sword = false }
wits.action "go_to" {
  effects = { at = wits.arg }, cost = 1, distance_cost = "toil",
  run = function(agent, place) agent:move_to(place) end,
}
wits.action "mine" {
  choose = function(agent) return agent:places("mine", { limit = 64 }) end,
  requires = { at = wits.arg }, effects = { ore = true },
}
wits.action "forge" {
  choose = function(agent) return agent:places("forge", { limit = 64 }) end,
  requires = { at = wits.arg, ore = true }, effects = { sword = true },
}
wits.goal "arm" { wants = { sword = true }, priority = 1 }
wits.character "smith" { goals = { "arm" }, actions = { "go_to", "mine", "forge" } }
]]

-- One agent at the origin. `route(from, to)` gives the game's answers, `late` ticks late if that is set. The agent
-- walks straight, unless it is `rooted`.
local Game = {}
Game.__index = Game

local function new_game(script, options)
  local game = setmetatable(options or {}, Game)
  game.script, game.at, game.ticks, game.walked = script, point(0, 0), 0, 0
  game.asked, game.owed, game.moves = {}, {}, {}
  local function path_cost(from, to, ticket)
    table.insert(game.asked, ("%g,%g>%g,%g"):format(from.x, from.y, to.x, to.y))
    if not game.late then return game.route(from, to) end
    table.insert(game.owed, { due = game.ticks + game.late, ticket = ticket, cost = game.route(from, to) })
    return host.later
  end
  game.ai = t.new {
    world = { path_cost = game.route and path_cost },
    read_scripts = function() return { ["main.lua"] = 'local wits = require "wits"\n' .. game.script } end,
    expansions_per_tick = game.per_tick, expansions_per_plan = game.per_plan,
  }
  game.agent = assert(game.ai:add_agent { character = game.character or "smith", position = game.at })
  return game
end

function Game:place(kind, x, y, name)
  return assert(self.ai:add_place { kind = kind, name = name, position = point(x, y) })
end

function Game:walk()
  local to = self.move.position
  local left = straight(self.at, to)
  local share = left > SPEED * STEP and SPEED * STEP / left or 1
  self.at = point(self.at.x + (to.x - self.at.x) * share, self.at.y + (to.y - self.at.y) * share)
  self.walked = self.walked + left * share
  assert(self.ai:set_pose(self.agent, self.at))
  if share == 1 then self.move = not assert(self.ai:finish(self.move.command, true)) end
end

function Game:play(seconds)
  for _ = 1, math.floor(seconds / STEP + 0.5) do
    self.ticks = self.ticks + 1
    while self.owed[1] and self.owed[1].due <= self.ticks do
      local answer = table.remove(self.owed, 1)
      self.ai:answer_path(answer.ticket, answer.cost)
    end
    if self.move and not self.rooted then self:walk() end
    assert(self.ai:tick(STEP))
    for event in self.ai:events() do
      assert(event.type ~= "error", event.message)
      if event.type == "cancel" then self.move = nil end
      if event.type == "plan" then self.plan = event.values end
      if event.type == "move" then
        self.move = event
        table.insert(self.moves, ("%g,%g"):format(event.position.x, event.position.y))
      end
    end
  end
  return self
end

-- The best plan on the answers held, with its explanation.
function Game:solve(fact)
  local problem <close> = assert(self.ai:problem(self.agent))
  assert(problem:want(fact or "sword", true))
  return assert(problem:explain())
end

local function smithy(script, options)
  local game = new_game(script or SMITH, options)
  game:place("mine", 100, 0, "pit")
  game:place("forge", -10, 0, "home")
  game:place("forge", 103, 0, "camp")
  return game
end

-- Routes to and from the points with these x are so many metres longer.
local function detours(by_x)
  return function(from, to) return straight(from, to) + (by_x[from.x] or 0) + (by_x[to.x] or 0) end
end

t.test("the smith uses the forge beside the mine, and walks 103 m instead of 210", function()
  local game = smithy(SMITH, { route = straight }):play(30)
  t.same(game.moves, { "100,0", "103,0" })
  near(game.walked, 103)
  near(game.plan.cost, 4 + 10.3)
  t.same(game.asked, { "0,0>100,0", "100,0>103,0" })
end)

t.test("an answered leg is not guessed again by a plan that is made at its start", function()
  local script = SMITH .. [[
    wits.facts { mood = false }
    wits.action "mine" { extends = "mine", run = function(agent) agent:wait(0.2) end }
  ]]
  for _, case in ipairs { { 500, "fact" }, { math.huge, "fact" }, { 500, "reload" } } do
    local detour, cause = table.unpack(case)
    local game = smithy(script, { route = detours { [103] = detour }, late = 6 })
    for tick = 1, 500 do
      if cause == "fact" then assert(game.ai:set_fact(game.agent, "mood", tick % 2 == 0)) end
      if cause == "reload" and tick % 4 == 0 then assert(game.ai:reload()) end
      game:play(STEP)
    end
    t.same(game.moves, { "100,0", "-10,0" })
  end
end)

t.test("plans and their explanations show the metres", function()
  local game = smithy():play(STEP)
  t.same({ game.plan.steps[1].metres, game.plan.steps[2].metres, game.plan.steps[3].metres }, { 100.0, nil, 3.0 })
  local plan = "go_to(pit) [11 for 100 m], mine(pit) [1], go_to(camp) [1.3 for 3 m], forge(camp) [1]"
  t.contains(game:solve().text, plan)
  t.contains(game.ai:why(game.agent), plan)
  assert(game.ai:load(game.ai:save()))
  t.contains(game.ai:why(game.agent), plan)
  t.same(game.ai:describe(game.agent).steps[3].metres, 3.0)
end)

t.test("it follows tuning, extends and a reload, and a character's costs replace it", function()
  local script = SMITH .. [[
    wits.action "trudge" { extends = "go_to", cost = 2 }
    wits.action "hop" { extends = "go_to", distance_cost = wits.remove }
    wits.character "lazy" { extends = "smith", tuning = { toil = 1 } }
    wits.character "flat" { extends = "smith", costs = { go_to = 3 } }
    wits.character "old" { actions = { "trudge", "mine", "forge" } }
    wits.character "hare" { actions = { "hop", "mine", "forge" } }
  ]]
  for character, cost in pairs { lazy = 107, flat = 8, old = 16.3, hare = 4 } do
    near(smithy(script, { character = character }):solve().cost, cost)
  end
  local game = smithy():play(STEP)
  game.script = SMITH:gsub('"toil",', "0.5,")
  assert(game.ai:reload())
  near(game:solve().cost, 4 + 51.5)
end)

t.test("it needs a destination, and a number that is not negative", function()
  local function load(action)
    local files = { ["main.lua"] = 'local wits = require "wits"\n' .. SMITH .. action }
    return host.new { scripts = "ai", read_scripts = function() return files end }
  end
  t.refused('main.lua:18: action "dig" has `distance_cost`, but no destination',
    load 'wits.action "dig" { extends = "mine", distance_cost = 1 }')
  t.refused("distance_cost", load 'wits.action "run" { extends = "go_to", distance_cost = -1 }')
end)

t.test("a question that puts the agent at a place costs the first walk from there", function()
  local game = smithy()
  local problem <close> = assert(game.ai:problem(game.agent))
  assert(problem:want("sword", true) and problem:assume("at", game:place("well", 90, 0)))
  near(problem:solve().cost, 4 + 1.3)
end)

t.test("among 40 mines and 40 forges, only the routes that could win are asked for", function()
  local game = new_game(SMITH, { route = detours { [10] = 500 }, rooted = true })
  for i = 1, 40 do
    game:place("mine", 10 * i, 0)
    game:place("forge", 10 * i + 3, 0)
  end
  game:play(1)
  t.same(game.asked, { "0,0>10,0", "10,0>13,0", "0,0>20,0", "20,0>23,0" })
  t.same(game.moves, { "20,0" })
end)

t.test("late answers turn the agent once, however many guesses they refute", function()
  local walls = {}
  local game = new_game(SMITH, { route = detours(walls), late = 4 })
  for i = 1, 8 do
    local x = (30 + i) * (i % 2 == 0 and 1 or -1)
    walls[x] = i < 8 and (i % 3 == 0 and math.huge or 300) or 0
    game:place("mine", x, 0)
  end
  game:place("forge", 0, 40)
  game:play(20)
  t.same(game.moves, { "-31,0", "38,0", "0,40" })
end)

t.test("a game that never answers gets the straight lines", function()
  near(smithy(SMITH, { route = straight, late = math.huge }):play(30).walked, 103)
end)

t.test("a leg with no route is named, and tried again later", function()
  local is_open = false
  local game = new_game(SMITH, {
    route = function(from, to) return (is_open or from.x ~= 100) and straight(from, to) or math.huge end,
  })
  game:place("mine", 100, 0, "pit")
  game:place("forge", 103, 0, "camp")
  game:play(1)
  t.same(game.moves, {})
  t.contains(game.ai:why(game.agent), "go_to(camp) would provide that, but there is no route to it from pit")
  game:play(60)
  assert(#game.asked < 10, #game.asked)
  is_open = true
  near(game:play(40).walked, 103)
end)

t.test("a route that has lost is asked for again when the level changes", function()
  local walls = { [103] = 400 }
  local game = smithy(SMITH, { route = detours(walls), rooted = true }):play(1)
  near(game.plan.cost, 4 + 21)
  walls[103] = nil
  assert(game.ai:invalidate(point(101, -1), point(102, 1)))
  near(game:play(1).plan.cost, 4 + 10.3)
end)

t.test("a route may be shorter than the straight line", function()
  local game = smithy(SMITH, { route = function(from, to) return straight(from, to) / 2 end })
  near(game:play(STEP).plan.cost, 4 + 5.15)
end)

t.test("too many errands to order still get a plan, which says so", function()
  local game = new_game(SMITH .. [[
    wits.facts { berries = wits.int(0, 20), full = false }
    wits.place_kind "bush" { once = true }
    wits.action "pick" {
      choose = function(agent) return agent:places("bush", { limit = 64 }) end,
      requires = { at = wits.arg }, effects = { berries = wits.add(1) },
    }
    wits.action "eat" { requires = { berries = wits.at_least(12) }, effects = { full = true } }
    wits.character "picker" { actions = { "go_to", "pick", "eat" } }
  ]], { character = "picker" })
  for i = 1, 30 do game:place("bush", 5 * i, 0) end
  local answer = game:solve "full"
  near(answer.cost, 25 + 6)
  t.same(answer.approximate, true)
  t.contains(answer.text, "a cheaper order may exist")
end)

-- ---- Against brute force ----

-- Routes are the shortest ways through a random network of one-way roads, so some are long and some do not exist.
local function random_routes(points)
  local metres, density = {}, 0.15 + math.random() / 2
  for _, a in ipairs(points) do
    metres[a] = {}
    for _, b in ipairs(points) do
      metres[a][b] = (a == b or math.random() < density) and straight(a, b) * (1 + math.random() / 4) or math.huge
    end
  end
  for _, via in ipairs(points) do
    for _, a in ipairs(points) do
      for _, b in ipairs(points) do metres[a][b] = math.min(metres[a][b], metres[a][via] + metres[via][b]) end
    end
  end
  return metres
end

-- Jobs at places: each needs some earlier ones done, and may have to be done several times. A job either requires the
-- agent to be there, or walks there itself.
local function random_layout()
  local layout = { points = { point(0, 0) }, jobs = {}, rate = math.random(1, 20) / 40, step = math.random(0, 2) }
  local taken = { ["0 0"] = true }
  local function add_places(kind, count)
    local places = {}
    while #places < count do
      local at = point(3 * math.random(-15, 15), 3 * math.random(-15, 15))
      if not taken[at.x .. " " .. at.y] then
        taken[at.x .. " " .. at.y], at.kind = true, kind
        table.insert(places, at)
        table.insert(layout.points, at)
      end
    end
    return places
  end
  for index = 1, math.random(1, 4) do
    local job = { times = math.random() < 0.3 and 2 or 1, cost = math.random(0, 3), after = {} }
    job.walks, job.once = math.random() < 0.25, math.random() < 0.3
    job.places = add_places("site" .. index, math.random(1, 4))
    for earlier = 1, index - 1 do job.after[earlier] = math.random() < 0.5 or nil end
    layout.jobs[index] = job
  end
  layout.stops = add_places("stop", math.random() < 0.4 and 3 or 0)
  layout.fare, layout.ride_rate = math.random(1, 6), layout.rate * math.random(0, 2) / 4
  layout.metres = random_routes(layout.points)
  return layout
end

local function script_of(layout)
  local lines = { "wits.facts { at = wits.location }" }
  local function add(...) table.insert(lines, string.format(...)) end
  local run = "run = function(agent) agent:wait(1000) end"
  add("wits.action 'go_to' { effects = { at = wits.arg }, cost = %d, distance_cost = %.17g, %s }",
    layout.step, layout.rate, run)
  add([[wits.action 'ride' { choose = function(agent) return agent:places("stop") end,
    effects = { at = wits.arg }, cost = %d, distance_cost = %.17g, %s }]], layout.fare, layout.ride_rate, run)
  local actions, wants = #layout.stops > 0 and "'go_to', 'ride'" or "'go_to'", ""
  for index, job in ipairs(layout.jobs) do
    local requires = job.walks and "" or "at = wits.arg, "
    for earlier in pairs(job.after) do requires = requires .. ("done%d = wits.at_least(1), "):format(earlier) end
    add("wits.facts { done%d = wits.int(0, %d) }", index, job.times)
    add("wits.place_kind 'site%d' { once = %s }", index, job.once)
    add([[wits.action 'job%d' { choose = function(agent) return agent:places("site%d") end, cost = %d, %s,
      requires = { %s }, effects = { done%d = wits.add(1), %s }, distance_cost = %s }]],
      index, index, job.cost, run, requires, index, job.walks and "at = wits.arg" or "",
      job.walks and ("%.17g"):format(layout.rate) or "nil")
    actions = actions .. (", 'job%d'"):format(index)
    wants = wants .. ("done%d = wits.at_least(%d), "):format(index, job.times)
  end
  add("wits.goal 'work' { wants = { %s }, priority = 1 }", wants)
  add("wits.character 'smith' { goals = { 'work' }, actions = { %s } }", actions)
  return table.concat(lines, "\n")
end

-- Tries every order of jobs and places, with or without a ride before each walk.
local function cheapest(layout)
  local metres, done, used, known = layout.metres, {}, {}, {}
  local function walk(from, to)
    local best = layout.rate * metres[from][to]
    for _, stop in ipairs(layout.stops) do
      local ride = layout.ride_rate > 0 and layout.ride_rate * metres[from][stop] or 0
      best = math.min(best, layout.fare + ride + layout.rate * metres[stop][to])
    end
    return best
  end
  local function rest(at)
    local key = { tostring(at), table.concat(done, " ") }
    for _, place in ipairs(layout.points) do key[#key + 1] = used[place] and "x" or "-" end
    key = table.concat(key)
    if known[key] then return known[key] end
    local best, is_finished = math.huge, true
    for index, job in ipairs(layout.jobs) do
      local is_ready = done[index] < job.times
      is_finished = is_finished and not is_ready
      for earlier in pairs(job.after) do is_ready = is_ready and done[earlier] > 0 end
      for _, place in ipairs(is_ready and job.places or {}) do
        if not used[place] then
          local cost = job.cost + (place == at and 0 or walk(at, place) + (job.walks and 0 or layout.step))
          done[index], used[place] = done[index] + 1, job.once
          best = math.min(best, cost + rest(place))
          done[index], used[place] = done[index] - 1, nil
        end
      end
    end
    known[key] = is_finished and 0 or best
    return known[key]
  end
  for index in ipairs(layout.jobs) do done[index] = 0 end
  return rest(layout.points[1])
end

local function game_of(layout, options)
  local by_position = {}
  for _, at in ipairs(layout.points) do by_position[at.x * 1000 + at.y] = at end
  function options.route(a, b) return layout.metres[by_position[a.x * 1000 + a.y]][by_position[b.x * 1000 + b.y]] end
  options.rooted, options.per_plan = true, 100000
  local game = new_game(script_of(layout), options)
  for _, at in ipairs { table.unpack(layout.points, 2) } do game:place(at.kind, at.x, at.y) end
  return game
end

-- Plays until the agent has stopped asking and searching. Returns the cost of its plan.
local function settle(game, each_tick)
  local quiet = 0
  while quiet < 12 do
    local asked = #game.asked
    game:play(STEP)
    if each_tick then each_tick() end
    local is_busy = #game.asked > asked or game.ai:describe(game.agent).goals[1].verdict == "searching"
    quiet = is_busy and 0 or quiet + 1
  end
  local explained = game.ai:describe(game.agent)
  if explained.goals[1].verdict == "no_plan" then return math.huge end
  local problem <close> = assert(game.ai:problem(game.agent))
  assert(problem:want_goal "work")
  local best = problem:solve()
  assert(best.status == "found" or game.late, best.status)
  return game.late and (best.cost or math.huge) or game.plan.cost
end

t.test("plans cost what brute force finds, on random layouts", function()
  local possible, rounds = 0, 150 * (tonumber(os.getenv "WITS_ROUNDS") or 1)
  for seed = 1, rounds do
    math.randomseed(seed)
    local layout = random_layout()
    local expected = cheapest(layout)
    local cost = settle(game_of(layout, { late = seed % 5 == 0 and 1 or nil }))
    assert(cost == expected or math.abs(cost - expected) < 1e-6, ("seed %d: %g, not %g"):format(seed, cost, expected))
    possible = possible + (expected < math.huge and 1 or 0)
  end
  assert(possible > rounds / 2 and possible < rounds, possible)
end)

t.test("a search that is saved and loaded on every tick asks the same and finds the same", function()
  for seed = 1, 12 do
    math.randomseed(seed)
    local layout = random_layout()
    local plain, saved = game_of(layout, { per_tick = 200 }), game_of(layout, { per_tick = 200 })
    t.same(settle(saved, function() assert(saved.ai:load(saved.ai:save())) end), settle(plain))
    t.same({ saved.asked, saved.ticks }, { plain.asked, plain.ticks })
  end
end)

t.test("a saved decision keeps the metres of a walk, whether its destination is a place or a bare point", function()
  local to_a_point = SMITH:gsub('agent:places%("mine", { limit = 64 }%)', "{ wits.vector(100, 0, 0) }")
  for _, script in ipairs { SMITH, to_a_point } do
    local game = smithy(script):play(1)
    local before = game.ai:history(game.agent)
    near(before[1].steps[1].metres, 100)
    assert(game.ai:load(game.ai:save()))
    t.same(game.ai:history(game.agent), before)
  end
end)

t.run()
