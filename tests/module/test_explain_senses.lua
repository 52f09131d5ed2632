-- Why an agent does not see or hear something, held to what it really perceives.
local host = require "wits.host"
local t = require "support"
local test, same, contains = t.test, t.same, t.contains

local script = [[
local wits = require "wits"
wits.place_kind "locker" { exposure = 0, radius = 1 }
wits.place_kind "bush" { exposure = 0.3, radius = 1 }
wits.stimulus "step" { radius = 8, from_allies = false }
wits.stimulus "bang" { radius = 20 }
local cone = { range = 20, angle = 90, seconds = 2, edge = 1, dark = 0.25 }
wits.character "guard" { senses = { sight = { zones = { cone } } } }
wits.character "narrow" { senses = { sight = { zones = { cone }, attention = 1 } } }
wits.character "human" {}
wits.character "watchman" { senses = { hearing = { sensitivity = 0.5 }, sight = { zones = {
  { shape = "coffin", range = 24, width = 12, seconds = { 0.3, 2 }, dark = 0.4 },
  { range = 10, angle = 200, seconds = 1, limit = 0.6 },
} } } }
wits.character "statue" { senses = { sight = false, hearing = false } }
]]

-- The agent is at the origin and faces along x. `wall` is the height of what hides every subject.
local function start(character, more)
  local game = { light = 1, wall = -1, late = {} }
  local world = {
    light = function() return game.light end,
    visible = function(_, to, _, ticket)
      if not game.is_late then return to.z > game.wall end
      table.insert(game.late, { ticket, to.z > game.wall })
      return host.later
    end,
    room = more and more.room,
  }
  local ai = t.new { world = world, read_scripts = function() return { ["cast.lua"] = script } end }
  game.ai, game.recorder = ai, assert(ai:record {})
  game.agent = assert(ai:add_agent { character = character, name = "Ann", team = "red", facing = { 1, 0, 0 } })
  function game.add(x, y, team)
    return assert(ai:add_entity { name = "Bo", team = team or "blue", position = { x, y, 0 } })
  end
  function game.answer()
    for _, ray in ipairs(game.late) do ai:answer_ray(ray[1], ray[2]) end
    game.late = {}
  end
  function game.play(seconds)
    for _ = 1, math.floor(seconds * 20 + 0.5) do
      if not game.is_stuck then game.answer() end
      t.play(ai, 0.05)
    end
  end
  function game.sight(subject)
    local answer = assert(ai:explain_sight(game.agent, subject))
    return answer.verdict, answer
  end
  function game.recall(matches)
    for _, memory in ipairs(ai:describe(game.agent).memories) do
      if matches(memory) then return memory end
    end
  end
  return game
end

local function near(actual, expected, margin)
  assert(math.abs(actual - expected) <= (margin or 1e-6), ("%g is not %g"):format(actual, expected))
end

test("the first of the four causes that applies is given", function()
  local game = start "guard"
  local bo = game.add(-25, 0)
  game.light, game.wall = 0, 3
  same(game.sight(bo), "too_far")
  game.ai:set_pose(bo, { -10, 0, 0 })
  same(game.sight(bo), "out_of_view")
  game.ai:set_pose(bo, { 10, 0, 0 })
  local verdict, answer = game.sight(bo)
  same(verdict, "too_dark")
  contains(answer.text, "10.0 m away in 0% light, where sight reaches only 5.0 m. Something is in the way")
  game.light = 1
  same(game.sight(bo), "blocked")
  game.wall = 1.5
  contains(select(2, game.sight(bo)).text, "Only 1 of its 5 sample points can be seen, and 2 must be")
  game.wall = -1
  same(game.sight(bo), "filling")
  game.play(2.2)
  same(game.sight(bo), "seen")
  game.ai:set_pose(bo, { -10, 0, 0 })
  contains(select(2, game.sight(bo)).text, "until its next look")
end)

test("the factors multiply to the rate at which the meter really fills", function()
  local game = start "guard"
  local bo = game.add(10, 0)
  game.ai:set_stance(bo, "crouch")
  game.ai:set_visibility(bo, 0.5)
  game.light, game.wall = 0.6, 0.5
  game.play(1)
  local _, answer = game.sight(bo)
  local wanted = { zone = 0.5, light = 0.7, exposure = 0.7 * 3 / 4, visibility = 0.5 }
  local product = 1
  for _, factor in ipairs(answer.factors) do
    near(factor.value, wanted[factor.name] or 1)
    product = product * factor.value
  end
  near(answer.rate, product)
  game.play(1)
  near(game.ai:detection(game.agent, bo).meter - answer.meter, product)
  for step = 1, 6 do
    game.ai:set_pose(bo, { 10, step * 0.125, 0 })
    game.play(0.05)
  end
  same(select(2, game.sight(bo)).factors[5].name, "movement")
  near(select(2, game.sight(bo)).factors[5].value, 1.5)
end)

