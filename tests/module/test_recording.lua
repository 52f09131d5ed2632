-- Saving, recording and replaying: rings, crashes, damage, reloads and what-if.
local host = require "wits.host"
local support = require "support"
local tools = dofile "tests/docs/tools.lua"
local test, same, contains = support.test, support.same, support.contains

local rules = [[
local wits = require "wits"
wits.facts { fed = wits.outcome, rested = wits.outcome, late = false }
local function act(name, cost, effects)
  wits.action(name) { cost = cost, effects = effects, run = function(agent) agent:animate(name) end }
end
act("cook", 2, { fed = true })
act("steal", function(agent) return agent.facts.late and 3 or 9 end, { fed = true })
act("sleep", 1, { rested = true })
wits.goal "eat" { wants = { fed = true }, priority = 5 }
wits.goal "rest" { wants = { rested = true }, priority = function(agent) return agent.facts.late and 4 or 1 end }
wits.character "man" { goals = { "eat", "rest" }, actions = { "cook", "steal", "sleep" } }
]]

local function edited(from, to)
  local first, last = assert(rules:find(from, 1, true))
  return rules:sub(1, first - 1) .. to .. rules:sub(last + 1)
end

local function line_of(event)
  return ("%.2f %s %s"):format(event.time, event.type, event.name)
end

