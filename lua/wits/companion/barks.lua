-- What a companion says. An answer to an order interrupts chatter and has no cooldown, because the player is waiting
-- for it.
local wits = require "wits"

local ANSWER = 6
local URGENT = 4
local PATIENCE = 6 -- seconds that an answer may wait for another speaker to finish

---@param concept string
---@param context table?
---@param words string|string[]
local function answer(concept, context, words)
  return { on = concept, context = context, say = words, priority = ANSWER, cooldown = 0, expires = PATIENCE }
end

wits.barks "companion" {
  cooldown = 12,

  answer("will_do", nil, { "On it.", "You got it." }),
  answer("will_do", { order = "hold" }, "Holding here."),
  answer("will_do", { order = "follow" }, "Right behind you."),
  answer("cannot", nil, "I can't do that."),
  answer("cannot", { reason = "no_route" }, "I can't get there."),
  answer("cannot", { reason = "too_far" }, "That's too far from you."),
  answer("cannot", { reason = "down" }, "I can't, I'm down!"),
  answer("cannot", { reason = "no_door" }, "What door?"),
  answer("cannot", { reason = "already_open" }, "It's already open."),
  answer("cannot", { reason = "too_strong" }, "It won't budge."),
  answer("cannot", { reason = "left_behind" }, "I'm not staying here alone. Wait up!"),

  { on = "cut_off", priority = URGENT, say = { "I can't get to you!" } },
  { on = "reviving", priority = URGENT, ends_with_action = true, cooldown = 4,
    say = { "I've got you.", "On your feet!" } },
  { on = "healing", priority = URGENT, ends_with_action = true, cooldown = 4,
    say = { "Hold still, I'll patch you up." } },
  { on = "sharing", cooldown = 4, say = { "Here, take this.", "You need this more than I do." } },
  { on = "making_way", cooldown = 40, say = { "Sorry, moving.", "After you." } },
  { on = "saw_enemy", about = { distance = wits.at_most(10) }, cooldown = 20, say = { "Heads up!", "Incoming!" } },
  {
    on = "reloading", ends_with_action = true, expires = 1, -- seconds, so that it starts well before the reload ends
    say = { "Reloading!" },
  },
}
