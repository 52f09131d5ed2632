-- Looking into things: a noise or a glimpse, and the place where an enemy was last known to be.
local wits = require "wits"
local moving = require "wits.moving"

local INVESTIGATE_PRIORITY = 0.3
local SEARCH_PRIORITY = 0.5
local CLUES = { "damage", "glimpse", "noise", "body", "change" } -- the kinds of memory worth a look
local CLUE_SECONDS = 12 -- an older clue is not worth setting out for
local CLUE_DISTANCE = 1.5 -- metres from which he looks at one
local RUNNING_ALARM = 0.8 -- from 0 to 1: at this he runs to it
local SEARCH_SECONDS = 20 -- since the last news of the enemy, until he gives up
local SEARCH_RADIUS = 8 -- metres

local FRESH = { max_age = CLUE_SECONDS }
local LOST = { with_dismissed = true, max_age = SEARCH_SECONDS }

-- His own side's comings and goings are no clue. Steps and shots come so often that they wait for his next think.
wits.stimulus "footstep" { from_allies = false, alarm = 0.3, wakes = false }
wits.stimulus "door" { from_allies = false }
wits.stimulus "shot" { priority = 5, alarm = 0.85, evidence = true, merge = 3, wakes = false }

---The clue that matters most. He keeps to the one in hand, however old it gets.
---@param agent wits.Agent
---@return wits.Belief?
local function best_clue(agent)
  local best = agent.goal == "investigate" and agent:knows(agent.subject) and agent.subject or nil
  for _, type in ipairs(CLUES) do
    local clue = agent:recall(type, FRESH)
    if clue and (not best or clue.importance > 2 * best.importance) then best = clue end
  end
  return best
end

wits.facts { inspected = wits.ref, searched = wits.outcome }

-- The goal wants `inspected` to be the spot where its clue is, which is how that becomes this action's argument.
wits.action "inspect" {
  effects = { inspected = wits.arg },
  run = {
    function(agent, spot) agent:animate("look", { aim = spot }) end,
    function(agent, spot)
      agent.vars.course = spot
      agent:move_to(spot, { within = CLUE_DISTANCE, pace = agent.alarm >= RUNNING_ALARM and "run" or "walk" })
    end,
    moving.look_behind,
    moving.look_behind,
  },
  stop = moving.note_blockage,
}

wits.goal "investigate" {
  subject = best_clue,
  wants = function(_, clue) return { inspected = clue.position } end,
  priority = INVESTIGATE_PRIORITY,
  stop = function(agent, reason, clue)
    agent.facts.inspected = wits.none
    if reason == "done" or reason == "no_plan" then agent:dismiss(clue) end
    if reason == "done" and not agent.has_evidence then agent:say("all_clear") end
  end,
}

-- He tries the places near the last known position where someone could hide, or else that position itself.
wits.action "check_hiding_place" {
  effects = { searched = true },
  retry_after = 1,
  run = {
    function(agent)
      local places = agent:places("cover", { around = agent.subject, within = SEARCH_RADIUS })
      agent:say("searching")
      agent:move_to(#places > 0 and places[math.random(#places)] or agent.subject, { within = CLUE_DISTANCE })
    end,
    moving.look_behind,
  },
}

wits.goal "search" {
  subject = function(agent) return agent:recall("contact", LOST) end,
  wants = { searched = true },
  priority = SEARCH_PRIORITY,
}
