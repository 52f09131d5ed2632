-- Investigating noises and glimpses, and searching round an enemy's last known position.
local wits = require "wits"
local moving = require "wits.common.moving"

local INVESTIGATE_PRIORITY = 0.3
local SEARCH_PRIORITY = 0.5
local CLUES = { "damage", "glimpse", "noise", "body", "change" } -- the kinds of memory worth a look
local CLUE_SECONDS = 12 -- older clues are ignored
local CLUE_DISTANCE = 1.5 -- metres from which the agent looks at a clue
local RUNNING_ALARM = 0.8 -- from 0 to 1; at this alarm the agent runs to a clue
local SEARCH_SECONDS = 20 -- since the enemy was last perceived, until the agent gives up
local SEARCH_RADIUS = 8 -- metres

local FRESH = { max_age = CLUE_SECONDS }
local LOST = { with_dismissed = true, max_age = SEARCH_SECONDS }

-- Noises made by allies are not clues. Footsteps and shots are so frequent that they wait for the next scheduled think.
wits.stimulus "footstep" { from_allies = false, alarm = 0.3, wakes = false }
wits.stimulus "door" { from_allies = false }
wits.stimulus "shot" { priority = 5, alarm = 0.85, evidence = true, merge = 3, wakes = false }

---The most important clue. The agent keeps its current one, however old that gets.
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

-- The goal wants `inspected` to equal the clue's position, so the planner passes that position to this action.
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

-- Check the places near the last known position where someone could hide, or else that position itself.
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
