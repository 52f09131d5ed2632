-- agent:has_clear_shot, and the stock cast's use of it. The game's raycasts here know nothing of bodies.
local t = require "support"
local game = require "walking_game"

local ASKER = [[
wits.sensor "ask" { every = 0.05, run = function(agent)
  if not agent.target then return end
  local clear, why, ally = agent:has_clear_shot(agent.target, OPTIONS)
  agent:emit("answer", { clear = clear, why = why, ally = ally })
end }
wits.tuning { wide = 10 }
wits.shot "narrow" { spread = 0 }
wits.shot "wide" { spread = "wide", overshoot = 3 }
wits.shot "wide_and_long" { extends = "wide", overshoot = 30 }
wits.character "asker" { senses = { sensors = { "ask" } } }
]]
local CAST = 'require "wits.tactics"\nrequire "wits.guard"'

-- The answer of an agent at the origin about an enemy 10 m along x, while an ally follows `path` for two seconds.
local function answer(path, options)
  local world = game.new((ASKER:gsub("OPTIONS", options or "nil")))
  world:add("asker", "red", 0, 0)
  world:add(nil, "blue", 10, 0)
  local ally = world:add(nil, "red", path(0))
  world:play(2, function(time) world:put(ally, path(time)) end)
  return table.remove(world:events("custom", "answer")).values, ally
end

local function standing(x, y, z) return function() return x, y, z end end

t.test("the cone is as wide as the clearance and the spread make it", function()
  for _, ahead in ipairs { 2, 6, 9, 14, 25 } do
    local edge = 0.7 + ahead * math.tan(math.rad(5))
    for _, side in ipairs { -1, 1 } do
      local inside, ally = answer(standing(ahead, side * (edge - 0.02)))
      t.same(inside.why, ahead < 10 and "an ally is in the line of fire" or "an ally is behind the target")
      t.same(inside.ally, ally)
      t.same(answer(standing(ahead, side * (edge + 0.02))).clear, true)
    end
  end
  t.same(answer(standing(6, 1), "{ spread = 0 }").clear, true)
end)

t.test("a named shot gives the numbers, and options after the name replace them", function()
  local edge = 0.7 + 6 * math.tan(math.rad(10))
  t.same(answer(standing(6, edge - 0.02), '"wide"').clear, false)
  t.same(answer(standing(6, edge + 0.02), '"wide"').clear, true)
  t.same(answer(standing(6, 0.72), '"narrow"').clear, true)
  t.same(answer(standing(6, 0.68), '"narrow"').clear, false)
  t.same(answer(standing(6, 0.72), '"narrow", { clearance = 1 }').clear, false)
  t.same(answer(standing(14, 0), '"wide"').clear, true)
  t.same(answer(standing(14, 0), '"wide_and_long"').why, "an ally is behind the target")
end)