test("every other cause has a verdict of its own", function()
  local game = start "narrow"
  local ai, far, close = game.ai, game.add(12, 0), game.add(5, 0)
  game.play(3)
  same({ game.sight(close), (game.sight(far)) }, { "seen", "distracted" })
  assert(ai:add_place { kind = "locker", position = { 12, 0, 0 } })
  same(game.sight(far), "hidden")
  ai:set_visibility(close, 0)
  same(game.sight(close), "invisible")
  local friend = game.add(4, 1, "red")
  same(game.sight(friend), "not_yet")
  game.play(1)
  contains(select(2, game.sight(friend)).text, "Ann sees Bo, 4.1 m away, but not as an enemy")
  ai:set_aspect(game.agent, "body")
  same(game.sight(friend), "inactive")
  t.refused("the observer itself", ai:explain_sight(game.agent, game.agent))
  t.refused("not an agent", ai:explain_sight(far, close))
  local statue, watchman = start "statue", start "watchman"
  same(statue.sight(statue.add(2, 0)), "blind")
  contains(select(2, watchman.sight(watchman.add(0, 5))).text, "the meter stops at 60%")
end)

test("late raycasts are pending, until the agent's own look has its answer", function()
  local game = start "guard"
  local bo = game.add(10, 0)
  game.is_late, game.is_stuck, game.wall = true, true, 3
  game.play(1)
  same(game.sight(bo), "pending")
  game.play(3)
  contains(select(2, game.sight(bo)).text, "unanswered")
  game.is_stuck = false
  game.play(0.5)
  same(game.sight(bo), "blocked")
  game.wall = -1
  game.play(0.5)
  same(game.sight(bo), "filling")
  game.play(2.5)
  same(game.sight(bo), "seen")
end)

test("a replay explains sight by the looks that were recorded", function()
  for wanted, world in pairs { too_dark = { 0, -1 }, blocked = { 1, 3 }, seen = { 1, -1 } } do
    local game = start "guard"
    local bo = game.add(10, 0)
    game.light, game.wall = table.unpack(world)
    game.play(3)
    local replay <close> = assert(host.open_replay { bytes = game.ai:recorder_bytes(game.recorder) })
    while replay:step() do end
    same(replay:runtime():explain_sight(game.agent, bo).verdict, wanted)
  end
end)

test("asking changes neither the save nor the recording, with late answers too", function()
  local function run(asks, is_late)
    local game = start("guard", { room = function(point) return point.x < 5 and 1 or 2 end })
    local bo = game.add(10, 0)
    game.is_late = is_late
    assert(game.ai:set_rooms(2, { { room_a = 1, room_b = 2, position = { 5, 3, 0 }, openness = 0 } }))
    for round = 1, 40 do
      game.wall = round % 10 < 3 and 3 or -1
      game.ai:noise { kind = "bang", source = bo, position = { 10, 0, 0 } }
      if asks then
        game.sight(bo)
        assert(game.ai:explain_hearing(game.agent))
        assert(game.ai:explain_noise(game.agent, { kind = "never heard of", position = { 9, 0, 0 } }))
      end
      game.play(0.1)
    end
    return game.ai:save() .. game.ai:recorder_bytes(game.recorder)
  end
  assert(run(true, false) == run(false, false) and run(true, true) == run(false, true))
end)

