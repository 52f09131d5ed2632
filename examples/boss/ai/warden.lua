-- The Warden. It uses the cheapest attack that its phase allows and that is not cooling down.
local wits = require "wits"
local play = require("melee").play

wits.facts {
  health   = wits.external(wits.int(0, 100, 100)),
  phase    = wits.int(1, 3),
  summoned = wits.outcome,
  roared   = wits.outcome,
}

-- An attack is never cut short, so the player can trust its wind-up.
wits.action "swing" {
  cost = 4, interruptible = false,
  requires = { in_reach = true }, effects = { attacked = true },
  run = play "swing",
}

wits.action "slam" { extends = "swing", cost = 2, cooldown = 9, run = play "slam" }

-- Each blow takes a new aim. The combo is over once the target gets away.
local function follow_up(animation)
  return function(agent)
    if not agent.facts.in_reach then return "done" end
    agent:animate(animation, { aim = agent.target.position })
  end
end
wits.action "combo" {
  extends = "swing", cost = 3, cooldown = 4, run = { play "swing", follow_up "backswing", follow_up "chop" },
}

-- The charge goes to where the target stood during the wind-up, so a step aside avoids it.
wits.action "charge" {
  cooldown = 5, interruptible = false,
  requires = { phase = 3 }, effects = { attacked = true },
  run = { play "rush", play "gore" },
}

wits.action "summon" {
  cooldown = 25, interruptible = false,
  requires = { phase = wits.at_least(2) }, effects = { summoned = true },
  run = play "summon",
}
wits.goal "call_imps" { wants = { summoned = true }, priority = { weight = 0.7, { input = "target_visible" } } }

-- Each third of its health that it loses begins a new phase.
local function is_phase_over(agent)
  return agent.facts.health < 100 - agent.facts.phase * 100 / 3
end

wits.action "roar" {
  interruptible = false,
  check = is_phase_over, effects = { roared = true, phase = wits.add(1) },
  run = function(agent)
    agent:say("roar")
    agent:animate("roar")
  end,
}
wits.goal "next_phase" { wants = { roared = true }, priority = is_phase_over }

wits.barks "warden" {
  { on = "saw_enemy", say = "None pass my gate." },
  { on = "roar", when = { phase = 1 }, say = "Up, little ones! Feed!" },
  { on = "roar", when = { phase = 2 }, say = "Enough! I will trample you myself!" },
}

wits.character "warden" {
  senses  = "arena",
  goals   = { "next_phase", "call_imps", "attack" },
  actions = { "close_in", "swing", "combo", "slam", "charge", "summon", "roar" },
  barks   = { "warden" },
}
