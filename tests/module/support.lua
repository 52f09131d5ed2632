-- What the tests of wits.host share: a TAP runner, assertions, and a small cast.
local host = require "wits.host"

local support = {}
local tests = {}

function support.test(name, body)
  tests[#tests + 1] = { name = name, body = body }
end

function support.run()
  print("1.." .. #tests)
  local failed = false
  for number, test in ipairs(tests) do
    local ok, message = xpcall(test.body, debug.traceback)
    print(("%s %d - %s"):format(ok and "ok" or "not ok", number, test.name))
    if not ok then print("# " .. tostring(message):gsub("\n", "\n# ")) end
    failed = failed or not ok
  end
  os.exit(not failed, true)
end

local function show(value)
  if type(value) ~= "table" then return type(value) == "string" and ("%q"):format(value) or tostring(value) end
  local entries = {}
  for key, inner in pairs(value) do entries[#entries + 1] = "[" .. show(key) .. "] = " .. show(inner) end
  table.sort(entries)
  return "{ " .. table.concat(entries, ", ") .. " }"
end

-- Deep equality, in which 1 is not 1.0.
function support.same(actual, expected)
  if show(actual) ~= show(expected) then error(show(actual) .. " is not " .. show(expected), 2) end
end

function support.contains(whole, part)
  if type(whole) ~= "string" or not whole:find(part, 1, true) then error(show(whole) .. " lacks " .. show(part), 2) end
end

-- For a call that returns nil and a message.
function support.refused(part, result, message)
  if result ~= nil then error("the call gave " .. show(result), 2) end
  if type(message) ~= "string" or not message:find(part, 1, true) then error(show(message) .. " lacks " .. part, 2) end
end

function support.raises(part, body, ...)
  local ok, message = pcall(body, ...)
  if ok or not tostring(message):find(part, 1, true) then error(show(message) .. " is no error with " .. part, 2) end
end

function support.read(path)
  local file <close> = assert(io.open(path, "rb"))
  return file:read "a"
end

support.cast = [[
local wits = require "wits"
wits.facts {
  armed = false, clips = wits.int(0, 5), stance = wits.enum { "stand", "crouch" },
  at = wits.location, carrying = wits.ref, target_hit = wits.outcome, done = wits.outcome,
}
wits.action "go_to" {
  effects = { at = wits.arg },
  cost = function(agent, place) return 1 + agent:path_cost(place) end,
  run = function(agent, place) agent:move_to(place, { pace = "run" }) end,
}
wits.action "pick_up" {
  choose = function(agent) return agent:places("weapon") end,
  requires = { at = wits.arg }, effects = { armed = true },
  run = function(agent, weapon) agent:use(weapon) end,
}
wits.action "shoot" {
  requires = { armed = true }, effects = { target_hit = true },
  run = { function(agent) agent:animate("fire") end, function(agent) agent.vars.result = agent.result end },
}
wits.goal "kill" { wants = { target_hit = true }, priority = function(agent) return agent.target and 1 or 0 end }
wits.barks "grunt" { { on = "saw_enemy", say = "Contact!" }, { on = "hello", context = { n = 1 }, say = "Hello." } }
wits.character "soldier" { goals = { "kill" }, actions = { "go_to", "pick_up", "shoot" }, barks = { "grunt" } }

wits.action "ask" {
  effects = { done = true },
  run = function(agent)
    agent.vars.answer = wits.game.ask(agent.vars.question, 2)
    agent:animate("nod")
  end,
}
wits.goal "learn" { wants = { done = true }, priority = 1 }
wits.character "asker" { goals = { "learn" }, actions = { "ask" } }
]]

-- A runtime with the cast above.
function support.new(config)
  config = config or {}
  config.scripts = "ai"
  config.read_scripts = config.read_scripts or function() return { ["cast.lua"] = support.cast } end
  return assert(host.new(config))
end

-- A runtime, a guard, and a player standing in front of him.
function support.standoff(config)
  local ai = support.new(config)
  local guard = assert(ai:add_agent { character = "soldier", team = "red" })
  return ai, guard, assert(ai:add_entity { team = "blue", position = { 5, 0, 0 } })
end

-- Ticks, and returns the events in lists by type.
function support.play(ai, seconds, each)
  local events = setmetatable({}, { __index = function() return {} end })
  for _ = 1, math.floor(seconds * 20 + 0.5) do
    assert(ai:tick(0.05))
    for event in ai:events() do
      events[event.type] = events[event.type]
      table.insert(events[event.type], event)
      if each then each(event) end
    end
  end
  return events
end

return support