local function pick(list) return list[math.random(#list)] end

test("real sight agrees with the verdict, in random scenes", function()
  local counts = {}
  for seed = 1, 400 do
    math.randomseed(seed)
    local game = start(pick { "guard", "human", "watchman" })
    local ai, x, y = game.ai, math.random() * 30 - 4, (math.random() - 0.5) * 20
    local bo = game.add(x, y, pick { "blue", "blue", "blue", "red" })
    game.light, game.wall = pick { 1, 1, math.random(), 0 }, pick { -1, -1, math.random() * 2 }
    ai:set_stance(bo, pick { "stand", "crouch", "prone" })
    ai:set_aspect(bo, pick { "ordinary", "ordinary", "ordinary", "ordinary", "body" })
    ai:set_difficulty(pick { "easy", "normal", "hard" })
    if math.random(6) == 1 then assert(ai:add_place { kind = pick { "locker", "bush" }, position = { x, y, 0 } }) end
    local verdict, answer = game.sight(bo)
    local promised = tonumber(answer.text:match "full in ([%d.]+) s")
    game.play(0.7 + (promised or 3))
    local is_seen = game.recall(function(memory) return memory.id == bo and memory.visible end) ~= nil
    local will_see = verdict == "filling" or verdict == "not_yet"
    local where = ("seed %d: %s"):format(seed, answer.text)
    assert(is_seen == will_see, where)
    assert(game.sight(bo) == (will_see and "seen" or verdict), where)
    assert((ai:detection(game.agent, bo).meter > 0) == (verdict == "filling" or verdict == "capped"), where)
    counts[verdict] = (counts[verdict] or 0) + 1
  end
  for verdict in ("too_far out_of_view too_dark blocked hidden capped filling not_yet"):gmatch "%S+" do
    assert(counts[verdict], "no scene was " .. verdict)
  end
end)

-- The rooms lie side by side along x, and the third is sealed.
local function in_rooms(character, door_y, openness)
  local game = start(character, { room = function(point) return point.x < -3 and 3 or point.x < 3 and 1 or 2 end })
  assert(game.ai:set_rooms(3, { { room_a = 1, room_b = 2, position = { 3, door_y, 0 }, openness = openness } }))
  return game
end

test("a noise that is not heard says what stopped it", function()
  local function why(game, x, more)
    more = more or {}
    local noise = { kind = more.kind or "bang", source = more.source, position = { x, 0, 0 } }
    local answer = assert(game.ai:explain_noise(game.agent, noise))
    return answer.verdict .. ": " .. answer.text
  end
  local game = in_rooms("guard", 0, 0)
  contains(why(game, 9), 'heard: Ann would hear "bang"')
  contains(why(game, 25), "too far. It carries 20.0 m, and is 25.0 m away")
  contains(why(game, 12), "shut doors or narrow openings make it as faint as at 22.0 m")
  contains(why(game, -5), "no opening joins")
  contains(why(in_rooms("guard", 12, 1), 8), "the way round the walls is 25.4 m")
  contains(why(game, 1, { kind = "step", source = game.add(1, 0, "red") }), "ally: ")
  contains(why(game, 1, { source = game.agent }), "own: ")
  contains(why(in_rooms("statue", 0, 1), 1), "deaf: ")
end)

test("a recent noise is explained as it was, whatever has moved since", function()
  local game = in_rooms("guard", 0, 0)
  local ai, bo, cy = game.ai, game.add(12, 0), game.add(60, 0)
  same(ai:explain_hearing(game.agent).verdict, "no_noise")
  ai:noise { kind = "bang", source = cy, position = { 60, 0, 0 } }
  ai:noise { kind = "bang", source = bo, position = { 12, 0, 0 } }
  game.play(1)
  ai:set_portal_openness(1, 1)
  ai:set_pose(game.agent, { 59, 0, 0 })
  local all = ai:explain_hearing(game.agent)
  same({ all.verdict, all.noises[1].source, all.noises[2].verdict, #all.noises }, { "muffled", bo, "too_far", 2 })
  same(#ai:explain_hearing(game.agent, cy).noises, 1)
  ai:noise { kind = "bang", source = cy, position = { 60, 0, 0 } }
  game.play(25)
  contains(ai:explain_hearing(game.agent, cy).text, "The memory has faded")
end)

test("real hearing agrees with the verdict, before and after, in random scenes", function()
  local counts = {}
  for seed = 1, 300 do
    math.randomseed(seed)
    local game = in_rooms(pick { "guard", "guard", "watchman" }, math.random() * 8, pick { 0, 0.5, 1 })
    local ai, x, y = game.ai, math.random() * 24 - 6, math.random() * 8
    local source = game.add(x, y, pick { "red", "blue" })
    local noise = { kind = pick { "step", "bang", "other" }, source = source, position = { x, y, 0 } }
    ai:set_off_screen(game.agent, math.random(5) == 1)
    local before = assert(ai:explain_noise(game.agent, noise))
    ai:noise(noise)
    game.play(0.1)
    local heard = game.recall(function(memory) return memory.type == "noise" end)
    local after = ai:explain_hearing(game.agent, source).verdict
    local where = ("seed %d: %s"):format(seed, before.text)
    assert((heard ~= nil) == (before.verdict == "heard"), where)
    assert(after == before.verdict or (after == "too_far" and before.verdict == "ally"), where)
    if heard then near(heard.strength, before.strength) end
    counts[after] = true
  end
  same(counts, { heard = true, too_far = true, muffled = true, ally = true })
end)

t.run()
