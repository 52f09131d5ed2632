-- Where agents will and will not go: routes, failed moves, posts, hazards, and the rehearsal of tactics.
local host = require "wits.host"
local t = require "support"

local STEP, SPEED = 0.05, 4 -- seconds, and metres a second

local function distance(a, b) return math.sqrt((a.x - b.x) ^ 2 + (a.y - b.y) ^ 2 + (a.z - b.z) ^ 2) end

local function point(x, y, z) return { x = x, y = y, z = z or 0 } end

-- A game in which bodies walk straight. A move fails at once unless `is_open(destination)`. With `answers`, the world
-- says the same when it is asked: "now", or so many ticks late.
local Game = {}
Game.__index = Game

local function new_game(script, is_open, answers, visible)
  local game = setmetatable({
    is_open = is_open, bodies = {}, pending = {}, owed = {}, log = {}, failures = {}, ticks = 0,
  }, Game)
  local function path_cost(from, to, ticket, _, _, _, hazards)
    local cost = game.is_open(to) and distance(from, to) or math.huge
    game.hazards = hazards or game.hazards
    if answers == "now" then return cost end
    table.insert(game.owed, { due = game.ticks + answers, ticket = ticket, cost = cost })
    return host.later
  end
  game.ai = t.new {
    world = { path_cost = answers and path_cost or nil, visible = visible },
    read_scripts = function() return { ["main.lua"] = 'local wits = require "wits"\n' .. script } end,
  }
  return game
end