t.test("a query takes its numbers from a named shot, and a misspelt shot is an error that suggests the name", function()
  local world = game.new [[
    wits.shot "narrow" { spread = 0, clearance = 0.2 }
    local function here(agent) return { agent.position } end
    wits.query "narrow" { from = here, require = { { "clear_shot", shot = "narrow" } } }
    wits.query "roomy" { from = here, require = { { "clear_shot", shot = "narrow", clearance = 0.6 } } }
    wits.sensor "ask" { every = 0.05, run = function(agent)
      if not agent.target then return end
      local _, problem = pcall(agent.has_clear_shot, agent, agent.target, "narow")
      agent:emit("answer", { narrow = #agent:query("narrow"), roomy = #agent:query("roomy"), problem = problem })
    end }
    wits.character "asker" { senses = { sensors = { "ask" } } }
  ]]
  world:add("asker", "red", 0, 0)
  world:add(nil, "blue", 10, 0)
  world:add(nil, "red", 6, 0.5)
  world:play(2)
  local found = table.remove(world:events("custom", "answer")).values
  t.same({ found.narrow, found.roomy }, { 1, 0 })
  t.same(found.problem:match("unknown.*"), 'unknown shot "narow" (did you mean "narrow"?)')
end)

t.test("an ally behind the agent, beyond the overshoot or on another floor is not in the way", function()
  t.same(answer(standing(-1, 0)).clear, true)
  t.same(answer(standing(14, 0), "{ overshoot = 3 }").clear, true)
  t.same(answer(standing(6, 0, 3)).clear, true)
  t.same(answer(standing(6, 0, -3)).clear, true)
end)

t.test("an ally who is about to cross is in the way, and one who is leaving is not", function()
  t.same(answer(function(time) return 6, 10.5 - 4 * time end).why, "an ally is about to cross the line of fire")
  t.same(answer(function(time) return 6, 4 * time - 5.5 end).clear, true)
end)

t.test("an agent that aims notices an ally who is overtaking it from behind", function()
  t.same(answer(function(time) return 4 * time - 8.8, 0.5 end).why, "an ally is about to cross the line of fire")
end)

local function armoured_glass(_, _, kind) return kind == "sight" end

t.test("nobody fires into glass that stops shots, and why_not says so", function()
  for _, character in ipairs { "soldier", "squad_soldier", "guard" } do
    local world = game.new(CAST, { visible = armoured_glass })
    local id = world:add_armed(character, 0, 0)
    world:add_armed(character, 0, 3)
    world:add(nil, "blue", 16, 0)
    world:play(5)
    t.contains(world.ai:why_not(id, "shoot").text, "has_shot is false: the line of fire is blocked")
    t.same(#world:events("animate", "fire") + #world:events("animate", "suppress"), 0)
  end
end)

t.test("a soldier steps aside to fire past an ally", function()
  local world = game.new(CAST)
  world.watched = { 12, 0 }
  local id = world:add_armed("soldier", 0, 0)
  world:add(nil, "red", 3, 0)
  world:add(nil, "blue", 12, 0)
  world:play(6)
  t.contains(world:names("action_start"), "step_for_shot shoot")
  assert(#world:events("animate", "fire") >= 4)
  local x, y = table.unpack(world.at[id])
  assert(math.abs(y) * 9 / math.sqrt((12 - x) ^ 2 + y ^ 2) > 0.8, "the line passes too near the ally")
end)

t.test("a soldier fires at another enemy while its target is shielded", function()
  local world = game.new(CAST)
  world:add_armed("soldier", 0, 0)
  world:add(nil, "red", 3, 0)
  world:add(nil, "blue", 5, 0)
  world:add(nil, "blue", 6, 4)
  world:play(1) -- until it has noticed the ally
  world:clear()
  world:play(4)
  local bursts = world:events("animate", "fire")
  assert(#bursts >= 4)
  for _, burst in ipairs(bursts) do t.same(burst.values.aim.y, 4.0) end
end)

t.test("a burst is cancelled when an ally steps into it", function()
  local world = game.new(CAST)
  world:add_armed("soldier", 0, 0)
  local ally = world:add(nil, "red", 4, 2)
  world:add(nil, "blue", 12, 0)
  for _ = 1, 100 do
    if #world:events("animate", "fire") == 0 then world:play(0.05) end
  end
  local burst = world:events("animate", "fire")[1]
  world:put(ally, 4, 0.9)
  world:play(0.35)
  t.same(world:events("cancel")[#world:events("cancel")].command, burst.command)
end)

t.test("a squad fires as often at an enemy who walks sideways as at one who stands, and aims ahead", function()
  local function bursts(speed)
    local world = game.new(CAST)
    for y = -4, 4, 4 do world:add_armed("squad_soldier", 0, y) end
    local enemy = world:add(nil, "blue", 12, -3 * speed)
    world:play(8, function(time) world:put(enemy, 12, (time - 3) * speed) end)
    return world:events("animate", "fire")
  end
  local still, walking = bursts(0), bursts(1.5)
  assert(#still >= 30 and #walking >= 0.9 * #still, ("%d against %d"):format(#walking, #still))
  local last = walking[#walking]
  assert(last.values.aim.y > (last.time - 3) * 1.5)
end)

t.run()
