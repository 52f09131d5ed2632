-- Agents that count: long crafting plans, and goals that are reached in batches.
local t = require "support"

local function straight(a, b) return math.sqrt((a.x - b.x) ^ 2 + (a.y - b.y) ^ 2) end

-- A game whose agents arrive at once wherever they go. It counts the events of each type and name.
local function start(script, options)
  options = options or {}
  local game = { script = script, seen = {}, steps = {}, agents = {}, walked = 0, at = {} }
  game.ai = t.new {
    read_scripts = function() return { ["main.lua"] = 'local wits = require "wits"\n' .. game.script } end,
    expansions_per_tick = options.per_tick, expansions_per_plan = options.per_plan,
  }
  for _, place in ipairs(options.places or {}) do assert(game.ai:add_place(place)) end
  for i = 1, options.agents or 1 do
    game.agents[i] = assert(game.ai:add_agent { character = "worker", team = "town" })
    game.steps[game.agents[i]], game.at[game.agents[i]] = {}, { x = 0, y = 0, z = 0 }
  end
  game.agent = game.agents[1]

  local function note(event)
    assert(event.type ~= "error", event.message)
    local key = event.type .. " " .. (event.reason or event.name or "")
    game.seen[key] = (game.seen[key] or 0) + 1
    if event.type == "action_start" then table.insert(game.steps[event.agent], event.name) end
    if event.type == "plan" then game.plan = event.values end
    if event.type == "move" then
      game.at[event.agent] = event.position
      assert(game.ai:set_pose(event.agent, event.position))
      assert(game.ai:finish(event.command, true))
    end
  end

  function game.play(ticks, each)
    for _ = 1, ticks do
      assert(game.ai:tick(0.05))
      for event in game.ai:events() do note(event) end
      if options.saves then assert(game.ai:load(assert(game.ai:save()))) end
      if each and each() then return end
    end
  end

  function game.get(name) return game.ai:fact(game.agent, name) end
  function game.set(name, value) assert(game.ai:set_fact(game.agent, name, value)) end
  return game
end

-- ---- Long plans ----

local RECIPES = {
  { name = "shear", cost = 2, place = "pen", makes = { wool = 1 } },
  { name = "spin", cost = 1, place = "wheel", uses = { wool = 2 }, makes = { yarn = 3 } },
  { name = "cut", cost = 3, place = "copse", makes = { pole = 1 } },
  { name = "frame", cost = 2, place = "shed", uses = { pole = 2, yarn = 1 }, makes = { loom = 1 } },
  { name = "weave", cost = 1, place = "shed", keeps = "loom", uses = { yarn = 2 }, makes = { cloth = 1 } },
  { name = "stitch", cost = 1, place = "wheel", uses = { cloth = 2, yarn = 1, pole = 1 }, makes = { tent = 1 } },
}
local GOODS = { "wool", "yarn", "pole", "loom", "cloth", "tent" }

