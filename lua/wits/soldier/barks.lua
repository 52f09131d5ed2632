-- What a soldier says. Most lines explain what it is doing, or why it cannot, because players notice only the
-- intelligence that they are told about. Among the rules for one concept, the matching rule with the most conditions
-- wins.
local wits = require "wits"
local lines = require "wits.common.lines"
require "wits.common.shelter"
require "wits.common.weapons"

local fighting, unseen = lines.with_target, lines.with_nobody_in_sight

local URGENT = 5 -- interrupts chatter
local PRESSING = 2
local FRIENDLY_NOISES = { relation = "allied", max_age = 3 }

---Whether the agent believes that it is alone: nobody else is in its squad, and it has seen and heard no ally.
---@param agent wits.Agent
---@param body wits.Belief
---@return boolean
local function is_last_survivor(agent, body)
  for _, member in ipairs(agent.squad and agent.squad.members or {}) do
    if member ~= agent and member ~= body then return false end
  end
  for _, noise in ipairs(agent:memories("noise", FRIENDLY_NOISES)) do
    if noise.source and noise.source.type ~= "body" then return false end
  end
  return not agent:recall("ally")
end

---The game gets an event, and may send reinforcements.
---@param concept string
---@return wits.BarkRule
local function call_for_reinforcements(concept)
  return {
    on = concept, context = { allied = true }, check = is_last_survivor,
    priority = URGENT + 1, cooldown = 60, expires = 6,
    say = { "They're all down! Send reinforcements!", "I'm the only one left! I need backup!" },
    spoken = function(agent) agent:emit("reinforcements", { position = agent.position }) end,
  }
end

wits.barks "soldier" {
  cooldown = 8, -- seconds, shared by allies within earshot
  expires = 1.5, -- seconds; a line about a fight is soon out of date
  ends_with_action = true,

  -- Noticing
  { on = "glimpsed", target = false, say = { "What was that?", "Something moved." } },
  {
    on = "heard_noise", target = false, context = { kind = "footstep" },
    say = { "Who's there?", "I hear footsteps." },
  },
  { on = "heard_noise", target = false, context = { kind = "shot" }, priority = PRESSING, say = { "Shots fired!" } },
  { on = "heard_noise", target = false, say = { "Did you hear that?", "Better take a look." } },
  unseen { on = "all_clear", say = { "Nothing here.", "Must have been rats." } },
  {
    on = "saw_enemy", context = { again = false }, priority = URGENT, reply = "copy",
    say = { "Contact!", "There he is!", "Intruder!" },
  },
  {
    on = "saw_enemy", context = { again = false }, when = { armed = false }, priority = URGENT, reply = "copy",
    say = { "Contact! I need a weapon!", "He's here, and I'm unarmed!" },
  },
  { on = "saw_enemy", when = { in_cover = false }, cooldown = 20, say = { "I see him!", "Got eyes on him!" } },
  { on = "copy", expires = 3, say = { "Copy.", "On my way.", "I'm on it." } },

  -- Cover, and reasons for leaving it
  fighting { on = "taking_cover", say = { "Taking cover!", "Get behind something!" } },
  fighting { on = "left_cover", say = { "Moving!", "Changing position!" } },
  fighting {
    on = "left_cover", context = { reason = "flanked" }, priority = PRESSING, ends_with_action = false,
    say = { "He's flanking me!", "He's got round the side!" },
  },
  fighting { on = "left_cover", context = { reason = "exposed" }, priority = PRESSING, say = "I'm wide open here!" },
  fighting { on = "left_cover", context = { reason = "too_near" }, priority = PRESSING,
    say = "Too close! Backing off!" },
  fighting { on = "left_cover", context = { reason = "too_far" }, say = "He's out of range. Moving up!" },
  fighting { on = "left_cover", context = { reason = "marked" }, priority = PRESSING,
    say = "He's got this spot zeroed!" },
  fighting { on = "left_cover", context = { reason = "no_shot" },
    say = { "No shot from here!", "I need a better angle!" } },
  fighting {
    on = "no_cover", target = { visible = true }, cooldown = 20, reply = "hold_on",
    say = { "I've got nowhere to go!", "There's no cover!" },
  },
  fighting { on = "hold_on", expires = 3, say = { "Then keep firing!", "Hang on!" } },
  { on = "falling_back", priority = PRESSING, say = { "I'm hurt! Falling back!", "Pulling out!" } },

  -- Attacking
  fighting { on = "pinned", reply = "hold_on", say = { "I'm pinned down!", "I can't get my head up!" } },
  fighting { on = "suppressing", say = { "Covering fire!", "Keep him pinned!" } },
  { on = "grenade_out", priority = URGENT, cooldown = 2, say = { "Grenade out!", "Flush him out!" } },
  fighting { on = "closing_in", target = { visible = false }, cooldown = 12,
    say = { "Going in!", "I'm going after him!" } },
  fighting { on = "ambushing", say = { "Let him come to us.", "I'll wait for him here." } },
  { on = "reloading", priority = PRESSING, cooldown = 4, say = { "Reloading!", "Loading, cover me!" } },

  -- Trouble
  { on = "hurt", priority = PRESSING, say = { "I'm hit!", "Taking fire!" } },
  { on = "danger", priority = PRESSING, say = "Watch out over there!" },
  { on = "danger", context = { close = true }, priority = URGENT, cooldown = 3, say = { "Look out!", "Get clear!" } },
  {
    on = "danger", context = { close = true }, about = { kind = "grenade" }, priority = URGENT, cooldown = 3,
    say = { "Grenade!", "Grenade! Move!" },
  },
  { on = "on_fire", priority = URGENT, cooldown = 3, say = { "I'm burning!", "Get it off me!" } },
  { on = "helping", priority = PRESSING, expires = 3, say = { "Hold still!", "I've got you!" } },
  { on = "kicking_door", say = "It's shut. Kicking it in!" },
  { on = "door_holds", priority = PRESSING, say = "It won't budge!" },
  { on = "taking_window", priority = PRESSING, say = "I'll take the window!" },
  { on = "no_way_through", cooldown = 20, say = "I can't get to him!" },
  { on = "ally_down", priority = URGENT, say = { "Man down!" } },
  call_for_reinforcements("ally_down"),
  call_for_reinforcements("found_body"),

  -- Afterwards
  { on = "enemy_down", priority = URGENT, say = { "Target down.", "Got him." } },
  { on = "lost_enemy", when = { in_cover = false }, cooldown = 15, say = { "Lost him!", "Where did he go?" } },
  unseen { on = "searching", cooldown = 15, say = { "He can't be far.", "Check the corners." } },
}