-- Ten ticks a second. A command takes a tick, and it gets late at 3 s.
local function start(def, script)
  local game = { script = script or rules, lines = {}, ticks = 0 }
  game.ai = support.new { read_scripts = function() return { ["man.lua"] = game.script } end }
  game.recorder = assert(game.ai:record(def))
  game.man = assert(game.ai:add_agent { character = "man", name = "Ann" })
  function game.play(ticks)
    for _ = 1, ticks do
      game.ticks = game.ticks + 1
      if game.ticks == 30 then game.ai:set_fact(game.man, "late", true) end
      assert(game.ai:tick(0.1))
      for event in game.ai:events() do
        game.lines[#game.lines + 1] = line_of(event)
        if event.type == "animate" then game.ai:finish(event.command, true) end
      end
    end
    return assert(game.ai:recorder_bytes(game.recorder))
  end
  return game
end

local function replayed(config)
  local replay <close> = assert(host.open_replay(config))
  local lines = {}
  while replay:step() do
    for event in replay.next_event, replay do lines[#lines + 1] = line_of(event) end
  end
  return replay:describe(), lines, replay:state()
end

local function what_if(script, bytes)
  local scratch <close> = tools.scratch()
  tools.write(scratch.path .. "/man.lua", script)
  local about, _, state = replayed { bytes = bytes or start().play(60), scripts = scratch.path }
  return about, state
end

test("an excerpt is the recording from one snapshot to the next", function()
  local game = start { snapshot_every = 1 }
  local recorder = game.recorder
  -- Large enough that a snapshot is written over several ticks, and the last is unfinished.
  for i = 1, 3 do
    assert(game.ai:set_var(assert(game.ai:add_agent { character = "man" }), "padding", tostring(i):rep(60000)))
  end
  game.play(100)
  same(replayed { bytes = game.ai:recorder_excerpt(recorder, 10) }.from, 10.0)
  local snapshots = game.ai:recorder_snapshots(recorder)
  local whole, all = replayed { bytes = game.ai:recorder_bytes(recorder) }
  assert(#snapshots > 2 and #snapshots == whole.snapshots)
  local joined = {}
  for i, snapshot in ipairs(snapshots) do
    same({ snapshot.time, snapshot.follows_on }, { whole.snapshot_times[i], i > 1 })
    local about, lines, state = replayed { bytes = game.ai:recorder_excerpt(recorder, snapshot.time + 0.5) }
    same({ about.from, about.snapshots, state }, { snapshot.time, 1, "faithful" })
    table.move(lines, 1, #lines, #joined + 1, joined)
  end
  same(joined, all)
end)

test("a save is a string that takes another runtime to the same place", function()
  local game, other = start(), start()
  game.play(35)
  assert(other.ai:load(assert(game.ai:save())))
  same(other.ai:describe(game.man), game.ai:describe(game.man))
  same(other.ai:load_report().scripts_changed, false)
  support.refused("is not a Wits save", other.ai:load(("x"):rep(64)))
end)

test("a replay gives the game's events, through a reload, and holds the scripts of each moment", function()
  local game = start { snapshot_every = 2 }
  game.play(25)
  game.script = edited('"cook", 2', '"cook", 20')
  assert(game.ai:reload())
  local bytes = game.play(25)
  local about, lines, state = replayed { bytes = bytes }
  same(lines, game.lines)
  same({ about.strays, about.gaps, state }, { 0, 0, "faithful" })
  contains(table.concat(lines), "animate steal")

  local replay <close> = assert(host.open_replay { bytes = bytes })
  for _, moment in ipairs { { 4.05, game.script }, { 1.05, rules }, { 2.85, game.script } } do
    assert(replay:seek(moment[1]))
    assert(math.abs(replay:time() - (moment[1] - 0.05)) < 1e-6)
    same(replay:runtime():script_text "ai/man.lua", moment[2])
  end
end)

test("a ring keeps the last seconds, in memory or in a file, and stops growing", function()
  local scratch <close> = tools.scratch()
  for _, path in ipairs { false, scratch.path .. "/ring.wits" } do
    local game = start { keep_seconds = 20, snapshot_every = 5, path = path or nil }
    local early, late = game.play(600), game.play(3000)
    late = path and support.read(path) or late
    assert(#late <= 1.25 * #early, #late .. " against " .. #early)
    local about, lines = replayed { bytes = late }
    assert(about.strays == 0 and about.gaps == 0 and about.to > 359.9)
    assert(about.to - about.from >= 20 and about.to - about.from <= 31, about.from)
    same(lines, { table.unpack(game.lines, #game.lines - #lines + 1) })
  end
  local bytes = start { most_bytes = 65536, snapshot_every = 1e9 }.play(4000)
  assert(#bytes <= 65536 and replayed { bytes = bytes }.to > 399.9)
end)

test("a game that is killed leaves every tick that it finished", function()
  local scratch <close> = tools.scratch()
  tools.write(scratch.path .. "/man.lua", rules)
  tools.write(scratch.path .. "/game", ([[
    local ai = require("wits.host").new { scripts = %q }
    ai:record { path = %q }
    ai:add_agent { character = "man" }
    for _ = 1, 123 do ai:tick(0.1) end
    os.execute "kill -9 $PPID"]]):format(scratch.path, scratch.path .. "/crash.wits"))
  same(select(3, os.execute(("exec %s %s"):format(tools.quoted(arg[-1]), tools.quoted(scratch.path .. "/game")))), 9)
  local about = replayed { path = scratch.path .. "/crash.wits" }
  same({ about.cut_short, about.steps, about.strays }, { true, 123, 0 })
end)

test("one that is cut anywhere plays a beginning of the same events", function()
  local game = start { snapshot_every = 4 }
  local bytes = game.play(100)
  local longest = 0
  for length = 0, #bytes, 53 do
    local replay <close>, message = host.open_replay { bytes = bytes:sub(1, length) }
    if replay then
      local about, lines = replayed { bytes = bytes:sub(1, length) }
      same(lines, { table.unpack(game.lines, 1, #lines) })
      assert(about.strays == 0 and about.steps >= longest)
      longest = about.steps
    else
      assert(longest == 0 and (message:find "cut off" or message:find "is empty"), message)
    end
  end
  assert(longest >= 98)
end)

test("damage costs the steps up to the next snapshot, and a later format is refused", function()
  local bytes = start { snapshot_every = 4 }.play(200)
  local at = 12 + 4096 * (#bytes // 8192) + 100
  local about = replayed { bytes = bytes:sub(1, at - 1) .. string.char(~bytes:byte(at) & 255) .. bytes:sub(at + 1) }
  assert(about.gaps == 1 and about.strays == 0 and about.steps >= 160 and about.steps < 200 and about.to > 19.9)
  support.refused("format 3, from a later Wits", host.open_replay { bytes = bytes:sub(1, 8) .. "\3" .. bytes:sub(10) })
  support.refused("is a save, not a recording", host.open_replay { bytes = start().ai:save() })
end)

test("a rerun that goes astray says so, and still gives the recorded events", function()
  local counting = edited("agent:animate(name)", "count = count + 1 agent:animate(name .. count)")
  local game = start({ snapshot_every = 2 }, "local count = 0 " .. counting)
  game.play(25)
  game.recorder, game.lines = assert(game.ai:record { snapshot_every = 2 }), {}
  local about, lines = replayed { bytes = game.play(50) }
  assert(about.strays > 0 and about.difference.kind == "astray")
  contains(about.difference.text, "rerun:    animate cook1")
  same(lines, game.lines)
end)

test("what if: an edit that tips nothing is said to", function()
  local about, state = what_if(edited("and 3 or 9", "and 2.5 or 9"))
  same({ state, about.difference, about.unanswered }, { "faithful", nil, 0 })
end)

test("what if: a cost is blamed, at the first time that it matters", function()
  local about, state = what_if(edited("and 3 or 9", "and 1.5 or 9"))
  local found = about.difference
  same({ state, found.kind, found.who, found.was.plan[1].name, found.now.plan[1].name },
    { "differs", "decision", "Ann", "cook", "steal" })
  assert(found.time >= 3 and found.time < 3.5 and #found.tipped == 1)
  contains(found.text, "the cost of steal was 3 and is now 1.5")
end)

test("what if: a priority is blamed", function()
  local found = what_if(edited("and 4 or 1", "and 8 or 1")).difference
  same({ found.was.goal, found.now.goal }, { "eat", "rest" })
  contains(found.text, "the priority of rest was 4 and is now 8")
end)

test("what if: a question that the game was never asked ends it", function()
  local about, state = what_if(edited("and 4 or 1", "and wits.game.hour() or 1"), (function()
    local game = start()
    game.ai:register("hour", function() return 4 end)
    return game.play(60)
  end)())
  same({ state, about.difference.kind }, { "unanswered", "question" })
  contains(about.difference.text, "hour")
end)

test("an attachment is as it was at the replay's time", function()
  local game = start()
  assert(game.ai:attach("door", "shut\0"))
  game.play(10)
  assert(game.ai:attach("door", "open"))
  local replay <close> = assert(host.open_replay { bytes = game.play(10) })
  replay:seek(0.5)
  same(replay:attachment "door", "shut\0")
  replay:seek(2)
  same({ replay:attachment "door", (replay:attachment "window") }, { "open" })
end)

support.run()
