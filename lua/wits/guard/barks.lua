-- What a guard says. The lines tell the player what the guard has noticed and what it will do next. Among the rules for
-- one concept, the matching rule with the most conditions wins.
local wits = require "wits"
local lines = require "wits.common.lines"

local CHATTER = -1 -- any other line interrupts it
local PRESSING = 2
local URGENT = 5
local TALKING_RANGE = 10 -- metres

---@param agent wits.Agent
---@param clue wits.Belief?
---@return boolean
local function is_going(agent, clue)
  return clue ~= nil and clue.claimant == agent
end

---@param agent wits.Agent
---@return boolean
local function is_waiting(agent)
  return agent.action == "stand_by"
end

---@param agent wits.Agent
---@return boolean
local function is_unsuspecting(agent)
  return not agent.has_evidence
end

---@param agent wits.Agent
---@return boolean
local function has_given_up(agent)
  return not agent:is_at_least("alert")
end

local unseen = lines.with_nobody_in_sight
-- search.lua sets the var once the intruder is dead or an ally, until there is a new lead.
local at_large = lines.only_if(function(agent) return not agent.vars.threat_over and not agent.target end)
local of_a_friend = lines.only_if(function(_, body) return body and body.relation ~= "hostile" end)

wits.barks "guard" {
  earshot = TALKING_RANGE,

  unseen { on = "on_duty", context = { wary = false }, priority = CHATTER, cooldown = 60, scope = "squad", chance = 0.4,
    say = { "Quiet night.", "Three more hours of this.", "I could do with a coffee." } },
  at_large { on = "on_duty", context = { wary = true }, priority = CHATTER, cooldown = 25, scope = "squad",
    say = { "He's still out there.", "I'm not turning my back on anything.", "Every shadow looks like him." } },

  -- Noticing. With `target = false`, a line is dropped once the guard has a target.
  { on = "heard_noise", target = false, check = is_unsuspecting, cooldown = 4, say = { "Huh?", "Hm?" } },
  { on = "saw_change", target = false, say = "That's not how I left it." },
  { on = "saw_change", target = false, context = { kind = "light_off" },
    say = { "Who turned that off?", "That light was on." } },
  { on = "saw_change", target = false, context = { kind = "door_opened" },
    say = { "Who opened this?", "That door was shut." } },
  { on = "ally_missing", target = false, priority = PRESSING, cooldown = 10, scope = "squad",
    say = { "We're one short on the radio check.", "Someone hasn't checked in." } },
  -- Guards work alone, so these outrank the soldier's lines about being the last one left.
  { on = "found_body", specificity = 3, priority = URGENT, say = { "We have a man down!", "I've got a body!" } },
  { on = "ally_down", specificity = 3, priority = URGENT, say = "Man down! Man down!" },
  of_a_friend { on = "told", target = false, context = { type = "body" }, cooldown = 10, scope = "squad",
    say = "Copy. We're coming." },

  -- A conversation: a question, an answer, and a last line from the guard who goes.
  { on = "confer", target = false, ends_with_action = true, reply = "confer_answer",
    say = { "Did you hear that?", "You hear something?" } },
  { on = "confer_answer", target = false, reply = "confer_end", say = "Not a thing. Look if you like." },
  { on = "confer_answer", target = false, check = is_waiting, reply = "confer_end",
    say = { "I did. You go, I'll cover you.", "Yeah. Have a look, I'll wait here." } },
  unseen { on = "confer_end", check = is_going, say = { "Keep your eyes open.", "Back in a minute." } },

  -- Investigating
  { on = "going_to_look", target = false, ends_with_action = true,
    say = { "Better take a look.", "Let's see, then." } },
  { on = "going_to_look", target = false, context = { type = "missing" }, ends_with_action = true,
    say = "I'll go and see where he's got to." },
  unseen { on = "found_nothing", reply = "stand_down", say = { "Nothing here.", "Just rats." } },
  unseen { on = "found_nothing", context = { action = "put_right" }, say = { "That's better.", "Now stay that way." } },
  unseen { on = "found_nothing", context = { type = "missing" }, say = "He's not at his post." },
  unseen { on = "found_nothing", context = { type = "noise", wary = true }, say = "Nothing. But that was no rat." },
  unseen { on = "stand_down", say = { "Come on back, then.", "You're getting jumpy." } },
  at_large { on = "examined_body", priority = PRESSING, say = "He's dead. Someone's in here. Find him!" },

  -- Searching, and giving up
  { on = "sweeping", target = false, ends_with_action = true, cooldown = 15, scope = "squad",
    say = { "Spread out.", "Check behind everything.", "Come on out." } },
  at_large { on = "alarm_fell", context = { from = "alert" }, check = has_given_up, cooldown = 8, scope = "squad",
    say = { "No sign of him. I'm going back. Stay sharp.", "I've got nothing. Nobody relax." } },
}
