-- Every kind of definition, with every key and every choice of a key.
local wits = require "wits"

local function yes() return true end
local function nothing() end

wits.facts {
  flag = false, count = wits.int(0, 5, 2), plain = wits.int(0, 1), mood = wits.enum { "calm", "cross" },
  at = wits.location, held = wits.ref, sampled = yes, over = wits.outcome, given = wits.external(false),
}

wits.token "turn" { count = 1, cooldown = 1 }

wits.action "every_key" {
  cost = 2, chance = 1, claim = true, interruptible = false, retry_after = 1, timeout = 5, token = "turn",
  requires = { flag = false, count = wits.at_least(1), plain = wits.at_most(0), at = wits.arg, held = wits.none },
  keep = { sampled = true },
  effects = { over = true, count = wits.add(-1), plain = 1, mood = "cross", held = wits.arg },
  check = yes, choose = function(agent) return agent:places("shelter") end,
  run = { nothing, nothing }, update = nothing, stop = nothing,
}
wits.action "go_to" {
  cost = function(agent, place) return 1 + agent:distance(place) / 10 end,
  effects = { at = wits.arg },
  run = function(agent, place) agent:move_to(place, { pace = "walk" }) end,
}
wits.action_set "all_actions" { "every_key", "go_to" }

local considerations = {
  weight = 0.5, { name = "asked", input = yes, from = 0, to = 1, floor = 0.1, curve = { 0, 1 } },
}
for _, curve in ipairs { "linear", "ease_in", "ease_out", "smooth", "bell", "step" } do
  table.insert(considerations, { input = "alarm", curve = curve })
end
local inputs = {}
for _, input in ipairs {
  "facts.flag", "vars.any", "memories.noise", "memories.noise.shot", "target_distance", "target_confidence",
  "target_age", "target_visible", "subject_distance", "subject_confidence", "subject_age", "subject_visible",
} do
  table.insert(inputs, { input = input })
end

wits.goal "every_key" {
  wants = { over = true }, priority = considerations, stop = nothing,
  margin = 0.1, commitment = 1, cooldown = 1, interrupt = 1, ordered = false,
}
wits.goal "asked" { wants = function() return { over = true } end, subject = nothing, priority = inputs }
wits.goal "obey" { ordered = true, priority = 2, wants = { at = wits.arg } }
wits.goal_set "all_goals" { "every_key", "asked" }
wits.intent "busy" { priority = yes, goals = { "all_goals" } }

wits.place_kind "shelter" {
  radius = 1, must_be_seen = false, exposure = 0.5, animation = "crouch", once = false, after = "lever", spacing = 1,
  avoid = { "spoilt" }, min_range = 1, max_range = 50, arc = 360, clearance = 1, hides = 1,
}
wits.place_kind "lever" { avoid = "spoilt", once = true }

wits.memory "scent" {
  priority = 2, lasts = math.huge, alarm = 0.1, evidence = false, notice = "smelt", wakes = true, reveals = 0.5,
}
wits.memory "contact" { lasts = 40 }
wits.stimulus "shot" {
  priority = 2, lasts = 9, alarm = 0.5, evidence = true, notice = false, wakes = false, reveals = 0,
  radius = 30, muffle = 0.5, from_allies = false, merge = 1, recent = 5,
}
wits.sensor "nose" { every = 1, run = nothing }
wits.stance "hang" { points = { { 0, 1 }, { 0.2, 1 } }, needed = 2, eye = 1, visibility = 0.5 }
wits.difficulty "odd" { sight = 1, detection = 1, hearing = 1, reaction = 1, memory = 1, calming = 1 }

