-- Aid: reviving downed teammates, healing hurt ones, and sharing items.
local wits = require "wits"
local team = require "wits.companion.team"

wits.tuning {
  heal_below_health = 40, -- percent; a companion heals someone with less
  pills_below_health = 60, -- percent; it gives pills to someone with less
  companion_help_range = 15, -- metres; that it goes to heal or to share; reviving has no limit
  companion_help_reach = 1.2, -- metres; from a teammate, within which it can help
  companion_help_pause = 0.5, -- seconds; for the teammate's props to update, so that it is not helped twice
  companion_revive_priority = team.PRIORITY.revive, -- priority; of the goal `revive`
  companion_heal_priority = team.PRIORITY.heal, -- priority; of the goal `heal`
  companion_share_priority = team.PRIORITY.share, -- priority; of the goal `share`
}

-- The agent gives one item to a teammate who has none, if it still has `keeps` afterwards. The last one goes only to
-- the player, or two companions would pass it back and forth.
local SHARES = {
  { item = "clips", keeps = 1, animation = "give_clips" },
  { item = "pills", keeps = 0, animation = "give_pills", below_health = "pills_below_health" },
}

---@param agent wits.Agent
---@param mate wits.Belief
---@return string? animation
local function gift_for(agent, mate)
  for _, share in ipairs(SHARES) do
    local is_needed = mate.props[share.item] == 0
      and (not share.below_health or (mate.props.health or 100) < agent.tuning[share.below_health])
    local keeps = mate.props.leader and share.keeps or math.max(share.keeps, 1)
    if is_needed and (agent.props[share.item] or 0) > keeps then return share.animation end
  end
end

---@param someone wits.Belief
---@return boolean
local function has_medkit(someone)
  return (someone.props.medkits or 0) > 0
end

---A companion that has its own medkit needs no help.
---@param agent wits.Agent
---@param someone wits.Belief
---@return string? animation
local function cure_for(agent, someone)
  if someone ~= agent and not someone.props.leader and has_medkit(someone) then return nil end
  return (someone.props.health or 100) < agent.tuning.heal_below_health and "heal" or nil
end

---@param _ wits.Agent
---@param mate wits.Belief
---@return string? animation
local function lift_for(_, mate)
  return mate.props.downed and "revive" or nil
end

---@alias wits.Need fun(agent: wits.Agent, mate: wits.Belief): string?

---The teammate that this goal is already helping, or else the nearest one who is standing and needs the help.
---@param agent wits.Agent
---@param goal string
---@param need wits.Need
---@return wits.Belief?
local function next_in_need(agent, goal, need)
  local mate = team.nearest(agent, function(mate)
    if mate.props.downed then return false end
    if agent.goal == goal then return mate.about == agent.subject end
    return need(agent, mate) and agent:distance(mate) <= agent.tuning.companion_help_range
      and team.is_left_to(agent, mate)
  end)
  return mate and mate.about
end

---Makes an action that runs to a teammate and plays the animation that `need` returns.
---@param fact string
---@param concept string
---@param need wits.Need
---@param claim boolean stops two agents from helping the same teammate
---@return wits.ActionDef
local function helping(fact, concept, need, claim)
  local run_to_mate, keep_heading_for_mate = team.approach("companion_help_reach", 0)
  return {
    effects = { [fact] = wits.arg },
    claim = claim,
    retry_after = 1,
    update = keep_heading_for_mate,
    run = {
      run_to_mate,
      function(agent, who)
        local mate = team.news_of(agent, who)
        local animation = mate and need(agent, mate)
        if not animation then return "done" end
        agent.vars.heading = nil -- arrived
        agent:say(concept, who)
        agent:animate(animation, { target = who })
      end,
      function(agent) agent:wait(agent.tuning.companion_help_pause) end,
    },
  }
end

---Makes a goal that wants `fact` to equal its subject. The planner then passes that teammate to the action as its
---argument.
---@param fact string
---@param priority string the name of a tuning value
---@param subject fun(agent: wits.Agent): wits.Belief?
---@return wits.GoalDef
local function duty(fact, priority, subject)
  return {
    subject = subject,
    wants = { [fact] = wits.arg },
    priority = function(agent) return team.on_foot(agent, agent.tuning[priority]) end,
    cooldown = "companion_help_pause",
    stop = function(agent) agent.facts[fact] = wits.none end,
  }
end

wits.facts { revived = wits.ref, healed = wits.ref, supplied = wits.ref, patched_up = wits.outcome }

wits.action "revive_teammate" (helping("revived", "reviving", lift_for, true))
wits.action "heal_teammate" (helping("healed", "healing", cure_for, true))
wits.action "hand_over" (helping("supplied", "sharing", gift_for, true))

-- A helper who is downed beside the teammate keeps the claim. This action needs no claim, so another agent can take
-- over.
local take_over = helping("revived", "reviving", lift_for, false)
take_over.check = function(agent, who) return team.is_abandoned(agent, who), "the teammate's helper is not down" end
wits.action "take_over_reviving" (take_over)

wits.action "patch_himself_up" {
  effects = { patched_up = true },
  run = function(agent) agent:animate("heal", { target = agent }) end,
}

wits.goal "revive" (duty("revived", "companion_revive_priority", function(agent)
  local mate = team.casualty(agent)
  return mate and mate.about
end))

wits.goal "heal" (duty("healed", "companion_heal_priority", function(agent)
  return (has_medkit(agent) or agent.goal == "heal") and next_in_need(agent, "heal", cure_for) or nil
end))

wits.goal "share" (duty("supplied", "companion_share_priority", function(agent)
  return next_in_need(agent, "share", gift_for)
end))

-- Healing others has a higher priority.
wits.goal "heal_himself" {
  wants = { patched_up = true },
  cooldown = "companion_help_pause",
  priority = function(agent)
    local is_wanted = agent.goal == "heal_himself" or has_medkit(agent) and cure_for(agent, agent)
    return is_wanted and team.on_foot(agent, agent.tuning.companion_heal_priority * 0.9)
  end,
}

wits.action_set "aiding_team" {
  "revive_teammate", "take_over_reviving", "heal_teammate", "hand_over", "patch_himself_up",
}
wits.goal_set "aiding_team" { "revive", "heal", "share", "heal_himself" }
