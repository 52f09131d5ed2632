-- Clues: which noise, glimpse, dark lamp, silent colleague or body a guard attends to, and when it is settled.
local wits = require "wits"

local TYPES = { "body", "damage", "missing", "glimpse", "change", "noise" } -- of memory
local FRESH_SECONDS = { damage = 10, glimpse = 10, noise = 10 } -- an older one is not worth setting out for
local DISTRACTION = 2 -- how many times more a clue has to matter than the one in hand
local RELUCTANCE = 0.1 -- seconds for each metre before he offers to look for a colleague, so that the nearest goes
local SAME_SPOT = 3 -- metres within which one look settles every clue

local clues = {}

wits.memory "checked" { priority = 1, lasts = 10 } -- word that someone has had a look at a spot

---Whether he would wait for the colleague who is going. Once he is alert there is no standing about.
---@param agent wits.Agent
---@param clue wits.Belief
---@return boolean
function clues.would_stand_by(agent, clue)
  return clue.claimant ~= nil and clue.claimant ~= agent and clue.type ~= "missing" and not agent:is_at_least("alert")
end

---@param agent wits.Agent
---@param clue wits.Belief
---@return boolean
local function is_open(agent, clue)
  if clue.type == "body" then return not clue.teller and clue.relation ~= "hostile" end
  if clue.type == "missing" then return not clue.about or clue.about.type ~= "body" end
  if clue.type == "change" then return true end
  local lead = agent:is_at_least("alert") and agent:recall("lead")
  return clue.relation ~= "allied" and not (lead and lead.age < clue.age)
end

---@param agent wits.Agent
---@param clue wits.Belief
---@return boolean
local function is_his_business(agent, clue)
  if clue.type == "missing" and clue.age < agent:distance(clue) * RELUCTANCE then return false end
  return is_open(agent, clue) and (not clue.claimant or clue.claimant == agent or clues.would_stand_by(agent, clue))
end

---The clue that matters most. He keeps to the one in hand, however old it gets.
---@param agent wits.Agent
---@return wits.Belief?
function clues.best(agent)
  if not agent:is_at_least("wary") then return nil end -- he has yet to react
  if agent:recall("danger") then return nil end -- curiosity can wait until the grenade has gone off
  local in_hand = agent.goal == "look_into" and agent.subject
  local best = agent:knows(in_hand) and not in_hand.dismissed and is_open(agent, in_hand) and in_hand or nil
  local to_beat = best and best.importance * DISTRACTION or 0
  for _, type in ipairs(TYPES) do
    for _, clue in ipairs(agent:memories(type, { max_age = FRESH_SECONDS[type] })) do
      if clue.importance > to_beat and is_his_business(agent, clue) then best, to_beat = clue, clue.importance end
    end
  end
  return best
end

---Dismisses whatever happened at a spot before it was checked.
---@param agent wits.Agent
---@param checked wits.Belief
local function settle(agent, checked)
  for _, type in ipairs(TYPES) do
    for _, clue in ipairs(agent:memories(type)) do
      local is_older = clue.age >= checked.age or type == "body" -- a body in view is always news
      if is_older and clue.position:distance(checked.position) <= SAME_SPOT then agent:dismiss(clue) end
    end
  end
end

---Tells the others that he has seen to it, so that they need not.
---@param agent wits.Agent
---@param clue wits.Belief
function clues.report_checked(agent, clue)
  local checked = agent:remember("checked", { position = clue.position })
  if checked then agent:report(checked) end
end

---He is through with a clue, and with any others that the same look dealt with.
---@param agent wits.Agent
---@param clue wits.Belief
function clues.close(agent, clue)
  local checked = agent:recall("checked", { within = SAME_SPOT })
  if checked then settle(agent, checked) end
  agent:dismiss(clue)
end

---The handler of `told`.
---@param agent wits.Agent
---@param report wits.Belief?
function clues.hear_report(agent, _, report)
  if report and report.type == "checked" then settle(agent, report) end
end

return clues
