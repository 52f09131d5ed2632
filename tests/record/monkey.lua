-- The scripts that the monkey plays with: the whole stock cast, and a character who does what it does not.
-- EDITION is set by a first line that the monkey adds, and changes with each of its reloads.
local wits = require "wits"
require "wits.tactics"
require "wits.guard"
require "wits.director"
require "wits.infected"

local edition = EDITION -- luacheck: read globals EDITION
local lucky_number = math.random(100) -- drawn as the file loads, so it goes by the seed

wits.facts {
  tool = false,
  held = wits.ref,
  stock = wits.shared(wits.int(0, 5)),
  mood = wits.enum(edition % 2 == 0 and { "calm", "cross" } or { "glad", "cross", "calm" }),
  worked = wits.outcome,
  weariness = wits.need { per_second = 1.5 + edition % 2, max = 9 },
  lucky = function(agent) return agent.vars.luck end,
}

local function stage(agent, argument)
  local roll = math.random(16)
  if roll == 1 then return "failed", "he fumbled" end
  if roll == 2 then return "again" end
  if roll == 3 then error("a slip") end
  if roll == 4 then agent:commit() end
  if roll == 5 then agent:wait(math.random()) end
  if roll == 6 then agent.facts.tool = false end
  if roll == 7 then agent.vars.told = wits.game.meddle(agent.position, { roll, lucky_number }) end
  if roll == 8 then agent:wait_for("bell", nil, { max_age = 0.5 }) end
  if roll == 9 and argument then agent:move_to(argument, { follow = edition % 2 == 0 }) end
  if roll == 10 then print(lucky_number) end
  if roll == 11 then agent:say("grumble") end
  if roll == 12 then
    agent:emit("found", { way = agent:find_escape { agent.position + wits.vector(1, 0, 0) }, at = argument })
  end
  if roll == 13 then agent:mark("dug", agent.position, { radius = 3, lasts = 2 }) end
  if roll < 15 then agent:animate("toil", { told = agent.vars.told, result = agent.result }) end
end

local function action(name, definition)
  definition.timeout, definition.retry_after = 1, 0.2
  wits.action(name)(definition)
end

action("take", {
  choose = function(agent) return agent:places("box") end,
  claim = edition % 2 == 0 or "step",
  cost = function(_, box) return 1 + wits.game.weigh(box) end,
  requires = { at = wits.arg },
  effects = { held = wits.arg, tool = true },
  run = { stage, stage },
  resume = 2,
})
action("gather", { requires = { tool = true }, effects = { stock = wits.add(1), tool = false }, run = stage })
action("work", {
  requires = { stock = wits.at_least(3), mood = "calm", weariness = wits.at_most(7) },
  keep = { lucky = true },
  effects = { worked = true, stock = wits.add(-3), mood = "cross" },
  run = edition % 3 == 0 and { stage } or { stage, stage },
})
action("sulk", { effects = { mood = "calm", weariness = 0 }, cost = 1 + edition % 4, cooldown = 0.4, run = stage })
action("hope", {
  effects = { lucky = true },
  chance = 0.8,
  run = function(agent) agent.vars.luck = true end,
})

wits.goal "job" { wants = { worked = true }, cooldown = 0.3 }
wits.goal "visit" { subject = function(agent) return agent.vars.sight end, wants = { at = wits.arg }, priority = 1.5 }

wits.stimulus "door_opened" { witnessed = edition % 3 ~= 2 }

wits.language "plain" {}
wits.barks "worker" {
  { on = "grumble", say = { "Hm.", "Bah.", "Well." }, reply = "agree", cooldown = 1 },
  { on = "agree", say = { "Aye." } },
}

wits.character "worker" {
  goals = edition % 5 == 4 and { "job" } or { "job", "visit" },
  actions = { "go_to", "take", "gather", "work", "sulk", "hope" },
  barks = { "worker" },
}

wits.director "eager" {
  extends = "standard",
  populations = { wanderers = { cap = 4, ahead = { 2, 40 }, min_distance = 2, despawn_behind = 5 } },
}
