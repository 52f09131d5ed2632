-- Investigating noises and glimpses, and searching round an enemy's last known position.
local wits = require "wits"
local moving = require "wits.common.moving"

wits.tuning {
  investigate_priority = 0.3, -- priority; of the goal `investigate`, within the intent `hunt`
  search_priority = 0.5, -- priority; of the goal `search`, within the intent `hunt`
  clue_max_age = 12, -- seconds; older clues are ignored
  clue_look_distance = 1.5, -- metres; from which the agent looks at a clue or a hiding place
  clue_distraction = 2, -- factor; by which a new clue has to be more important than the current one
  investigate_alarm = 0.25, -- alarm; the least while the agent investigates, so that it does not give up on the way
  clue_running_alarm = 0.8, -- alarm; from which the agent runs to a clue
  search_time = 20, -- seconds; since the enemy was last perceived, after which the agent gives up
  search_radius = 8, -- metres; round the last known position, within which it checks hiding places
}

local CLUES = { "damage", "glimpse", "noise", "body", "change" } -- the kinds of memory worth a look
local CLUE_KEPT_FOR = 10 -- seconds; longer than the time between two thinks
local DETOUR_SECONDS = 30 -- for which a clue is kept while the agent opens a way to it

-- Noises made by allies are not clues. Footsteps and shots are so frequent that they wait for the next scheduled think.
wits.stimulus "footstep" { from_allies = false, alarm = 0.3, wakes = false }
wits.stimulus "door" { from_allies = false }
wits.stimulus "shot" { priority = 5, alarm = 0.85, evidence = true, merge = 3, wakes = false }

---The most important clue. The agent keeps its current one, however old that gets, and one that it is opening a way to.
---@param agent wits.Agent
---@return wits.Belief?
local function best_clue(agent)
  local best = agent.goal == "investigate" and agent.subject or agent.vars.unreached_clue
  -- A clue is dismissed once it has been looked at, or if it came from an enemy that is now dead or an ally.
  if best and (not agent:knows(best) or best.dismissed) then best = nil end
  local tuning = agent.tuning
  local fresh = { max_age = tuning.clue_max_age }
  for _, type in ipairs(CLUES) do
    local clue = agent:recall(type, fresh)
    if clue and (not best or clue.importance > tuning.clue_distraction * best.importance) then best = clue end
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
      local pace = agent.alarm >= agent.tuning.clue_running_alarm and "run" or "walk"
      agent:move_to(spot, { within = agent.tuning.clue_look_distance, pace = pace })
    end,
    moving.look_behind,
    moving.look_behind,
  },
  -- Neither the alarm nor the clue may fade before the agent gets there.
  update = function(agent)
    if agent.goal ~= "investigate" or not agent:knows(agent.subject) or agent.subject.dismissed then return end
    agent:raise_alarm(agent.tuning.investigate_alarm)
    agent:prolong(agent.subject, CLUE_KEPT_FOR)
  end,
  retry_after = 0, -- a door may be open a moment later; if none opens, the goal dismisses the clue
  stop = function(agent, reason)
    moving.note_blockage(agent, reason)
    local clue = reason == "failed" and agent.goal == "investigate" and agent.subject or nil
    agent.vars.unreached_clue = clue
    if clue then agent:prolong(clue, DETOUR_SECONDS) end
  end,
}

wits.goal "investigate" {
  subject = best_clue,
  wants = function(_, clue) return { inspected = clue.position } end,
  priority = "investigate_priority",
  stop = function(agent, reason, clue)
    agent.facts.inspected = wits.none
    if reason == "done" or reason == "no_plan" then agent:dismiss(clue) end
    if reason == "done" and not agent.has_evidence then agent:say("all_clear") end
  end,
}

wits.query "hiding_place" {
  from = { places = "cover", around = "subject", within = "search_radius" },
  require = { "reachable" },
  among = 16,
}

-- Check the places near the last known position where someone could hide, or else that position itself.
wits.action "check_hiding_place" {
  effects = { searched = true },
  retry_after = 1,
  run = {
    function(agent)
      local place = agent:query("hiding_place")[1] or agent.subject
      agent:say("searching")
      agent:move_to(place, { within = agent.tuning.clue_look_distance })
    end,
    moving.look_behind,
  },
}

wits.goal "search" {
  subject = function(agent)
    return agent:recall("contact", { with_dismissed = true, max_age = agent.tuning.search_time })
  end,
  wants = { searched = true },
  priority = "search_priority",
}