wits.senses "numb" { sight = false, hearing = false, reports = false, awareness = { after_evidence = false } }
wits.senses "squad_voice" { reports = { to = "squad" } }
wits.senses "near_voice" { reports = { to = "nearby" } }
wits.senses "every_key" {
  extends = "near_voice", every = 0.1, capacity = 20, sensors = { "nose" },
  sight = {
    glimpse = 0.4, drain = 4, movement = 2, lose_after = 1, attention = 4, glance = 0.5, changes = true,
    zones = {
      { shape = "cone", range = 20, angle = 360, vertical = 90, seconds = 0, edge = 1, limit = 1, dark = 1 },
      { shape = "coffin", range = 20, width = 8, widest = 5, end_width = 2, seconds = { 0.1, 1 } },
    },
  },
  hearing = { sensitivity = 1, off_screen = 0.5 },
  awareness = {
    after_evidence = "roused",
    levels = {
      { name = "idle" },
      { name = "roused", enter = 0.5, leave = 0.2, delay = 0.1, hold = 2, decay = 0.1, detection = 1, hearing = 1 },
    },
  },
  reports = {
    types = {
      "contact", "ally", "neutral", "body", "danger", "glimpse", "noise", "damage", "change", "missing", "order",
    },
    to = "team", range = 20, delay = 0.5, trust = 0.8, every = 1, missing_after = 20,
  },
  target = { score = function() return 1 end, stickiness = 0.2 },
}

local belief = {
  kind = "crate", visible = true, confidence = wits.at_least(0.1), age = wits.at_most(9), props = { full = true },
  distance = { wits.at_least(1), wits.at_most(9) },
}
wits.barks "every_key" {
  cooldown = 1, scope = "earshot", earshot = 10, priority = 1, interruptible = true, expires = 2,
  {
    on = "remark", when = { flag = true }, context = { word = "a", number = 1, truth = false }, about = belief,
    target = belief, check = yes, specificity = 1, chance = 0.5, once = true, reply = "answer", spoken = nothing,
    id = "remark", cooldown = math.huge, scope = "speaker", earshot = 5, priority = 2, interruptible = false,
    expires = 1, say = { "Plain.", { "Full.", id = "full", weight = 2, once = false, duration = 1, note = "dryly" } },
  },
  { on = "answer", about = true, target = false, scope = "squad", say = "Yes." },
  { on = "answer", scope = "world", say = "No." },
}

wits.tactic "every_key" {
  priority = 0.1, keep = yes, stop = nothing, timeout = 9, cooldown = 1,
  roles = { { name = "anyone", min = 9, max = 9, suits = yes } },
  stages = {
    {
      name = "only", start = nothing, finish = nothing, lasts = 1, timeout = 5,
      orders = {
        { role = "anyone", goal = "obey", subject = nothing, wait = true, required = true, again = false,
          patience = 1 },
      },
    },
  },
}

wits.character "plain" { goals = { "obey" }, actions = { "all_actions" }, senses = "numb" }
wits.character "every_key" {
  extends = "plain", goals = { "all_goals" }, intents = { "busy" }, actions = { "go_to" }, barks = { "every_key" },
  without = { "asked" }, costs = { go_to = 2, every_key = function() return 1 end }, facts = { count = 1 },
  senses = { extends = "every_key" }, on = { hurt = nothing }, think_every = 0.2, tactics = { "every_key" },
  squad = { join = 10, leave = 20, size = 4 },
}

wits.director "every_key" {
  stress = { damage = { gain = 0.1, radius = 5 } }, decay = 0.1, calm_after = 1, combat_range = 5, caps = { crate = 2 },
  eye_height = 1.7, sight_range = 3, margin = 0.5, rays_per_tick = 128, start = "rise",
  phases = {
    rise = { lasts = { 2, 3 }, next = "fall" },
    fall = { lasts = 60, ends = function() return false, "not yet" end, next = "rise" },
  },
  populations = {
    crowd = {
      spawn = "extra", cap = 2, size = { 1, 2 }, during = { "rise" }, every = { 0.5, 1 }, first = 0, spacing = 0,
      check = yes, points = "ground", ahead = { 2, 40 }, behind = { 2, 40 }, from_behind = 0.5, min_distance = 2,
      width = 0.5, height = 1.5, tip_off = 5, withdraws = true, despawn_behind = 50,
    },
    listed = { spawn = { "crate" }, cap = 1, during = "fall", points = "item", ahead = { 2, 40 } },
    drawn = { spawn = nothing, cap = 1, ahead = { 2, 40 } },
  },
}
