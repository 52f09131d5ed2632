-- Tokens are shared fairly within a squad, a team or the attackers of one target.
local t = require "support"
local Crowd = require "crowd"

local function pack(token, circle, more)
  return ([[
wits.facts { keen = true, able = true, near = true, bitten = wits.outcome, circled = wits.outcome }
wits.token "turn" { %s }
wits.action "bite" { token = "turn", requires = { near = true }, effects = { bitten = true },
  check = function(agent) return agent.facts.able end,
  run = function(agent) agent:animate("bite", { seconds = agent.vars.bite or 0.5 }) end }
wits.action "chase" { effects = { near = true }, run = function(agent) agent:wait(1000) end }
wits.action "circle" { effects = { circled = true }, %s
  run = function(agent) agent:animate("circle", { seconds = agent.vars.circle or 0.7 }) end }
wits.goal "maul" { wants = { bitten = true }, priority = function(agent) return agent.facts.keen end }
wits.goal "menace" { wants = { circled = true }, priority = 0.2 }
wits.character "c" { goals = { "maul", "menace" }, actions = { "bite", "chase", "circle" }, %s }
]]):format(token, circle or "", more or "")
end

local function wolves(script, count)
  local game, ids = Crowd.new(script), {}
  for i = 1, count do ids[i] = game:add("w" .. i, 0, i / 10) end
  return game, ids
end

t.test("a squad's token with a cooldown goes round in order", function()
  local game, ids = wolves(pack "cooldown = 0.25", 4)
  for _, id in ipairs(ids) do game.ai:set_squad(id, 1) end
  game:play(8.9)
  t.same(game:who("animate", "bite"), "w1 w2 w3 w4 w1 w2 w3 w4 w1 w2 w3 w4")
end)

t.test("a refusal names the holder and those who are ahead", function()
  local game, ids = wolves(pack 'per = "team"', 7)
  game:play(0.3)
  t.contains(game.ai:why(ids[4]),
    'the team has no "turn" token free (1 in use, 0 cooling down); held by w1; ahead in the queue: w2, w3')
  t.contains(game.ai:why(ids[7]), "ahead in the queue: w2, w3, w4 and 2 more")
end)

t.test("each team has its own tokens, and an agent with no team has no limit", function()
  local game = wolves(pack 'per = "team", count = 2', 3)
  for i = 1, 3 do
    game:add("b" .. i, 500, i, { team = "blue" })
    game.names[game.ai:add_agent { character = "c" }] = "loner"
  end
  game:play(0.3)
  t.same(game:who("animate", "bite"), "w1 w2 b1 loner b2 loner loner")
end)

