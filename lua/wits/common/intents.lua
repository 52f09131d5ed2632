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

wits.tuning {
  survive_priority = 1, -- priority; of the intent `survive`: getting away from hazards
  recover_priority = 0.96, -- priority; of the intent `recover`: putting out flames, and flinching
  assist_priority = 0.92, -- priority; of the intent `assist`: helping a burning ally, and opening a blocked route
  fight_priority = 0.8, -- priority; of the intent `fight`
  hunt_priority = 0.4, -- priority; of the intent `hunt`: rearming, searching and investigating
  routine_priority = 0.1, -- priority; of the intent `routine`: patrolling
}

local NOT_CALM = { input = "awareness_rank", to = 0.01, curve = "step" }
local HAS_TARGET = { input = "target_confidence", to = 0.01, curve = "step" }

wits.intent "survive" {
  priority = { weight = "survive_priority", NOT_CALM, { input = "memories.danger" } },
  goals = { "avoid_danger" },
}

wits.intent "recover" { priority = "recover_priority", goals = { "put_out_fire", "take_hit" } }

wits.intent "assist" {
  priority = { weight = "assist_priority", NOT_CALM },
  goals = { "help_ally", "get_through" },
}

wits.intent "fight" {
  priority = { weight = "fight_priority", HAS_TARGET },
  goals = { "dodge", "fall_back", "take_cover", "ambush", "kill_enemy" },
}

wits.intent "hunt" {
  priority = { weight = "hunt_priority", NOT_CALM },
  goals = { "rearm", "search", "investigate" },
}

wits.intent "routine" { priority = "routine_priority", goals = { "patrol" } }

-- For a character's `intents`.
return { "survive", "recover", "assist", "fight", "hunt", "routine" }
