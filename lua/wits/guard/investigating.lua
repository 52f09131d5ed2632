-- Investigating a clue. Only one guard goes, because going claims the clue. The others who noticed it wait for a
-- report.
local wits = require "wits"
local clues = require "wits.guard.clues"

local PRIORITY = 0.5
local STARE_SECONDS = 1.5 -- before setting out: the player's cue to move
local CONFER_SECONDS = 5.5 -- the same, with a colleague to talk it over with
local EXAMINE_SECONDS = 3 -- over a body
local RADIO_SECONDS = 2 -- for the report to arrive; longer than `reports.delay` in senses.lua
local PATIENCE_SECONDS = 30 -- of waiting for a report
local COMPANY = 8 -- metres within which a colleague is there to talk to
local CLOSE_LOOK = 1.2 -- metres
local ON_EDGE = 0.25 -- the minimum alarm while investigating, which keeps the guard suspicious
local REMEDIES = { light_off = "switch_on", door_opened = "close_door" } -- the animation that undoes a change

---@type wits.Stage
local function stare(agent, clue)
  agent:animate("look", { aim = clue.position })
  if clue.type == "missing" then clues.report_checked(agent, clue) end -- the whole group has this clue, so report early
  if agent:is_at_least("alert") then return end
  local confers = clue.type == "noise" and agent:recall("ally", { within = COMPANY }) ~= nil
  agent:say(confers and "confer" or "going_to_look", clue, { type = clue.type })
  agent:wait(confers and CONFER_SECONDS or STARE_SECONDS)
end

---@type wits.Stage
local function approach(agent, clue)
  local hurries = agent:is_at_least("alert") or clue.type == "body"
  agent:move_to(clue.position, { within = CLOSE_LOOK, pace = hurries and "run" or "walk" })
end

---@type wits.Stage
local function look_aside(agent)
  agent:animate("look", { aim = agent.position + agent.facing:turned(120) * 5 })
end

---@type wits.Stage
local function give_all_clear(agent, clue)
  clues.report_checked(agent, clue)
  if not agent:is_at_least("alert") then
    agent:say("found_nothing", clue, { type = clue.type, action = agent.action, wary = agent.has_evidence })
  end
  agent:wait(RADIO_SECONDS)
end

---@param agent wits.Agent
local function stay_on_edge(agent)
  agent:raise_alarm(ON_EDGE)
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
    function(agent, body) agent:animate("crouch", { aim = body.position, seconds = EXAMINE_SECONDS }) end,
    function(agent, body)
      clues.report_checked(agent, body)
      agent:say("examined_body", body)
      agent:animate("stand", { seconds = RADIO_SECONDS })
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
    agent:wait(PATIENCE_SECONDS)
  end,
  update = stay_on_edge,
}

wits.action_set "looking_into" { "go_and_look", "put_right", "examine_body", "stand_by" }

wits.goal "look_into" {
  subject = clues.best,
  wants = { looked_into = wits.arg },
  priority = PRIORITY,
  stop = function(agent, reason, clue)
    agent.facts.looked_into = wits.none
    if reason == "done" or reason == "no_plan" then clues.close(agent, clue) end
  end,
}
