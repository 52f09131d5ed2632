-- One callback of every kind. A first line sets WHERE to one of them, which then fails in the way HOW.
-- luacheck: read globals WHERE HOW
local wits = require "wits"

local function spin() while true do end end
local function deep() return 1 + deep() end
local ways = {
  loop = spin,
  pcall = function() while true do pcall(spin) end end,
  handler = function() xpcall(error, spin) end,
  coroutine = function() while true do coroutine.resume(coroutine.create(spin)) end end,
  close = function() local _ <close> = setmetatable({}, { __close = spin }) end,
  finalizer = function() setmetatable({}, { __gc = spin }) end,
  doubling = function() local s = "x" while s do s = s .. s end end,
  repeating = function() local _ = ("x"):rep(1 << 30) end,
  recursion = deep,
  pattern = function() local _ = ("a"):rep(99):find(("a*"):rep(20) .. "b") end,
  table = function() error({}) end,
}

-- The director has no name, and always fails.
local function callback(where, result)
  return function(agent, argument)
    if where == WHERE and (where:find("^director") or agent.name == "sick") then ways[HOW]() end
    if type(result) == "function" then return result(agent, argument) end
    return result
  end
end

local function here(agent) return agent.position end

wits.facts { done = wits.outcome, obeyed = wits.outcome, fine = callback("fact", true) }

wits.action "act" {
  requires = { fine = true }, effects = { done = true }, retry_after = 0.1,
  cost = callback("cost", 1), check = callback("check", true), choose = callback("choose", here),
  run = {
    callback("run"),
    function(agent)
      agent:places("post", { score = callback("place_score", 1) })
      agent:say("busy")
      agent:wait(0.3)
    end,
  },
  update = callback("update"), stop = callback("stop"),
}
wits.action "obey" { effects = { obeyed = true } }

wits.goal "job" {
  wants = callback("wants", { done = true }), priority = callback("priority", 1),
  subject = callback("subject", here), stop = callback("goal_stop"),
}
wits.goal "ordered" {
  ordered = true, wants = { obeyed = true },
  priority = { weight = 2, { name = "zeal", input = callback("consideration", 1) } },
}
wits.intent "work" { priority = callback("intent", 1), goals = { "job", "ordered" } }

wits.sensor "nose" { every = 0.3, run = callback("sensor") }
wits.barks "talk" {
  { on = "busy", say = { { "Busy.", duration = 0.1 } },
    check = callback("bark_check", true), spoken = callback("bark_spoken") },
}

wits.tactic "drill" {
  priority = callback("tactic_priority", 1), keep = callback("tactic_keep", true), stop = callback("tactic_stop"),
  roles = { { name = "all", max = 2, suits = callback("suits", 1) } },
  stages = { {
    name = "drill", lasts = 0.6, start = callback("stage_start"), finish = callback("stage_finish"),
    orders = { { role = "all", goal = "ordered", subject = callback("order_subject", here) } },
  } },
  cooldown = 0.5,
}

wits.character "man" {
  intents = { "work" }, actions = { "act", "obey" }, barks = { "talk" }, tactics = { "drill" },
  costs = { obey = callback("own_cost", 1) }, on = { bell = callback("handler") },
  senses = { sensors = { "nose" }, target = { score = callback("target_score", 1) } },
}

wits.director "pace" {
  phases = { only = { lasts = 1, ends = callback("director_ends", false), next = "only" } },
  populations = {
    sound = { spawn = "sound", cap = 99, every = 0.5, ahead = { 20, 90 } },
    frail = {
      spawn = callback("director_spawn", "frail"), check = callback("director_check", true),
      cap = 99, every = 0.5, ahead = { 20, 90 },
    },
  },
  sight_range = 10,
}
