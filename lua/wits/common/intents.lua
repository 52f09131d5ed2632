-- Intents are groups of goals, ranked by importance. An intent outranks all the goals of a lower one, and while it is 0
-- or outranked its goals are not evaluated. Within an intent, the goals' own priorities decide.
local wits = require "wits"
require "wits.common.ambush"
require "wits.common.burning"
require "wits.common.cover"
require "wits.common.danger"
require "wits.common.doors"
require "wits.common.fighting"
require "wits.common.patrol"
require "wits.common.reactions"
require "wits.common.searching"

local NOT_CALM = { input = "alarm", to = 0.01, curve = "step" }
local HAS_TARGET = { input = "target_confidence", to = 0.01, curve = "step" }

wits.intent "survive" {
  priority = { weight = 1, NOT_CALM, { input = "memories.danger" } },
  goals = { "avoid_danger" },
}

wits.intent "recover" { priority = 0.96, goals = { "put_out_fire", "take_hit" } }

wits.intent "assist" {
  priority = { weight = 0.92, NOT_CALM },
  goals = { "help_ally", "get_through" },
}

wits.intent "fight" {
  priority = { weight = 0.8, HAS_TARGET },
  goals = { "dodge", "fall_back", "take_cover", "ambush", "kill_enemy" },
}

wits.intent "hunt" {
  priority = { weight = 0.4, NOT_CALM },
  goals = { "rearm", "search", "investigate" },
}

wits.intent "routine" { priority = 0.1, goals = { "patrol" } }

-- For a character's `intents`.
return { "survive", "recover", "assist", "fight", "hunt", "routine" }
