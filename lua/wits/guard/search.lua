-- Searching: while a guard is alert, it checks the hiding places round its latest lead.
local wits = require "wits"

wits.tuning {
  guard_search_priority = 0.35, -- priority; of the goal `sweep`
  guard_search_radius = 10, -- metres; round the latest lead, within which a guard checks hiding places
  guard_search_choices = 3, -- count; of the nearest untried places, from which it picks one at random
  guard_run_distance = 12, -- metres; it runs to a place that is farther away
  guard_tried_radius = 2.5, -- metres; round a place, that a look at it covers
  guard_look_distance = 1.2,
  guard_turn_angle = 120,
}

local search = {}

wits.memory "lead" { priority = 5, lasts = 120, wakes = false } -- where the trouble last was
wits.memory "tried" { priority = 0.4, lasts = 40, wakes = false } -- a spot that some guard has searched

---A handler for any notice that is about something worth searching round.
---@param agent wits.Agent
---@param cause wits.Belief?
function search.note_lead(agent, _, cause)
  if not (cause and cause.position) then return end
  -- A memory about the same thing replaces the last one, so the guard has one lead at a time.
  agent:remember("lead", { about = agent, position = cause.position })
  agent.vars.threat_over = nil
end

---The handler of `threat_over`: the intruder is dead or an ally, so there is nobody to search for.
---@param agent wits.Agent
function search.call_off(agent)
  agent:forget("lead")
  agent.vars.threat_over = true
end

wits.sensor "follow_target" { run = function(agent) search.note_lead(agent, nil, agent.target) end }

wits.query "untried_hiding_place" {
  from = { places = "cover", around = "subject", within = "guard_search_radius" },
  require = { { "nearest.tried", min = "guard_tried_radius" }, "reachable" },
  among = "guard_search_choices",
}

---@type wits.Stage
local function look_aside(agent)
  agent:animate("look", { aim = agent.position + agent.facing:turned(agent.tuning.guard_turn_angle) * 5 })
end

wits.facts { swept = wits.outcome }

wits.action "try_hiding_place" {
  effects = { swept = true },
  retry_after = 1,
  run = {
    function(agent)
      local spot = (agent:query("untried_hiding_place")[1] or agent.subject).position
      -- Report the place on setting out, so that the others search elsewhere.
      local tried = agent:remember("tried", { position = spot })
      if tried then agent:report(tried) end
      agent:say("sweeping")
      local pace = agent:distance(spot) > agent.tuning.guard_run_distance and "run" or "walk"
      agent:move_to(spot, { within = agent.tuning.guard_look_distance, pace = pace })
    end,
    look_aside,
    look_aside,
  },
}

wits.goal "sweep" {
  -- A live grenade is a lead too, but not one to walk up to.
  subject = {
    when = { "memories.lead", why = "the guard has no lead" },
    function(agent) return agent:is_at_least("alert") and not agent:recall("danger") and agent:recall("lead") end,
  },
  wants = { swept = true },
  priority = "guard_search_priority",
}

return search
