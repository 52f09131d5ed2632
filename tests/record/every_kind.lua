-- Every kind of definition and nearly every key, in one small file with no stock script, for the monkey's characters.
local wits = require "wits"

wits.tuning { haste = 2, rest = 0.3 }

wits.facts {
  tool = false, armed = wits.external(true), held = wits.ref, at = wits.location, worked = wits.outcome,
  stock = wits.shared(wits.int(0, 5, 1)), mood = wits.enum { "calm", "cross" },
  lucky = function(agent) return agent.vars.luck end,
  placid = { when = { { "facts.mood", is = "calm" }, { "at.held", is = false }, { "has_post", is = false } } },
  on_edge = {
    when = { why = "all is quiet", any = {
      { "target_visible", { "target_distance", min = 1, max = 30 }, { "clear_shot.burst", level_only = true } },
      { { "target_age", max = "haste" }, "target_confidence", "awareness_rank", why = "no trail" },
      { { "since.shot_at", max = 1 }, { "clear_shot.burst", to = "vars.way", allies_only = true, is = false } },
      { "memories.contact", relation = "hostile", visible = true, max_age = 2, within = 20, clear_shot = "burst" },
      { "memories.dream.odd", min = 2, radius = 1, min_height = -1, max_height = 2, unmarked = { "dug" } },
      { "memories.dream", min_confidence = 0.5, props = { a = true, b = "c" } },
      { "goal.hide", "action.go_to", "vars.luck", "facts.lucky" },
    } },
    function(agent) return agent.facts.armed, "it is unarmed" end,
  },
}

wits.shot "burst" { eye = 1.5, height = 1, spread = "haste", clearance = 0.5, overshoot = 5, seconds = 0.3, lead = 0.1 }

wits.place_kind "box" { radius = 2, once = true, animation = "open", exposure = 0.5, spacing = 1, avoid = { "dug" } }
wits.place_kind "weapon" { must_be_seen = true, after = "box" }
wits.place_kind "cover" { capacity = 2, min_range = 2, max_range = 40, arc = 300, clearance = 1, hides = 1 }
wits.token "shot" { count = 1, cooldown = 0.2 }
wits.token "tools" { per = "team", count = 2, cooldown = 0.1, timeout = 0.3 }

wits.action "go_to" {
  effects = { at = wits.arg }, timeout = 1, retry_after = 0.2, min_cost = 1,
  cost = function(agent, place) return 1 + agent:path_cost(place, { avoid = agent.target, penalty = 2 }) end,
  run = function(agent, place) agent:move_to(place, { pace = "run" }) end,
}
wits.action "take" {
  choose = { when = "facts.placid",
    function(agent) return agent:places("box", { within = 40, limit = 3, usable = true }) end },
  claim = true, requires = { at = wits.arg }, effects = { held = wits.arg, tool = true },
  run = { function(agent, box) agent:use(box) end,
    function(agent) agent:commit(); agent:wait(math.abs(agent.tuning.haste) / 20) end },
}
wits.action "gather" {
  requires = { stock = wits.at_most(4) }, effects = { stock = wits.add(1) }, chance = 0.9, interruptible = false,
  run = function(agent)
    agent:mark("dug", agent.position, { radius = 3, lasts = 2 })
    agent:say("grumble", { n = 2 })
  end,
}
wits.action "work" {
  token = "tools", cost = "haste", requires = { stock = wits.at_least(2), tool = true }, keep = { mood = "calm" },
  effects = { worked = true, stock = wits.add(-2) },
  run = function(agent) agent:wait_for("bell", 0.3) end,
  stop = function(agent, reason) agent:emit("stopped", { reason, agent.position }) end,
}
wits.action "shoot" {
  token = "shot", effects = { worked = true }, cost = 3,
  check = function(agent)
    return agent.target and agent:can_shoot(agent.target, { eye = 1.5, height = 1 }), "no line"
  end,
  run = function(agent)
    agent:animate("fire"); agent:noise("shot", { radius = 20, priority = 1 })
    agent.vars.shot_at = agent.time
  end,
  update = { when = { "target_confidence", is = false }, function() return "done" end },
}
wits.action "shoot" { extends = "shoot", update = wits.wrap(function(inherited, agent) return inherited(agent) end) }
wits.query "clear_spot" { from = { grid = 2 }, require = { { "clear_shot", shot = "burst" } } }
wits.action "pose" {
  choose = "clear_spot", lazy = true, cost = 4, effects = { worked = true },
  check = function(agent, spot) return agent:has_clear_shot(spot, "burst", { spread = 1 }) end,
  run = function(agent) agent:wait(0.1) end,
}
wits.action_set "chores" { "take", "gather", "work" }

