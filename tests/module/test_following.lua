-- Moves that follow, in a game that knows only plain moves and their cancellation.
local t = require "support"
local walking = require "walking_game"

local function hunt(values, callbacks, extra)
  local world = walking.new(([[
    wits.facts { caught = false }
    wits.action "close_in" {
      effects = { caught = true }, timeout = 5,
      run = function(agent) agent:move_to(agent.target, { pace = "run", within = 1, %s }) end,
    }
    wits.goal "hunt" { wants = { caught = true }, priority = function(agent) return agent.target and 1 end }
    wits.character "hound" { goals = { "hunt" }, actions = { "close_in" }, %s }
  ]]):format(values, extra or ""), callbacks)
  world.hound, world.prey = world:add("hound", "red", 0, 0), world:add(nil, "blue", 6, 0)
  return world
end

-- The prey walks away at half the hound's speed, until the hound's step ends.
local function flee(world, seconds, each)
  world:play(seconds, function(time)
    if #world:events "action_stop" == 0 then world:put(world.prey, 6 + 0.6 * time, 0.3 * time) end
    if each then each(time) end
  end)
  local hound, prey = world.at[world.hound], world.at[world.prey]
  return math.sqrt((hound[1] - prey[1]) ^ 2 + (hound[2] - prey[2]) ^ 2)
end

t.test("a move that follows ends beside its target, and a plain move where the target was", function()
  local plain, follower = hunt "", hunt "follow = true"
  assert(flee(plain, 20) > 3)
  t.same(#plain:events "move", 1)
  assert(flee(follower, 20) < 1.3)
  t.same(follower:events("action_stop")[1].reason, "done")
  local moves = follower:events "move"
  assert(#moves > 3 and #moves < 10, #moves)
  for _, move in ipairs(moves) do t.same(move.values, { pace = "run", within = 1, follow = true }) end
end)

t.test("a number sets how far the target moves before the move is given again", function()
  local keen, lax = hunt "follow = 0.3", hunt "follow = 3"
  assert(flee(keen, 20) < 1.3 and flee(lax, 20) < 1.3)
  assert(#keen:events "move" > 2 * #lax:events "move")
end)

t.test("it follows only what the agent perceives", function()
  local is_hidden, last_seen = false, nil
  local world = hunt("follow = true", { visible = function() return not is_hidden end })
  flee(world, 20, function(time)
    is_hidden = time > 3
    last_seen = is_hidden and last_seen or world.at[world.prey]
  end)
  local moves = world:events "move"
  assert(math.abs(moves[#moves].position.x - last_seen[1]) < 0.5, moves[#moves].position.x)
  t.same(world:events("action_stop")[1].reason, "done")
  assert(world.at[world.prey][1] > last_seen[1] + 1)
end)

t.test("it is explained, and survives a save and a reload", function()
  local plain, saved = hunt "follow = true", hunt "follow = true"
  flee(plain, 20)
  flee(saved, 2)
  t.contains(saved.ai:why(saved.hound), ", follows ")
  t.same(saved.ai:describe(saved.hound).following, saved.prey)
  flee(saved, 18, function() assert(saved.ai:load(saved.ai:save())) end)
  t.same(saved.at, plain.at)
  local reloaded = hunt "follow = true"
  flee(reloaded, 2)
  assert(reloaded.ai:reload())
  assert(flee(reloaded, 18) < 1.3)
  t.same(#reloaded:events "action_start", 1)
end)

t.test("a follower that is stuck times out, although its target keeps moving", function()
  local world = hunt "follow = true"
  flee(world, 8, function() world:put(world.hound, 0, 0) end)
  assert(#world:events "move" > 2)
  t.contains(world:events("action_stop")[1].message, "timed out")
end)

t.test("it fails once its target is where there is no route", function()
  local function path_cost(from, to) return to.x < 8 and math.abs(to.x - from.x) or math.huge end
  local world = hunt("follow = 3", { path_cost = path_cost }, "routes = { check = true }")
  flee(world, 20)
  t.contains(world:events("action_stop")[1].message, "there is no route")
end)

t.run()