local function weaver(tents, distance_cost)
  local lines = { "wits.facts { at = wits.location }" }
  local names = { '"go_to"' }
  for _, good in ipairs(GOODS) do lines[#lines + 1] = ("wits.facts { %s = wits.int(0, 99) }"):format(good) end
  for _, recipe in ipairs(RECIPES) do
    local requires, effects = { "at = wits.arg", recipe.keeps and recipe.keeps .. " = wits.at_least(1)" }, {}
    for good, amount in pairs(recipe.uses or {}) do
      requires[#requires + 1] = ("%s = wits.at_least(%d)"):format(good, amount)
      effects[#effects + 1] = ("%s = wits.add(%d)"):format(good, -amount)
    end
    effects[#effects + 1] = ("%s = wits.add(%d)"):format(next(recipe.makes))
    lines[#lines + 1] = ([[wits.action %q { cost = %d, requires = { %s }, effects = { %s },
      choose = function(agent) return agent:places(%q) end }]])
      :format(recipe.name, recipe.cost, table.concat(requires, ", "), table.concat(effects, ", "), recipe.place)
    names[#names + 1] = ("%q"):format(recipe.name)
  end
  return table.concat(lines, "\n") .. ([[
    wits.action "go_to" {
      effects = { at = wits.arg }, cost = 1, distance_cost = %s, run = function(agent, place) agent:move_to(place) end,
    }
    wits.goal "camp" { wants = { tent = wits.at_least(%d) } }
    wits.character "worker" { goals = { "camp" }, actions = { %s } }]])
    :format(distance_cost, tents, table.concat(names, ", "))
end

local function scatter(seed)
  local places = {}
  math.randomseed(seed)
  for i, kind in ipairs { "pen", "wheel", "copse", "shed", "pen", "copse" } do
    places[i] = { kind = kind, position = { x = 5 * i * (math.random(2) * 2 - 3), y = math.random(-30, 30), z = 0 } }
  end
  return places
end

-- The cheapest plan, worked out by hand. Nothing can be spared, so the recipes' counts are fixed. The pen, the wheel,
-- the shed and the wheel again come in that order, and the copse anywhere before the shed.
local function cheapest(tents, places, rate)
  local spins = math.ceil((5 * tents + 1) / 3)
  local work = 2 * 2 * spins + spins + 3 * (2 + tents) + 2 + 2 * tents + tents
  local least = math.huge
  for _, pen in ipairs { 1, 5 } do
    for _, copse in ipairs { 3, 6 } do
      for turn = 1, 3 do
        local route, from, metres = { pen, 2, 4, 2 }, { x = 0, y = 0 }, 0
        table.insert(route, turn, copse)
        for _, stop in ipairs(route) do
          metres, from = metres + straight(from, places[stop].position), places[stop].position
        end
        least = math.min(least, metres)
      end
    end
  end
  return work + 5 + (rate or 0) * least
end

t.test("a crafter who walks between workplaces finds the cheapest plan", function()
  for seed = 1, 6 do
    local tents, places, rate = 2 + seed % 3, scatter(seed), seed > 2 and 0.1 or nil
    local game = start(weaver(tents, rate), { places = places })
    game.play(200, function() return game.get "tent" == tents and game.seen["goal_stop done"] end)
    assert(math.abs(game.plan.cost - cheapest(tents, places, rate)) < 1e-6, "seed " .. seed)
    t.same({ game.get "tent", game.seen["plan camp"] }, { tents, 1 })
  end
end)

t.test("a search that counts can be saved at any point, and ends on the same tick with the same plan", function()
  local outcomes = {}
  for i, saves in ipairs { false, true } do
    local game, ticks = start(weaver(4, 0.1), { places = scatter(5), per_tick = 97, saves = saves }), 0
    game.play(200, function()
      ticks = ticks + 1
      return game.plan
    end)
    assert(ticks > 1000 / 97, "the search ended before the counts stage")
    outcomes[i] = { ticks, game.plan }
  end
  t.same(outcomes[2], outcomes[1])
end)

-- ---- Batches ----

local function sawyer(goal, facts)
  return ([[
    wits.tuning { load = 10 }
    wits.facts { %s }
    wits.facts { keen = true }
    wits.action "fell" {
      effects = { logs = wits.add(1) }, cost = 2, run = function(agent) agent:wait(0.1) end,
      check = function(agent) return not agent.vars.bare, "no trees" end,
    }
    wits.action "saw" {
      requires = { logs = wits.at_least(1) }, effects = { logs = wits.add(-1), planks = wits.add(2) },
      run = function(agent) agent:wait(0.1) end,
    }
    wits.action "burn" { effects = { planks = wits.add(-1) } }
    wits.goal "stock" { %s }
    wits.character "worker" { goals = { "stock" }, actions = { "fell", "saw", "burn" } }]])
    :format(facts or "logs = wits.int(0, 500), planks = wits.int(0, 1000)", goal)
end

local SHARED = "logs = wits.shared(wits.int(0, 500)), planks = wits.shared(wits.int(0, 1000))"
local FAR = 'wants = { planks = wits.at_least(999) }, cooldown = 60, batch = "load"'

local function without_trees(script) return (script:gsub("not agent.vars.bare", "false")) end

t.test("a goal that is too far for the budget is reached in batches, as one attempt", function()
  local whole = start(sawyer "wants = { planks = wits.at_least(999) }", { per_plan = 200 })
  whole.play(5)
  t.contains(whole.ai:why(whole.agent), "gave up")

  local game = start(sawyer(FAR), { per_plan = 200 })
  game.play(100)
  t.contains(game.ai:why(game.agent),
    ("It works toward stock in batches of 10: it wants planks >= 999 and has %d."):format(game.get "planks"))
  t.contains(game.ai:why_not(game.agent, "fell").text, "costs 2 more: fell [2], saw [1]; cost 3 in all")
  -- Each step takes two ticks, so there is no time for a pause between batches.
  game.play(1901)
  t.same({ game.get "planks", game.get "logs" }, { 1000, 0 })
  t.same({ game.seen["goal stock"], game.seen["plan stock"], game.seen["goal_stop done"] }, { 1, 100, 1 })
end)

t.test("replanning finishes the batch, whatever others do to the count", function()
  for _, options in ipairs { {}, { saves = true }, { saves = true, per_tick = 3 } } do
    local game, ticks = start(sawyer(FAR), options), 0
    game.set("planks", 100)
    game.play(1000, function()
      ticks = ticks + 1
      if ticks % 7 == 0 and game.plan then game.set("planks", game.get "planks" + (ticks % 2 == 0 and 30 or -25)) end
      return (game.seen["action_stop done"] or 0) == 10
    end)
    t.same({ game.seen["action_start saw"], game.get "logs" }, { 5, 0 })
    assert(not game.seen["action_stop interrupted"])
  end
end)

t.test("a batch shrinks to what is possible, and then the goal says what is missing", function()
  for _, options in ipairs { {}, { saves = true, per_tick = 2 } } do
    local game = start(without_trees(sawyer 'wants = { planks = wits.at_least(999) }, batch = 40'), options)
    game.set("logs", 7)
    game.play(1000, function() return game.seen["goal_stop no_plan"] end)
    t.same({ game.get "planks", game.get "logs" }, { 14, 0 })
    t.contains(game.ai:why(game.agent), "no trees")
  end
end)

t.test("batches also lower a count, and the last stops at the amount that is wanted", function()
  local game = start(sawyer "wants = { planks = 7 }, batch = 20")
  game.set("planks", 100)
  game.play(1)
  t.same(#game.plan.steps, 20)
  game.play(200)
  t.same({ game.get "planks", game.seen["plan stock"] }, { 7, 5 })
end)

t.test("a batch reserves only its own part of a shared count", function()
  local game = start(without_trees(sawyer(FAR, SHARED)), { agents = 4 })
  game.set("logs", 100)
  game.play(200)
  t.same({ game.get "planks", game.get "logs" }, { 200, 0 })
  for _, agent in ipairs(game.agents) do t.same(#game.steps[agent], 25) end
  assert(not game.seen["action_stop failed"] and not game.seen["action_stop interrupted"])
end)

t.test("a reload changes the size of the batches", function()
  local game = start(sawyer(FAR))
  game.play(5)
  game.script = game.script:gsub("load = 10", "load = 4")
  assert(game.ai:reload())
  game.play(60)
  t.same({ #game.plan.steps, game.seen["goal stock"] }, { 4, 1 })
end)

t.test("a batch that is not a size is refused, and one without a count is warned of", function()
  local game = start(sawyer(FAR))
  game.script = sawyer "wants = { planks = 7 }, batch = 0"
  t.refused("batch", game.ai:reload())
  game.script = sawyer "wants = { keen = false }, batch = 5"
  assert(game.ai:reload())
  t.contains(table.concat(game.ai:warnings(), "\n"), "has a `batch`, which does nothing")
end)

t.run()
