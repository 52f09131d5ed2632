-- Investigating a clue. Only one guard goes, because going claims the clue. The others who noticed it wait for a
-- report.
local wits = require "wits"
local clues = require "wits.guard.clues"

wits.tuning {
  guard_investigate_priority = 0.5, -- priority; of the goal `look_into`
  guard_stare_time = 1.5, -- seconds; that a guard stares before it sets out: the player's cue to move
  guard_confer_time = 5.5, -- seconds; the same, with a colleague to talk it over with
  guard_confer_range = 8, -- metres; within which a colleague is there to talk to
  guard_examine_time = 3, -- seconds; spent over a body
  guard_radio_time = 2, -- seconds; for a report to arrive; keep it above the senses' `reports.delay`
  guard_stand_by_time = 30, -- seconds; that a guard waits for a colleague's report
  guard_look_distance = 1.2, -- metres; from which a guard looks at a clue or a hiding place
  guard_turn_angle = 120, -- degrees; that it turns for each of its two looks round
  guard_investigate_alarm = 0.25, -- alarm; the least while it investigates, which keeps it suspicious
}

local CLUE_KEPT_FOR = 10 -- seconds; longer than the time between two thinks
local REMEDIES = { light_off = "switch_on", door_opened = "close_door" } -- the animation that undoes a change

---@type wits.Stage
local function stare(agent, clue)
  agent:animate("look", { aim = clue.position })
  if clue.type == "missing" then clues.report_checked(agent, clue) end -- the whole group has this clue, so report early
  if agent:is_at_least("alert") then return end
  local confers = clue.type == "noise" and agent:recall("ally", { within = agent.tuning.guard_confer_range }) ~= nil
  agent:say(confers and "confer" or "going_to_look", clue, { type = clue.type })
  agent:wait(confers and agent.tuning.guard_confer_time or agent.tuning.guard_stare_time)
end

---@type wits.Stage
local function approach(agent, clue)
  local hurries = agent:is_at_least("alert") or clue.type == "body"
  local pace = hurries and "run" or "walk"
  -- What has changed may be on a wall, where a game's routes do not lead.
  local force = clue.type == "change" and not agent.post or nil
  agent:move_to(clue.position, { within = agent.tuning.guard_look_distance, pace = pace, force = force })
end

---@type wits.Stage
local function look_aside(agent)
  agent:animate("look", { aim = agent.position + agent.facing:turned(agent.tuning.guard_turn_angle) * 5 })
end

---@type wits.Stage
local function give_all_clear(agent, clue)
  clues.report_checked(agent, clue)
  if not agent:is_at_least("alert") then
    agent:say("found_nothing", clue, { type = clue.type, action = agent.action, wary = agent.has_evidence })
  end
  agent:wait(agent.tuning.guard_radio_time)
end

---Neither the alarm nor the clue may fade before the guard gets there.
---@param agent wits.Agent
---@param clue wits.Belief
local function stay_on_edge(agent, clue)
  if clue.dismissed then return end
  agent:raise_alarm(agent.tuning.guard_investigate_alarm)
  agent:prolong(clue, CLUE_KEPT_FOR)
end

-- The goal wants `looked_into` to equal its clue, so the planner passes the clue to the action as its argument. All
-- four actions have that effect, and the cheapest that suits the clue wins.
wits.facts { looked_into = wits.ref }

wits.action "go_and_look" {
  cost = 2,
  claim = true,
  effects = { looked_into = wits.arg },
  run = { stare, approach, look_aside, look_aside, give_all_clear },
  update = stay_on_edge,
}

wits.action "put_right" {
  claim = true,
  check = function(_, clue) return clue.type == "change" and REMEDIES[clue.kind], "there is no remedy for it" end,
  effects = { looked_into = wits.arg },
  run = {
    stare,
    approach,
    function(agent, clue) agent:use(clue.about, { animation = REMEDIES[clue.kind] }) end,
    look_aside,
    look_aside,
    give_all_clear,
  },
  update = stay_on_edge,
}

wits.action "examine_body" {
  claim = true,
  check = function(_, clue) return clue.type == "body", "it is no body" end,
  effects = { looked_into = wits.arg },
  run = {
    approach,
    function(agent, body)
      agent:animate("crouch", { aim = body.position, seconds = agent.tuning.guard_examine_time })
    end,
    function(agent, body)
      clues.report_checked(agent, body)
      agent:say("examined_body", body)
      agent:animate("stand", { seconds = agent.tuning.guard_radio_time })
    end,
  },
}

-- Wait for a report, not for the claim to end. Otherwise the guard would know at once that its colleague was taken
-- down.
wits.action "stand_by" {
  cost = 3,
  check = function(agent, clue) return clues.would_stand_by(agent, clue), "nobody else is going" end,
  effects = { looked_into = wits.arg },
  run = function(agent, clue)
    agent:animate("look", { aim = clue.position })
    agent:wait(agent.tuning.guard_stand_by_time)
  end,
  update = stay_on_edge,
}

wits.action_set "looking_into" { "go_and_look", "put_right", "examine_body", "stand_by" }

wits.goal "look_into" {
  subject = { when = { "awareness_rank", why = "the guard is calm" }, clues.best },
  wants = { looked_into = wits.arg },
  priority = "guard_investigate_priority",
  stop = function(agent, reason, clue)
    agent.facts.looked_into = wits.none
    if reason == "done" or reason == "no_plan" then clues.close(agent, clue) end
  end,
}
