-- Clues: which noise, glimpse, dark lamp, missing colleague or body a guard investigates, and when that is finished.
local wits = require "wits"

wits.tuning {
  guard_clue_max_age = 10, -- seconds; older noises, glimpses and hits are ignored
  guard_distraction = 2, -- factor; by which a new clue has to be more important than the current one
  guard_reluctance = 0.1, -- seconds a metre; of delay before looking for a colleague, so that the nearest goes
  guard_same_spot_radius = 3, -- metres; within which one look resolves every clue
}

local TYPES = { "body", "damage", "missing", "glimpse", "change", "noise" } -- of memory
local FADING = { damage = true, glimpse = true, noise = true } -- the types that are ignored once they are old

local clues = {}

wits.memory "checked" { priority = 1, lasts = 10 } -- a report that someone has checked a spot

---Whether the guard would wait for the colleague who is investigating. An alert guard does not wait.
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
local function should_investigate(agent, clue)
  if clue.type == "missing" and clue.age < agent:distance(clue) * agent.tuning.guard_reluctance then return false end
  return is_open(agent, clue) and (not clue.claimant or clue.claimant == agent or clues.would_stand_by(agent, clue))
end

---The most important clue. The guard keeps its current one, however old that gets.
---@param agent wits.Agent
---@return wits.Belief?
function clues.best(agent)
  if not agent:is_at_least("wary") then return nil end -- the guard has not reacted yet
  if agent:recall("danger") then return nil end -- clues can wait until the grenade has exploded
  local in_hand = agent.goal == "look_into" and agent.subject
  local best = agent:knows(in_hand) and not in_hand.dismissed and is_open(agent, in_hand) and in_hand or nil
  local to_beat = best and best.importance * agent.tuning.guard_distraction or 0
  local fresh = { max_age = agent.tuning.guard_clue_max_age }
  for _, type in ipairs(TYPES) do
    for _, clue in ipairs(agent:memories(type, FADING[type] and fresh or nil)) do
      if clue.importance > to_beat and should_investigate(agent, clue) then best, to_beat = clue, clue.importance end
    end
  end
  return best
end

---Dismisses whatever happened at a spot before it was checked.
---@param agent wits.Agent
---@param checked wits.Belief
local function settle(agent, checked)
  local radius = agent.tuning.guard_same_spot_radius
  for _, type in ipairs(TYPES) do
    for _, clue in ipairs(agent:memories(type)) do
      -- A body in view is seen again all the time, so it never gets old.
      local is_older = clue.age >= checked.age or type == "body"
      if is_older and clue.position:distance(checked.position) <= radius then agent:dismiss(clue) end
    end
  end
end

---Tells the other guards that the clue has been checked, so that they do not go too.
---@param agent wits.Agent
---@param clue wits.Belief
function clues.report_checked(agent, clue)
  local checked = agent:remember("checked", { position = clue.position })
  if checked then agent:report(checked) end
end

---Dismisses a clue, and any others that the same look resolved.
---@param agent wits.Agent
---@param clue wits.Belief
function clues.close(agent, clue)
  local checked = agent:recall("checked", { within = agent.tuning.guard_same_spot_radius })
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