wits.goal "job" {
  wants = { worked = true }, cooldown = "rest", margin = 0.1, commitment = 0.2,
  priority = { weight = 1, { input = "facts.stock", from = -1, to = 5, curve = "smooth", floor = 0.2 },
    { name = "fear", input = "alarm", curve = { 1, 0.5, 0.2 } }, { name = "whim", input = function() return 0.9 end },
    { name = "nerves", input = { when = "facts.on_edge" }, floor = 0.9 } },
}
wits.goal "hide" {
  subject = { when = "target_confidence", function(agent)
    return agent:places("cover", { threat = agent.target, range = 8, range_weight = 1 })[1]
      or agent:find_cover(agent.target, { within = 2, step = 1, height = 1, width = 0.6, like = "cover" })[1]
  end },
  wants = function(_, place) return { at = place } end,
  priority = function(_, place) return place and 0.5 end, interrupt = 1, cooldown = 1,
  stop = function(agent) agent.vars.way = agent:find_escape({ agent.position + wits.vector(1, 0) }, { steps = 4 }) end,
}
wits.goal "advance" { ordered = true, wants = { at = wits.arg }, priority = 2 }
wits.goal_set "duties" { "job", "advance" }
wits.intent "survive" { priority = 1, goals = { "hide" } }

wits.barks "talk" {
  cooldown = 0.5, earshot = 30,
  { on = "grumble", say = { "Hm.", { "Bah.", id = "bah", weight = 2, once = true, duration = 0.2, note = "low" } },
    reply = "agree", context = { n = wits.at_least(1) }, scope = "squad", chance = 0.9, expires = 1 },
  { on = "agree", say = "Aye.", when = { mood = "calm" }, specificity = 2, id = "aye",
    check = function(agent) return agent.facts.armed end, spoken = function(agent) agent.vars.luck = true end },
  { on = "saw_enemy", say = { "There!" }, priority = 2, interruptible = false, once = false, target = true,
    about = { visible = true, age = wits.at_most(5), distance = { wits.at_least(1), wits.at_most(40) } } },
  { on = "heard_noise", say = { "What?" }, scope = "world",
    about = { confidence = wits.at_least(0), props = { x = false } } },
}

wits.memory "dream" { priority = 0.5, lasts = 3, alarm = 0.2, evidence = false, notice = "grumble", wakes = true }
wits.stimulus "shot" { radius = 30, muffle = 0.5, from_allies = false, merge = 0.5, recent = 5,
  reveals = 0.5, alarm = 1 }
wits.stance "lounge" { points = { { 0, 1 }, { 0.2, 0.5 } }, needed = 1, eye = 1, visibility = 0.5 }
wits.difficulty "silly" { sight = 2, detection = 2, hearing = 2, reaction = 0.5, memory = 2, calming = 2 }
wits.sensor "muse" {
  every = 0.3,
  run = function(agent)
    local noise = agent:memories("noise", { within = 30, max_age = 5, min_confidence = 0.1, limit = 2 })[1]
    if noise then agent:report(noise, "team"); agent:dismiss(noise); agent:raise_alarm(0.5) end
    agent:remember("dream", { kind = "odd", confidence = 0.5, strength = 1, priority = 1,
      lasts = 1, props = { a = 1 } })
  end,
}
wits.senses "keen" {
  every = 0.1, capacity = 12, hearing = { sensitivity = 1, off_screen = 0.5 }, sensors = { "muse" },
  sight = {
    zones = { { range = 40, angle = 300, vertical = 120, seconds = { 0.05, 0.3 }, edge = 0.5, limit = 1, dark = 0.5 },
      { shape = "coffin", range = 20, width = 8, widest = 5, end_width = 2, seconds = 0.1 } },
    glimpse = 0.4, drain = 4, movement = 2, lose_after = 1, attention = 4, glance = 0.3, changes = true,
  },
  awareness = {
    levels = { { name = "calm" }, { name = "wary" },
      { name = "combat", enter = 0.6, leave = 0.4, delay = 0.1, hold = 1, decay = 0.1, detection = 2, hearing = 2 } },
    after_evidence = "wary",
  },
  reports = { types = { "contact" }, to = "nearby", range = 20, delay = 0.2, trust = 0.8,
    every = 1, missing_after = 2 },
  target = { score = function(_, contact) return contact.confidence end, stickiness = 0.25 },
}

