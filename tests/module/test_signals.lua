-- Signals from one agent to another.
local t = require "support"
local Crowd = require "crowd"

-- Two agents far apart, each with the other in its fact `friend`.
local function friends(handlers)
  local game = Crowd.new(([[
wits.facts { heard = wits.outcome, friend = wits.ref }
wits.action "hark" { effects = { heard = true }, run = {
  function(agent) agent:wait_for("word", 100) end, function(agent) agent:emit("heard", agent.result) end } }
wits.goal "hark" { wants = { heard = true } }
wits.character "c" { goals = { "hark" }, actions = { "hark" }, on = { %s } }]]):format(handlers))
  local a, b = game:add("a", 0, 0), game:add("b", 900, 0)
  assert(game.ai:set_fact(a, "friend", b))
  assert(game.ai:set_fact(b, "friend", a))
  game:play(0.1)
  game.ai:signal(a, "go")
  return game, a, b
end

t.test("signals arrive on the next tick, in order and with their sender, and end a wait", function()
  local game, a, b = friends [[
    go = function(agent) for n = 1, 2 do agent:signal(agent.facts.friend, "word", { n = n }) end end,
    word = function(agent, values, sender) agent:emit("got", { values.n, sender }) end]]
  game:play(0.02)
  t.same(#game:all "custom", 0)
  assert(game.ai:load(game.ai:save()))
  game:play(0.02)
  local got = game:all("custom", "got", b)
  t.same({ #got, got[1].values, got[2].values }, { 2, { 1, a }, { 2, a } })
  t.same(game:all("custom", "heard", b)[1].values, { n = 1 })
end)

t.test("an endless exchange stops after sixteen signals, even across saves", function()
  local game, a = friends 'go = function(agent) agent:emit("got") agent:signal(agent.facts.friend, "go") end'
  game:play(1, function() assert(game.ai:load(game.ai:save())) end)
  t.same(#game:all("custom", "got"), 17)
  t.contains(table.concat(game.ai:warnings()), 'answered one another 16 times in a row, so signal "go" was dropped')
  game.ai:signal(a, "go")
  game:play(1)
  t.same(#game:all("custom", "got"), 34)
end)

t.test("an exchange that multiplies is capped in each tick, and dies out", function()
  local game, a, b = friends [[go = function(agent)
    agent.vars.n = (agent.vars.n or 0) + 1
    for _ = 1, 3 do agent:signal(agent.facts.friend, "go") end
  end]]
  game:play(2)
  local total = game.ai:var(a, "n") + game.ai:var(b, "n")
  assert(total > 4096 and total <= 17 * 4096, total)
  t.contains(table.concat(game.ai:warnings()), "more than 4096 signals in one tick")
  game:play(1)
  t.same(game.ai:var(a, "n") + game.ai:var(b, "n"), total)
end)

t.test("a signal to an entity is lost, and one to nothing is an error", function()
  local game, a = friends 'go = function(agent) agent:signal(agent.facts.friend, "word") end'
  game.ai:set_fact(a, "friend", game.ai:add_entity {})
  game:play(0.1)
  t.same(#game:all "custom", 0)
  game = friends 'go = function(agent) agent:signal(nil, "word") end'
  t.raises("main.lua:6: expected a place, an entity or a memory, not nil", game.play, game, 0.1)
end)

t.run()
