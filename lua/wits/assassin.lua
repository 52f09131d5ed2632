-- The stock assassin. It has the soldier's goals but different actions. Where a soldier takes cover and shoots, the
-- assassin's cheapest plan to hurt the target is: cloak > stalk > lunge > slip_away.
local wits = require "wits"
local fighting = require "wits.common.fighting"
local holding = require "wits.common.holding"
local intents = require "wits.common.intents"
local moving = require "wits.common.moving"
local reactions = require "wits.common.reactions"
local target = require "wits.common.target"

wits.tuning {
  lunge_range = 4, -- metres; within which the assassin lunges
  assassin_hiding_range = 12, -- metres; the preferred distance from the target when it hides
  assassin_hiding_radius = 10, -- metres; how far it looks for a hiding place
  assassin_lurk_time = 1.5, -- seconds; how long it hides before the next attack
}

wits.place_kind "hiding_place" { min_range = 5, clearance = 1, hides = 0.9, avoid = "danger" }

wits.facts {
  cloaked = wits.external(false),
  struck = wits.outcome,
  in_lunge_range = function(agent) return target.is_seen_within(agent, agent.tuning.lunge_range) end,
}

wits.action "cloak" {
  requires = { cloaked = false },
  effects = { cloaked = true },
  run = function(agent) agent:animate("cloak") end,
}

wits.action "stalk" (fighting.pursuit("in_lunge_range", 2, { cloaked = true }))

wits.action "lunge" {
  requires = { in_lunge_range = true },
  effects = { struck = true, cloaked = false },
  interruptible = false,
  run = function(agent) agent:animate("lunge", { aim = agent.target.position, target = agent.target }) end,
}

-- Only this action has the effect `target_hit`, so every plan to attack ends with an escape.
wits.action "slip_away" {
  requires = { struck = true },
  effects = { target_hit = true },
  retry_after = 1,
  run = {
    function(agent)
      local points, why = agent:find_cover(agent.target, {
        like = "hiding_place", step = 2, limit = 1, by_route = true,
        within = agent.tuning.assassin_hiding_radius, range = agent.tuning.assassin_hiding_range,
      })
      if why == "pending" then return "again" end
      agent:move_to(points[1] or agent.vars.course_from or agent.position, { pace = "run" })
    end,
    function(agent)
      agent:animate("crouch", { aim = target.aim(agent) })
      agent:wait(agent.tuning.assassin_lurk_time)
    end,
  },
}

wits.character "assassin" {
  routes = moving.ROUTES,
  intents = intents,
  goals = { "holding" },
  actions = {
    "go_to", "keep_watch", "inspect", "check_hiding_place", "take_window",
    "cloak", "stalk", "lunge", "slip_away", "get_out_of_sight", "danger", "beat_flames", "reactions", "holding",
  },
  on = { hurt = reactions.hurt, died = reactions.died, hold_post = holding.take_post, leave_post = holding.leave_post },
}