function Game:add(character, position, is_armed)
  local id = assert(self.ai:add_agent { character = character, team = "red", position = position })
  table.insert(self.bodies, { id = id, position = position })
  for fact, value in pairs(is_armed and { armed = true, loaded = true, clips = 9 } or {}) do
    assert(self.ai:set_fact(id, fact, value))
  end
  return id, self.bodies[#self.bodies]
end

function Game:place(kind, position, props)
  return assert(self.ai:add_place { kind = kind, position = position, props = props })
end

function Game:enemy(position) return assert(self.ai:add_entity { team = "blue", position = position }) end

function Game:advance(command)
  local body
  for _, each in ipairs(self.bodies) do body = each.id == command.agent and each or body end
  if command.type ~= "move" then
    local aim = command.values and command.values.aim
    if aim and distance(aim, body.position) > 0.1 then
      self.ai:set_pose(body.id, body.position, point(aim.x - body.position.x, aim.y - body.position.y))
    end
    return self.ai:time() - command.time >= 0.3 and self.ai:finish(command.command, true)
  elseif not self.is_open(command.position) then
    table.insert(self.failures, self.ai:time())
    return self.ai:finish(command.command, false, "the bridge is down")
  end
  local from, to = body.position, command.position
  local left = distance(from, to)
  if left <= (command.values and command.values.within or 0.01) then return self.ai:finish(command.command, true) end
  local share = math.min(SPEED * STEP / left, 1)
  body.position = point(from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share)
  self.ai:set_pose(body.id, body.position)
end

function Game:play(seconds, each_tick)
  for _ = 1, math.floor(seconds / STEP + 0.5) do
    self.ticks = self.ticks + 1
    if each_tick then each_tick(self.ai:time()) end
    while self.owed[1] and self.owed[1].due <= self.ticks do
      local answer = table.remove(self.owed, 1)
      self.ai:answer_path(answer.ticket, answer.cost)
    end
    for i = #self.pending, 1, -1 do
      if self:advance(self.pending[i]) then table.remove(self.pending, i) end
    end
    assert(self.ai:tick(STEP))
    for event in self.ai:events() do
      assert(event.type ~= "error", event.message)
      table.insert(self.log, event)
      if event.command and event.type ~= "cancel" then table.insert(self.pending, event) end
      for i = event.type == "cancel" and #self.pending or 0, 1, -1 do
        if self.pending[i].command == event.command then table.remove(self.pending, i) end
      end
    end
  end
end

function Game:events(type, name)
  local found = {}
  for _, event in ipairs(self.log) do
    if event.type == type and (not name or event.name == name) then found[#found + 1] = event end
  end
  return found
end

function Game:most_failures_in_a_minute()
  local most, first = 0, 1
  for last, time in ipairs(self.failures) do
    while time - self.failures[first] > 60 do first = first + 1 end
    most = math.max(most, last - first + 1)
  end
  return most
end

local function everywhere() return true end
local function nowhere() return false end
local function this_bank(to) return to.x < 8 end

-- It wants to be at vars.goal, and asks nothing first.
local WALKER = [[
wits.facts { arrived = wits.outcome }
wits.action "walk" {
  effects = { arrived = true }, retry_after = 0,
  run = function(agent) agent:move_to(agent.vars.goal) end,
  stop = function(agent, reason) if reason == "done" then agent.vars.goal = nil end end,
}
wits.goal "travel" { wants = { arrived = true }, priority = function(agent) return agent.vars.goal and 1 end }
wits.character "stubborn" {
  goals = { "travel" }, actions = { "walk" },
  on = { list = function(agent, options)
    local names = {}
    local found, why = agent:places("spot", { by_route = options.by_route, limit = 3 })
    for i, place in ipairs(found) do names[i] = place.props.name end
    agent.vars.listed = why or table.concat(names, " ")
  end },
}
wits.character "careful" { extends = "stubborn", routes = { check = true, avoid = "danger" } }
]]

local function start_walker(character, is_open, answers)
  local game = new_game(WALKER, is_open, answers)
  local id, body = game:add(character, point(0, 0))
  assert(game.ai:set_var(id, "goal", point(12, 0)))
  return game, id, body
end

-- Failed moves --------------------------------------------------------------------------------------------------------

t.test("a character that does not check its routes sends every move", function()
  local game = start_walker("stubborn", this_bank, "now")
  game:play(10)
  assert(#game.failures > 20)
end)

t.test("a move that the game has no route for is not sent, and the designer is told why", function()
  local game = start_walker("careful", this_bank, "now")
  game:play(10)
  t.same(#game:events "move", 0)
  t.contains(game:events("action_stop")[1].message, "there is no route")
end)

t.test("a failed move is tried again after a back-off that grows", function()
  local game = start_walker("careful", this_bank)
  game:play(200)
  local waits = { 2, 18, 20, 20, 32, 64 } -- doubling from 2, but no faster than the allowance refills
  for i, wait in ipairs(waits) do
    local waited = game.failures[i + 1] - game.failures[i]
    assert(waited > wait - 1.5 and waited < wait + 1.5, ("wait %d is %.1f s"):format(i, waited))
  end
  local stops = game:events "action_stop"
  t.contains(stops[#stops].message, "too soon to try again (the bridge is down)")
end)

t.test("a dead end covers a destination that shifts, and leaves other moves alone", function()
  local game, id, body = start_walker("careful", this_bank)
  game:play(15, function(time) game.ai:set_var(id, "goal", point(12, math.sin(time) * 2)) end)
  t.same(#game.failures, 2)
  game.ai:set_var(id, "goal", point(0, 6))
  game:play(3)
  assert(distance(body.position, point(0, 6)) < 0.1)
end)

for name, change in pairs {
  ["wits_invalidate"] = function(ai) return ai:invalidate(point(7, -1), point(9, 1)) end,
  ["a portal that opens"] = function(ai) return ai:set_portal_openness(1, 1) end,
} do
  for _, answers in ipairs { false, "now" } do
    t.test(("%s reopens a route, %s path costs"):format(name, answers and "with" or "without"), function()
      local game = start_walker("careful", this_bank, answers)
      assert(game.ai:set_rooms(2, { { room_a = 1, room_b = 2, position = point(8, 0), openness = 0 } }))
      game:play(8)
      local moves = #game:events "move"
      game.is_open = everywhere
      assert(change(game.ai))
      game:play(1.2)
      t.same(#game:events "move", moves + 1)
    end)
  end
end

t.test("a route that opens without a word from the game is found in the end", function()
  local game, _, body = start_walker("careful", this_bank, "now")
  game:play(60)
  game.is_open = everywhere
  game:play(22)
  assert(body.position.x > 11.9)
end)

t.test("a dead end is described, and ends when the agent is teleported", function()
  local game, id, body = start_walker("careful", this_bank)
  game:play(5)
  local remembered = game.ai:describe(id).dead_ends
  t.same({ #remembered, remembered[1].radius, remembered[1].reason }, { 1, 3.0, "the bridge is down" })
  game.is_open, body.position = everywhere, point(12, 30)
  game.ai:set_pose(id, body.position)
  game:play(1)
  t.same(#game:events "move", 3)
end)

t.test("dead ends and posts are saved", function()
  local game = start_walker("careful", this_bank)
  game:play(5)
  assert(game.ai:load(game.ai:save()))
  game:play(10)
  t.same(#game.failures, 2)
  game = new_game('require "wits.soldier"', everywhere)
  local id = game:add("soldier", point(0, 0), true)
  game.ai:signal(id, "hold_post")
  game:play(1)
  assert(game.ai:load(game.ai:save()))
  game:enemy(point(24, 0))
  game:play(5)
  t.same(#game:events "move", 0)
end)

local CAST = {
  soldier = "wits.soldier", squad_soldier = "wits.tactics", guard = "wits.guard", assassin = "wits.assassin",
  infected = "wits.infected", companion = "wits.companion",
}
for _, character in ipairs { "soldier", "squad_soldier", "guard", "assassin", "infected", "companion" } do
  t.test(("%s fails at most 6 moves a minute, however the level changes"):format(character), function()
    local game = new_game(("require %q"):format(CAST[character]), nowhere)
    game:add(character, point(0, 0))
    for i = 1, 12 do
      for _, kind in ipairs { "cover", "weapon", "patrol" } do
        game:place(kind, point(-i, 3 * i - 18), { order = i })
      end
    end
    local enemy = game:enemy(point(9, 0))
    local player = game.ai:add_entity { team = "red", position = point(9, 9), props = { leader = true } }
    game:play(150, function(time)
      game.ai:set_pose(enemy, point(9, 8 * math.sin(time / 4)))
      game.ai:set_pose(player, point(10, 9 * math.cos(time / 4)))
      if time > 70 then game.ai:invalidate(point(0, 0), point(1, 1)) end
    end)
    assert(#game.failures > 0 and game:most_failures_in_a_minute() <= 6, game:most_failures_in_a_minute())
  end)
end

for _, answers in ipairs { "now", 4 } do
  t.test(("a soldier watches a target that it cannot reach, with answers %s"):format(answers), function()
    local game = new_game('require "wits.soldier"', this_bank, answers)
    local id = game:add("soldier", point(0, 0))
    local enemy = game:enemy(point(14, 0))
    game:play(30, function(time) game.ai:set_pose(enemy, point(14, 4 * math.sin(time))) end)
    t.same(#game:events "move", 0)
    assert(#game:events("action_start", "watch_target") > 20)
    t.contains(game.ai:why_not(id, "charge").text, "there is no route")
  end)
end

t.test("a soldier shoots from beyond its usual range only when it cannot get closer", function()
  for is_open, expected in pairs { [this_bank] = "shoot", [everywhere] = "chase" } do
    local game = new_game('require "wits.soldier"', is_open, "now")
    game:add("soldier", point(0, 0), true)
    game:enemy(point(24, 0))
    game:play(5)
    t.same((game:events("action_start", "chase")[1] or game:events("action_start", "shoot")[1]).name, expected)
  end
end)

-- Places by route -----------------------------------------------------------------------------------------------------

local function list_spots(game, id, by_route)
  for _ = 1, 20 do
    game.ai:signal(id, "list", { by_route = by_route })
    game:play(STEP)
  end
  return game.ai:var(id, "listed")
end

t.test("agent:places goes by route only when asked, past any number of places that have none", function()
  local ai = t.new {
    read_scripts = function() return { ["main.lua"] = 'local wits = require "wits"\n' .. WALKER } end,
    world = { path_cost = function(from, to) return to.z == 0 and distance(from, to) + (to.x < 0 and 30 or 0) end },
  }
  local game = setmetatable({ ai = ai, bodies = {}, pending = {}, owed = {}, log = {}, ticks = 0 }, Game)
  local id = game:add("stubborn", point(0, 0))
  for i = 0, 299 do game:place("spot", point(i % 20 - 10, i // 20 - 7, 4), { name = "above" }) end
  t.same(list_spots(game, id, true), "unreachable")
  game:place("spot", point(-15, 0), { name = "winding" })
  game:place("spot", point(20, 0), { name = "near" })
  game:place("spot", point(60, 0), { name = "far" })
  t.same(list_spots(game, id, false), "above above above")
  t.same(list_spots(game, id, true), "near winding far")
end)

-- Posts ---------------------------------------------------------------------------------------------------------------

-- Low cover is everywhere on the near bank.
local function crates_hide(from, to) return not (from.z < 0.95 and from.x < 8 or to.z < 0.95 and to.x < 8) end

t.test("a soldier goes to its post, fights from the cover there, and chases only once it is released", function()
  local game = new_game('require "wits.soldier"', everywhere, "now", crates_hide)
  local id, body = game:add("soldier", point(-9, 0), true)
  local inside = game:place("cover", point(1, 2), { low = true })
  game:place("cover", point(7, 0), { low = true })
  assert(game.ai:signal(id, "hold_post", { at = host.id(game:place("flag", point(0, 0))), radius = 4 }))
  game:play(3)
  local enemy = game:enemy(point(17, 0))
  local function stays() assert(distance(body.position, point(0, 0)) <= 4) end
  game:play(10, stays)
  t.same(game.ai:fact(id, "cover"), inside)
  assert(#game:events("animate", "fire") > 0)
  game.ai:set_pose(enemy, point(27, 0))
  game:play(10, stays)
  t.contains(game.ai:why_not(id, "chase").text, "away from its post")
  game.ai:signal(id, "leave_post")
  game:play(5)
  assert(body.position.x > 4)
end)

t.test("a post ends a chase that is under way", function()
  local game = new_game('require "wits.soldier"', everywhere)
  local id, body = game:add("soldier", point(0, 0))
  game:enemy(point(24, 0))
  while body.position.x < 2 do game:play(STEP) end
  game.ai:signal(id, "hold_post", { radius = 1 })
  game:play(5)
  assert(body.position.x < 3.3, body.position.x)
end)

-- Hazards -------------------------------------------------------------------------------------------------------------

t.test("a patrol joins its route at the nearest point, skips what it cannot reach, and starts again", function()
  local game = new_game('require "wits.soldier"', function(to) return to.y < 5 end, "now")
  game:add("soldier", point(0, 0))
  for order, at in ipairs { point(-8, 0), point(3, 0), point(6, 9), point(0, 9), point(12, 0) } do
    game:place("patrol", at, { order = order })
  end
  game:play(60)
  local moves, stops = game:events "move", {}
  for i = 1, 5 do stops[i] = moves[i].position.x end
  t.same(stops, { 3.0, 12.0, -8.0, 3.0, 12.0 })
  t.same(#game.failures, 0)
end)

t.test("moves and path queries carry the hazards that the agent knows of, and no others", function()
  local game = new_game('require "wits.soldier"', everywhere, "now")
  local id = game:add("soldier", point(0, 0))
  assert(game.ai:remember(id, { type = "danger", position = point(5, 19), props = { radius = 2.5 } }))
  game:place("patrol", point(9, 0), { order = 1 })
  game:play(2)
  local expected = { { position = point(5.0, 19.0, 0.0), radius = 2.5 } }
  t.same(game.hazards, expected)
  t.same(game:events("move")[1].values.hazards, expected)
  game:play(10)
  game:place("patrol", point(-9, 0), { order = 2 })
  game:play(5)
  local moves = game:events "move"
  t.same({ moves[#moves].values.hazards }, {})
end)

t.test("the grid's routes keep out of hazards, unless there is no other way", function()
  local grid = assert(host.new_grid { width = 21, height = 11 })
  local fire = { position = point(10.5, 5.5), radius = 3 }
  local request = { from = point(0.5, 5.5), to = point(20.5, 5.5), hazards = { fire } }
  local path = assert(grid:find_path(request))
  t.same(path.hazard_length, 0.0)
  local from = request.from
  for _, to in ipairs(path.points) do
    for share = 0, 1, 0.02 do
      local at = point(from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share)
      assert(distance(at, fire.position) > fire.radius - 0.4)
    end
    from = to
  end
  fire.radius = 8
  path = assert(grid:find_path(request))
  assert(path.hazard_length > 10 and path.length < 40)
  fire.radius = -1
  t.refused("radius of 0 or more", grid:find_path(request))
end)

-- Tactics -------------------------------------------------------------------------------------------------------------

local ERRAND = [[
wits.facts { fetched = wits.outcome, waited = wits.outcome, fit = false }
wits.action "fetch" {
  effects = { fetched = true },
  check = function(agent) return agent.facts.fit and agent.role == "runner", "its leg hurts" end,
  run = function(agent) agent:wait(5) end,
}
wits.goal "fetch" { ordered = true, priority = 1, wants = { fetched = true } }
wits.tactic "errand" {
  roles = { { name = "runner" } },
  stages = { %s { name = "go", orders = { { role = "runner", goal = "fetch", rehearse = %s } } } },
}
wits.character "crew" { goals = { "fetch" }, actions = { "fetch" }, tactics = { "errand" }, squad = { rehearse = %s } }
]]

t.test("a role goes to a member that has a plan for it, and without one the tactic does not start", function()
  local game = new_game(ERRAND:format("", "nil", "true"), everywhere)
  game:add("crew", point(0, 0))
  local second = game:add("crew", point(2, 0))
  game:play(3)
  t.same(#game:events "tactic", 0)
  t.contains(game.ai:why(second), "its leg hurts")
  game.ai:set_fact(second, "fit", true)
  game:play(1)
  t.same(game:events("tactic")[1].values.roles.runner, { second })
end)

t.test("an order is rehearsed if it says so, or if the character does and nothing comes before it", function()
  local earlier = '{ name = "wait", lasts = 0.1 },'
  for _, case in ipairs {
    { "", "nil", "false", starts = true }, { "", "false", "true", starts = true }, { "", "true", "false" },
    { earlier, "nil", "true", starts = true }, { earlier, "true", "false" },
  } do
    local game = new_game(ERRAND:format(table.unpack(case)), everywhere)
    game:add("crew", point(0, 0))
    game:play(1)
    t.same(#game:events "tactic" > 0, case.starts == true)
  end
end)

t.test("a better tactic waits until the running one's commitment is over", function()
  local game = new_game([[
    local roles = { { name = "anyone" } }
    wits.tactic "first" { roles = roles, stages = { { name = "stay", lasts = 9 } }, commitment = 2 }
    wits.tactic "second" {
      priority = function(leader) return leader.time > 0.5 and 2 end,
      roles = roles, stages = { { name = "stay", lasts = 9 } },
    }
    wits.character "crew" { tactics = { "first", "second" } }]], everywhere)
  local id = game:add("crew", point(0, 0))
  game:play(1)
  t.contains(game.ai:why(id), "still committed")
  game:play(2)
  local waited = game:events("tactic", "second")[1].time - game:events("tactic", "first")[1].time
  assert(waited >= 2 and waited < 2.35, waited)
end)

-- Each check that runs reports its tactic's name.
local CHECKED = [[
  local function define(name, priority, check, commitment)
    wits.tactic(name) {
      priority = priority, commitment = commitment,
      roles = { { name = "anyone" } }, stages = { { name = "stay", lasts = 9 } },
      check = function(leader)
        wits.game.note(name)
        return check(leader)
      end,
    }
  end
  define("best", 3, function(leader) return leader.time > 3, "it is too early" end)
  define("middle", 2, function(leader) return leader end, %s)
  define("worst", 1, function() return false, "it never applies" end)
  wits.character "crew" { tactics = { "best", "middle", "worst" } }]]

---@return table game, integer agent, table calls by tactic
local function checked_game(commitment, patch)
  local game, calls = new_game(CHECKED:format(commitment) .. (patch or ""), everywhere), {}
  game.ai:register("note", function(_, name) calls[name] = (calls[name] or 0) + 1 end)
  return game, game:add("crew", point(0, 0)), calls
end

t.test("a tactic's check is called only if the tactic could win, or for an explanation", function()
  local game, id, calls = checked_game(0)
  game:play(2)
  assert(calls.best > 4 and calls.middle == 1 and not calls.worst)
  for _, words in ipairs { game.ai:why(id), game.ai:describe_squad(game.ai:squad_of(id)).text } do
    t.contains(words, "priority 0: it is irrelevant: it is too early")
    t.contains(words, "priority 0: it is irrelevant: it never applies")
  end
  game:play(2)
  t.same(#game:events("tactic", "best"), 1)
end)

t.test("a committed squad calls no other tactic's functions, and still explains each", function()
  local game, id, calls = checked_game(5)
  game:play(2)
  t.same(calls.best, 1)
  t.contains(game.ai:why(id), "priority 0: it is irrelevant: it is too early")
  game:play(2)
  t.contains(game.ai:why(id), "priority 3: the squad is still committed")
end)

t.test("a tactic's inherited check has to pass as well", function()
  local game, id = checked_game(0, [[
    wits.tactic "best" { extends = "best", check = function(leader) return leader.time < 1, "it is too late" end }]])
  game:play(2)
  t.contains(game.ai:why(id), "it is too early")
  game:play(2)
  t.contains(game.ai:why(id), "it is too late")
  t.same(#game:events("tactic", "best"), 0)
end)

t.test("a squad calls no move to cover that has no route, or that lies outside its members' posts", function()
  for _, case in ipairs { { everywhere, calls = true }, { nowhere }, { everywhere, posts = true } } do
    local game = new_game('require "wits.tactics"', case[1], "now", function(from, to)
      return math.min(from.z, to.z) > 0.95 or math.max(from.y, to.y) < 6
    end)
    game:place("cover", point(2, 7), { low = true })
    for y = -1, 1, 2 do
      local id = game:add("squad_soldier", point(0, y), true)
      if case.posts then game.ai:signal(id, "hold_post") end
    end
    game:enemy(point(13, 0))
    game:play(10)
    t.same(#game:events("tactic", "get_to_cover") > 0, case.calls == true)
  end
end)

for _, answers in ipairs { "now", 3 } do
  t.test(("a squad files only toward a noise that it can reach, with answers %s"):format(answers), function()
    for is_open, sets_out in pairs { [everywhere] = true, [this_bank] = false } do
      local game = new_game('require "wits.tactics"', is_open, answers)
      for y = -1, 1, 2 do game:add("squad_soldier", point(0, y), true) end
      game:play(1)
      assert(game.ai:noise { kind = "shot", position = point(20, 0), radius = 60 })
      game:play(3)
      t.same(#game:events("tactic", "orderly_advance") > 0, sets_out)
    end
  end)
end

t.run()
