-- What a soldier says. Of the rules for one concept, the one with the most conditions that hold speaks.
local wits = require "wits"

local URGENT = 5 -- cuts off chatter
local PRESSING = 2

wits.barks "soldier" {
  cooldown = 8, -- seconds, shared by allies within earshot

  { on = "glimpsed", target = false, say = { "What was that?", "Something moved." } },
  { on = "heard_noise", target = false, about = { kind = "footstep" }, say = { "Who's there?", "I hear footsteps." } },
  { on = "heard_noise", target = false, about = { kind = "shot" }, priority = PRESSING, say = { "Shots fired!" } },
  { on = "heard_noise", target = false, say = { "Did you hear that?", "Better take a look." } },
  { on = "all_clear", say = { "Nothing here.", "Must have been rats." } },

  { on = "saw_enemy", priority = URGENT, reply = "copy", say = { "Contact!", "There he is!", "Intruder!" } },
  {
    on = "saw_enemy", when = { armed = false }, priority = URGENT, reply = "copy",
    say = { "Contact! I need a weapon!", "He's here, and I'm unarmed!" },
  },
  { on = "copy", say = { "Copy.", "On my way.", "I'm on it." } },

  { on = "reloading", priority = PRESSING, cooldown = 4, say = { "Reloading!", "Loading, cover me!" } },
  { on = "hurt", priority = PRESSING, say = { "I'm hit!", "Taking fire!" } },
  { on = "ally_down", priority = URGENT, say = { "Man down!" } },
  { on = "enemy_down", priority = URGENT, say = { "Target down.", "Got him." } },

  { on = "lost_enemy", say = { "Lost him!", "Where did he go?" } },
  { on = "searching", cooldown = 15, say = { "He can't be far.", "Check the corners." } },
}