t.test("each target has its own tokens, and a running action keeps the one that it started with", function()
  local game = Crowd.new(pack('per = "target"'):gsub("return agent.facts.keen", "return agent.target and 1"))
  local near = game.ai:add_entity { name = "Near", team = "blue", position = { 3, 0, 0 } }
  game.ai:add_entity { name = "Far", team = "blue", position = { 503, 0, 0 } }
  local ids = {}
  for i, x in ipairs { 0, 0, 500, 500 } do
    ids[i] = game:add("w" .. i, x, i % 2 / 2, { facing = { 1, 0, 0 } })
    game.ai:set_var(ids[i], "bite", 5)
  end
  game:play(3)
  local biting = game:playing "bite"
  table.sort(biting)
  t.same({ #biting, game.at[biting[1]][1], game.at[biting[2]][1] }, { 2, 0, 500 })
  local waiter = biting[1] == ids[1] and ids[2] or ids[1]
  t.contains(game.ai:why(waiter), 'the target Near has no "turn" token free')
  game.ai:add_entity { team = "blue", position = { 3, 1, 0 } }
  game:play(0.5)
  game.ai:remove(near)
  game:play(12)
  assert(#game:all("animate", "bite", waiter) > 0, game:story())
end)

t.test("a holder that never starts its action loses the token to those who wait, and not otherwise", function()
  local game, ids = wolves(pack 'per = "team", timeout = 2', 2)
  game.ai:set_fact(ids[1], "near", false)
  game.ai:set_fact(ids[2], "keen", false)
  game:play(5)
  t.same(#game:all("action_stop", "chase"), 0)
  game.ai:set_fact(ids[2], "keen", true)
  game:play(6)
  local bites = game:all("animate", "bite", ids[2])
  t.same(#bites, 3)
  assert(bites[1].time < 5.3 and bites[2].time - bites[1].time > 2.4, game:story())
end)

t.test("an agent with long uninterruptible actions still gets turns", function()
  local game, ids = wolves(pack('per = "team"', "interruptible = false,"), 3)
  game.ai:set_var(ids[1], "circle", 0.02)
  game.ai:set_var(ids[2], "circle", 0.02)
  game.ai:set_var(ids[3], "circle", 7)
  game:play(120)
  -- It misses offers of 1, 2 and 4 s, so every fourth circle is followed by a bite.
  assert(#game:all("animate", "bite", ids[3]) == 4, game:who("animate", "bite"))
end)

t.test("a long queue that has lost interest clears in a few ticks", function()
  local game, ids = wolves(pack 'per = "team"', 60)
  game:play(0.2)
  for i = 1, 59 do game.ai:set_fact(ids[i], "keen", i == 1) end
  game:play(0.5)
  t.same(game:who("animate", "bite"), "w1 w60")
end)

t.test("an offer passes a paused agent by, which has its place back afterwards", function()
  local game, ids = wolves(pack 'per = "team"', 4)
  game:play(0.2)
  game.ai:pause(ids[2], true)
  game:play(0.5)
  game.ai:pause(ids[2], false)
  game:play(1)
  t.same(game:who("animate", "bite"), "w1 w3 w2 w4")
end)

t.test("borrowers take turns too", function()
  local game = wolves([[
wits.facts { ran = wits.outcome }
wits.token "turn" { per = "team" }
wits.action "run" { effects = { ran = true }, run = function(agent) agent:wait(100) end,
  update = function(agent) if agent:borrow_token("turn", 1) then agent:emit("fired") end end }
wits.goal "flee" { wants = { ran = true } }
wits.character "c" { goals = { "flee" }, actions = { "run" } }]], 3)
  game:play(9)
  local order = game:who("custom", "fired")
  t.same(order, order:sub(1, 8) .. " " .. order:sub(1, 8) .. " " .. order:sub(1, 8))
  assert(order:find "w1" and order:find "w2" and order:find "w3", order)
end)

-- Agents gain and lose interest, and the means to bite, at random. `upset` is called now and then.
local function random_fight(seed, upset)
  math.randomseed(seed)
  local count, tokens, cooldown = math.random(3, 14), math.random(3), math.random(0, 3) / 10
  local per = math.random(2) == 1 and "team" or "squad"
  local game, ids = wolves(pack(("per = %q, count = %d, cooldown = %g"):format(per, tokens, cooldown)), count)
  for _, id in ipairs(ids) do
    if per == "squad" then game.ai:set_squad(id, 1) end
    game.ai:set_var(id, "bite", math.random(10, 60) / 100)
    game.ai:set_var(id, "circle", math.random(10, 200) / 100)
  end
  local wanting_since, overtaken, last_busy, read, ticks = {}, {}, 0, 0, 0
  game:play(40, function()
    local now, biting = game.ai:time(), {}
    for _, id in ipairs(game:playing "bite") do biting[id] = true end
    assert(#game:playing "bite" <= tokens, "too many bite at once")
    for i = read + 1, #game.events do
      local event = game.events[i]
      if event.type == "action_stop" and event.name == "bite" then last_busy = now end
      for _, id in ipairs(event.type == "animate" and event.name == "bite" and ids or {}) do
        if wanting_since[id] and now - wanting_since[id] > 0.25 then
          overtaken[id][event.agent] = (overtaken[id][event.agent] or 0) + 1
          assert(overtaken[id][event.agent] <= 2, ("seed %d: %s is passed over"):format(seed, game.names[id]))
        end
      end
    end
    read = #game.events
    if #game:playing "bite" == tokens then last_busy = now end
    for _, id in ipairs(ids) do
      if biting[id] or not (game.ai:fact(id, "keen") and game.ai:fact(id, "able")) then
        wanting_since[id] = nil
      elseif not wanting_since[id] then
        wanting_since[id], overtaken[id] = now, {}
      end
      local idle = now - math.max(last_busy + cooldown, wanting_since[id] or now)
      assert(idle < 0.35, ("seed %d: a token idles at %.2f s while %s waits"):format(seed, now, game.names[id]))
    end
    if math.random(20) == 1 then
      game.ai:set_fact(ids[math.random(2, count)], math.random(2) == 1 and "keen" or "able", math.random(3) > 1)
    end
    ticks = ticks + 1
    if upset and ticks % 7 == 0 then upset(game) end
  end)
  assert(#game:all("animate", "bite", ids[1]) >= 40 * tokens / count / 2 or tokens >= count, "w1 starves")
  return game
end

t.test("nobody who keeps wanting a token is passed over, and no token idles for one who has stopped", function()
  for seed = 1, 25 do random_fight(seed) end
end)

t.test("a queue is the same after a save and a load", function()
  for seed = 1, 3 do
    local loaded = random_fight(seed, function(game) assert(game.ai:load(game.ai:save())) end)
    t.same(loaded:who("animate", "bite"), random_fight(seed):who("animate", "bite"))
  end
end)

t.test("a queue keeps its order through a reload, and goes with its token", function()
  local game = wolves(pack 'per = "team"', 4)
  game:play(0.7)
  game:reload(pack 'per = "team", cooldown = 0.1')
  game:play(2.5)
  t.same(game:who("animate", "bite"), "w1 w2 w3 w4 w1 w2")
  game:reload(pack(""):gsub('wits.token "turn" {  }', ""):gsub('token = "turn",', ""))
  game:play(0.3)
  t.same(#game:playing "bite", 4)
end)

t.run()
