-- Searching: while a guard is alert, it checks the hiding places round its latest lead.
local wits = require "wits"

local PRIORITY = 0.35
local RADIUS = 10 -- metres round the lead
local CHOICES = 3 -- a random one of this many nearest places is picked, so that searches vary
local HURRY_BEYOND = 12 -- metres; the guard runs to a place that is farther away
local CLOSE_LOOK = 1.2 -- metres
local TRIED_RADIUS = 2.5 -- metres round a place that a look at it covers

local search = {}

wits.memory "lead" { priority = 5, lasts = 120, wakes = false } -- where the trouble last was
wits.memory "tried" { priority = 0.4, lasts = 40, wakes = false } -- a spot that some guard has searched

---A handler for any notice that is about something worth searching round.
---@param agent wits.Agent
---@param cause wits.Belief?
function search.note_lead(agent, _, cause)
  -- A memory about the same thing replaces the last one, so the guard has one lead at a time.
  if cause and cause.position then agent:remember("lead", { about = agent, position = cause.position }) end
end

wits.sensor "follow_target" { run = function(agent) search.note_lead(agent, nil, agent.target) end }

---@param tried wits.Belief[]
---@param place wits.Belief
---@return boolean
local function is_covered(tried, place)
  for _, spot in ipairs(tried) do
    if spot.position:distance(place.position) <= TRIED_RADIUS then return true end
  end
  return false
end

---A place of kind "cover" that nobody has tried, or else the lead itself.
---@param agent wits.Agent
---@return wits.Vector
local function pick_spot(agent)
  local tried = agent:memories("tried")
  local untried = {}
  for _, place in ipairs(agent:places("cover", { around = agent.subject, within = RADIUS, limit = 64 })) do
    if #untried < CHOICES and not is_covered(tried, place) then table.insert(untried, place) end
  end
  return (#untried > 0 and untried[math.random(#untried)] or agent.subject).position
end

---@type wits.Stage
local function look_aside(agent)
  agent:animate("look", { aim = agent.position + agent.facing:turned(120) * 5 })
end

wits.facts { swept = wits.outcome }

wits.action "try_hiding_place" {
  effects = { swept = true },
  retry_after = 1,
  run = {
    function(agent)
      local spot = pick_spot(agent)
      -- Report the place on setting out, so that the others search elsewhere.
      local tried = agent:remember("tried", { position = spot })
      if tried then agent:report(tried) end
      agent:say("sweeping")
      agent:move_to(spot, { within = CLOSE_LOOK, pace = agent:distance(spot) > HURRY_BEYOND and "run" or "walk" })
    end,
    look_aside,
    look_aside,
  },
}

wits.goal "sweep" {
  -- A live grenade is a lead too, but not one to walk up to.
  subject = function(agent)
    return agent:is_at_least("alert") and not agent:recall("danger") and agent:recall("lead")
  end,
  wants = { swept = true },
  priority = PRIORITY,
}

return search
