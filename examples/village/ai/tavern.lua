-- In the evening a villager takes a seat, drinks if there is ale, and talks with a neighbour when it feels lonely.
local wits = require "wits"
local common = require "common"

wits.facts {
  thirst     = wits.need { per_second = 1, start = 50 },
  loneliness = wits.need { per_second = 1, start = 50 },
  relaxed    = wits.outcome,
  spoke      = wits.outcome,
  listened   = wits.outcome,
}

wits.place_kind "tavern_table" { capacity = 5 }

wits.goal "relax" { priority = { weight = 0.2, common.during "evening" }, wants = { relaxed = true } }

wits.action "sit" (common.use("tavern_table", "sit", { claim = true, cost = 3, effects = { relaxed = true } }))

wits.action "drink" (common.use("tavern_table", "drink", {
  claim    = true,
  requires = { ale = wits.at_least(1), thirst = wits.at_least(50) },
  effects  = { ale = wits.add(-1), thirst = 0, relaxed = true },
}))

wits.tactic "chat" {
  meet_within = 3, cooldown = 10,
  priority = function(host)
    return host.action == "sit" and host.facts.loneliness >= 50, "it is not sitting alone at the tavern"
  end,
  roles  = { { name = "host" }, { name = "guest", suits = function(guest) return guest.action == "sit" end } },
  stages = {
    { name = "news", orders = { { role = "host", goal = "speak" }, { role = "guest", goal = "listen" } } },
    { name = "reply", orders = { { role = "guest", goal = "speak" }, { role = "host", goal = "listen" } } },
  },
}

wits.goal "speak" { ordered = true, priority = 0.4, wants = { spoke = true } }
wits.goal "listen" { ordered = true, priority = 0.4, wants = { listened = true } }

wits.action "speak" {
  effects = { spoke = true, loneliness = 0 },
  run     = function(agent)
    agent:say(agent.role, { name = agent.partner, bread = agent.facts.bread })
    agent:animate("talk", { aim = agent.partner.position })
  end,
}

wits.action "listen" {
  effects = { listened = true },
  run     = function(agent) agent:animate("nod", { aim = agent.partner.position }) end,
}

wits.barks "gossip" {
  earshot = 3, placeholders = true, -- other tables need not wait for these lines
  { on = "host", say = { "Long day, {name}?", "The wheat looks good this year.", "They say a thief is about." } },
  { on = "host", context = { bread = wits.at_most(10) }, say = "The store is nearly out of bread, {name}." },
  { on = "guest", say = { "So they say.", "Don't remind me, {name}.", "I'll drink to that." } },
}
