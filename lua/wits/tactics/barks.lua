-- What a squad says. An order raises `ordered` for the member who gets it, and a refusal raises `order_refused`.
local wits = require "wits"
local lines = require "wits.common.lines"
require "wits.soldier.barks"

local fighting, unseen = lines.with_target, lines.with_nobody_in_sight

local PRESSING = 3 -- above a soldier's own chatter, and below its warnings

wits.barks "squad" {
  cooldown = 8, scope = "squad", expires = 1.5, priority = PRESSING,

  fighting {
    on = "ordered", context = { role = "gunner", tactic = "get_to_cover" },
    say = { "Get to cover! I'll hold him!", "Go, go! I've got you covered!" },
  },
  fighting {
    on = "ordered", context = { role = "gunner", tactic = "advance_cover" },
    say = { "Move up! Covering!", "I'll pin him. Push forward!" },
  },
  fighting { on = "ordered", context = { order = "flush" },
    say = { "He's dug in. I'll flush him!", "Get ready, he'll run!" } },
  fighting { on = "moving_up", say = { "Moving up!", "Advancing!" } },
  fighting {
    on = "order_refused", context = { role = "mover" },
    say = { "I can't get there!", "Negative, no way through!" },
  },

  unseen { on = "moving_out", reply = "copy", say = { "On me. Single file.", "Form up and watch your sides." } },

  unseen { on = "start_search", reply = "copy",
    say = { "Pair up. Room by room.", "Spread out in twos and find him." } },
  unseen { on = "guarding", priority = 0, say = { "I've got the way out.", "Nothing gets past me." } },
  unseen { on = "room_clear", priority = 0, cooldown = 4, say = { "Clear!", "Nobody here.", "This one's empty." } },
  unseen { on = "search_over", expires = 4, say = { "He's gone. Back to your posts.", "Call it off. Stay sharp." } },
}
