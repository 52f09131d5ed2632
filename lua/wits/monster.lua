-- The stock roguelike monster: `require "wits.monster"`, then use or extend the character "monster". All times here are
-- in turns. docs/designers/turns.md says what the game has to provide.
--
-- On each turn it scores three intents, plans for the best goal of the highest, and gives the game one command.
local wits = require "wits"
require "wits.monster.hunting"
require "wits.monster.surviving"

wits.tuning {
  monster_memory_turns = 12, -- turns; until a monster gives up on someone who is out of sight
  find_prey_priority = 0.5, -- priority; of the intent `find_prey`; `stay_alive` is 1 while the monster is afraid
  monster_idle_priority = 0.1, -- priority; of the intent `loiter`
  monster_wander_distance = 4, -- metres; from one wander point to the next
}

local SIGHT = 9 -- metres, all round

wits.senses "monster" {
  sight = { zones = { { range = SIGHT, angle = 360, seconds = 0, dark = 1 } }, lose_after = 2 },
  target = {
    score = function(agent, contact)
      return contact.age <= agent.tuning.monster_memory_turns and 1 / (1 + agent:distance(contact)) or nil
    end,
  },
  sensors = { "ways_out" },
}

wits.facts { wandered = wits.outcome }

wits.action "wander" {
  effects = { wandered = true },
  retry_after = 0,
  run = function(agent)
    local metres = agent.tuning.monster_wander_distance
    local spot = agent.position + agent.facing:turned(math.random(360)) * metres
    if agent:path_cost(spot) <= 2 * metres then agent:move_to(spot) else agent:animate("wait") end
  end,
}

wits.goal "roam" { wants = { wandered = true } }

wits.intent "find_prey" { priority = "find_prey_priority", goals = { "kill_prey", "track_noise" } }
wits.intent "loiter" { priority = "monster_idle_priority", goals = { "roam" } }

wits.barks "monster" {
  cooldown = 15,
  { on = "saw_enemy", when = { afraid = false }, say = { "Fresh meat!", "Grrr!" } },
  { on = "fleeing", priority = 1, scope = "speaker", say = { "No more!", "Aiee!" } },
  { on = "cornered", priority = 2, scope = "speaker", say = { "Then you die with me!", "Nowhere left to run!" } },
}

wits.character "monster" {
  senses = "monster",
  intents = { "stay_alive", "find_prey", "loiter" },
  actions = { "hunting", "surviving", "wander" },
  barks = { "monster" },
}
