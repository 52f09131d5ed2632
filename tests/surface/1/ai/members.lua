-- Every member of an agent, a belief, a squad, a vector and a director, with every option. An unknown one is an error.
local wits = require "wits"

local function read(thing, names)
  for name in names:gmatch("%S+") do local _ = thing[name] end
end

-- Each name is followed by the type of its value.
local function expect(thing, pairs_of_words)
  for name, wanted in pairs_of_words:gmatch("(%S+):(%S+)") do
    assert(type(thing[name]) == wanted, name .. " is no " .. wanted)
  end
end

local function use_vectors(agent)
  local point = wits.vector(3, 4, 0)
  assert(point.x == 3 and point.y == 4 and point.z == 0 and point:length() == 5 and point:dot(wits.up) == 0)
  assert(point:distance(point * 2 - point / 1 + -point) == 5 and point:unit():turned(90):length() > 0.99)
  assert(type(wits.game) == "table" or type(wits.game) == "userdata")
  assert(agent.facing:length() > 0.99 and math.pow(2, 3) == 8)
end

local function read_beliefs(agent)
  local enemy = agent.target
  expect(agent, "character:string goal:string action:string time:number awareness:string alarm:number")
  expect(agent, "has_evidence:boolean group:number id:number name:string team:string")
  read(agent, "facts vars subject result role rank order position")
  expect(enemy, "id:number name:string kind:string team:string radius:number exists:boolean type:string")
  expect(enemy, "visible:boolean confidence:number age:number relation:string importance:number dismissed:boolean")
  read(enemy, "position facing props velocity about source teller strength detection claimant animation needs")
  local filter = {
    kind = enemy.kind, relation = "hostile", visible = true, within = 50, max_age = 9, min_confidence = 0.1,
    with_dismissed = true, limit = 1,
  }
  assert(agent:memories("contact", filter)[1] == enemy and agent:recall("contact", filter) == enemy)
  agent:shared("squad", nil, { relation = "allied" })
  agent:shared("team", nil, { relation = "neutral" })
  assert(agent:knows(enemy) and agent:is_at_least("calm") and not agent:is_at(enemy))
end

local function write_memories(agent)
  local scent = agent:remember("scent", {
    kind = "smoke", about = agent.target, source = agent.target, position = agent.position, confidence = 1,
    strength = 1, priority = 1, lasts = 60, props = { faint = true },
  })
  for _, audience in ipairs { "squad", "nearby", "team" } do agent:report(scent, audience) end
  agent:dismiss(scent)
  agent:forget("failure")
  agent:noise("cough", { position = agent.position, radius = 9, priority = 1, props = { dry = true } })
  agent:raise_alarm(0.5, false)
  agent:calm_down(1)
end

local function ask_about_places(agent)
  local enemy = agent.target
  local function ranked(query)
    query.around, query.within, query.limit, query.range, query.range_weight = agent, 8, 2, 5, 1
    query.score, query.shortlist = function() return 1 end, 4
    return query
  end
  local crate = agent:places("crate", ranked { props = { full = true }, usable = true, threat = enemy })[1]
  assert(agent:can_use(crate, enemy))
  agent:find_cover(enemy, ranked { like = "shelter", height = 1, width = 0.5, ray = "sight", step = 1 })
  agent:is_cover(agent.position, enemy, { ray = "fire" })
  agent:can_see(enemy, { from = agent, eye = 1.5, height = 1 })
  agent:can_shoot(enemy)
  assert(agent:path_cost(crate, { avoid = enemy, penalty = 2 }) > 0)
  agent:mark("spoilt", agent.position, { radius = 1, lasts = 5 })
  assert(agent:marked("spoilt", agent.position) == 5)
  read(assert(agent:find_escape({ enemy }, { steps = 3, taken = { crate } })), "first last steps open")
end

local function read_squad(leader)
  local squad = leader.squad
  expect(squad, "id:number size:number members:table tactic:string stage:string")
  squad.vars.seen = true
  assert(squad:in_role("walker")[1] and squad:position_of(leader) and squad:report_of(leader) == "done")
  assert(squad:ask(leader, function(member, word) return member.character .. word end, "!") == "user!")
  leader:emit("read_squad")
end

wits.facts { used_all = false, idled = wits.outcome, impossible = false }

wits.action "use_all" {
  choose = function(agent) return agent:places("crate") end, claim = true,
  requires = { at = wits.arg },
  effects = { used_all = true },
  run = {
    use_vectors, read_beliefs, write_memories, ask_about_places,
    function(agent, crate) agent:use(crate, { animation = "rummage", seconds = 0.1 }) end,
    function(agent)
      agent:animate("wave", { aim = agent.target.position, target = agent.target, seconds = 0.1 })
      agent:wait_for("waved", 1)
    end,
    function(agent)
      agent:say("boast", agent.target, { loudly = true })
      agent:wait(0.3)
    end,
    function(agent)
      agent:say("shout")
      agent:move_to(agent.position, { pace = "walk", stance = "stand", within = 1, face = wits.up, avoid = wits.up })
      agent:move_to(agent.position)
    end,
    function(agent)
      agent:commit()
      agent:emit("used_all", { well = true })
      return "done"
    end,
  },
}
wits.action "fumble" { cost = 0.5, effects = { idled = true }, run = function() return "failed", "he fumbles" end }
wits.action "idle" { effects = { idled = true }, run = function(agent) agent:wait(1) end }
wits.action "idle_dearly" { cost = 5, effects = { idled = true } }
wits.action "refuse" { effects = { impossible = true }, check = function() return false, "he will not" end }

wits.goal "use_all" { wants = { used_all = true }, priority = function(agent) return agent.target and 1 end }
wits.goal "idle" { wants = { idled = true }, priority = { { name = "always", input = "alarm", floor = 0.1, to = 9 } } }
wits.goal "impossible" { wants = { impossible = true }, priority = 3 }
wits.intent "rest" { priority = { weight = 0.1, { input = "alarm", floor = 1 } }, goals = { "idle" } }

wits.tactic "stroll" {
  priority = function(leader) return leader.facts.used_all and 1, "he is busy" end,
  roles = { { name = "walker" } },
  stages = {
    {
      name = "go", finish = read_squad,
      orders = { { role = "walker", goal = "obey", subject = function(member) return member:places("post")[1] end } },
    },
  },
  cooldown = 60,
}

wits.barks "user" {
  { on = "saw_enemy", say = "There.", reply = "agree" },
  { on = "agree", say = "So it is." },
  { on = "boast", say = { { "At length.", duration = 5, note = "slowly" } }, priority = 1 },
  { on = "shout", say = "Enough!", priority = 2 },
}

wits.character "user" {
  goals = { "impossible", "use_all", "obey" }, intents = { "rest" }, barks = { "user" }, tactics = { "stroll" },
  actions = { "go_to", "use_all", "fumble", "idle", "idle_dearly", "refuse" },
  senses = { sight = { zones = { { range = 30, angle = 360, seconds = 0.2 } } } },
}
wits.character "onlooker" { extends = "user", without = { "use_all", "stroll" } }

local function read_director(director)
  expect(director, "intensity:number in_combat:boolean progress:number route_length:number phase:string")
  expect(director, "phase_time:number phase_progress:number time:number")
  expect(director.players[1], "name:string intensity:number progress:number in_combat:boolean")
  read(director.players[1], "position props")
  return director:alive("crowd") < 0
end

wits.director "reader" {
  extends = "every_key",
  phases = { fall = { ends = read_director, lasts = false } },
  populations = { drawn = false, crowd = { behind = false, tip_off = false, despawn_behind = false, check = false } },
}