wits.tactic "push" {
  priority = function(leader) return leader.squad.size > 1 end, keep = function() return true end,
  check = function(leader) return leader.facts.armed, "the leader is unarmed" end,
  roles = { { name = "point", suits = { when = "facts.armed", function(agent) return agent.id % 3 + 1 end } },
    { name = "rest", min = 0, max = 4 } },
  stages = {
    { name = "go", timeout = 0.5, start = function(leader) leader.squad.vars.pushes = 1 end, finish = function() end,
      orders = { { role = "point", goal = "advance", required = false, patience = 0.3,
        subject = function(member) return member.position + wits.vector(3, 0) end },
        { role = "rest", goal = "advance", wait = false, again = true,
          subject = function(member) return member:places("box")[1] end } } },
    { name = "hold", lasts = 0.2 },
  },
  stop = function(leader) leader:say("agree") end, timeout = 2, cooldown = 0.2,
}

wits.tactic "huddle" {
  meet_within = 30, cooldown = 1, roles = { { name = "caller" }, { name = "rest", max = 2 } },
  stages = { { name = "close", lasts = 0.3, timeout = 0.5,
    orders = { { goal = "advance", subject = function(member) return member.meeting.center end } },
    finish = function(caller) caller:signal(caller.partner, "bell", { 1 }) end } },
}

wits.character "worker" {
  goals = { "duties" }, actions = { "chores", "go_to" }, barks = { "talk" }, think_every = 0.1,
  tactics = { "huddle" }, facts = { mood = "calm" }, costs = { work = 1 },
  on = { bell = function(agent, values) agent.vars.rung = values end },
}
wits.character "squad_soldier" {
  extends = "worker", intents = { "survive" }, actions = { "shoot", "pose" }, senses = "keen",
  tactics = { "push" }, squad = { join = 40, leave = 60, size = 4 },
}
wits.character "guard" { extends = "squad_soldier", without = { "shoot" },
  senses = { extends = "keen", hearing = false } }

wits.director "plain" {
  stress = { damage = { gain = 0.1, radius = 10 } }, decay = 0.1, calm_after = 1, combat_range = 8, start = "build",
  phases = {
    build = { lasts = { 0.5, 1 }, ends = function(director) return director.intensity > 0.9,
      "peak" end, next = "rest" },
    rest = { lasts = 0.3, next = "build" },
  },
  populations = {
    mob = { spawn = { "worker", "guard" }, cap = 4, size = { 1, 2 }, during = "build", every = 0.2, first = 0,
      ahead = { 2, 40 }, behind = { 2, 4 }, from_behind = 0.3, min_distance = 2, width = 0.7, height = 1.8,
      tip_off = 0.3, withdraws = true, despawn_behind = 5 },
    kits = { spawn = function() return "kit" end, cap = 2, points = "item", spacing = { 0, 1 }, ahead = { 1, 30 },
      check = function(director) return director:alive("mob") < 4 end },
  },
  caps = { guard = 2 }, eye_height = 1.7, sight_range = 12, margin = 0.5, rays_per_tick = 128,
}
wits.director "eager" { extends = "plain", populations = { mob = { cap = 6 } } }
