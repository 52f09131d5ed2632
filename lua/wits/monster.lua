-- The stock roguelike monster: `require "wits.monster"`, then use or extend the character "monster". All times here are
-- in turns. docs/designers/turns.md says what the game has to provide.
--
-- On each turn it scores three intents, plans for the best goal of the highest, and gives the game one command.
local wits = require "wits"
require "wits.monster.hunting"
require "wits.monster.surviving"

local SIGHT = 9 -- metres, all round
local REMEMBERS = 12 -- turns until it gives up on someone who is out of sight
local HUNT = 0.5 -- the intent to stay alive is 1 while it is afraid: see monster/surviving.lua
local IDLE = 0.1
local ROAMS = 4 -- metres from one wander point to the next

wits.senses "monster" {
  sight = { zones = { { range = SIGHT, angle = 360, seconds = 0, dark = 1 } }, lose_after = 2 },
  target = {
    score = function(agent, contact) return contact.age <= REMEMBERS and 1 / (1 + agent:distance(contact)) or nil end,
  },
  sensors = { "ways_out" },
}

wits.facts { wandered = wits.outcome }

wits.action "wander" {
  effects = { wandered = true },
  retry_after = 0,
  run = function(agent)
    local spot = agent.position + agent.facing:turned(math.random(360)) * ROAMS
    if agent:path_cost(spot) <= 2 * ROAMS then agent:move_to(spot) else agent:animate("wait") end
  end,
}

wits.goal "roam" { wants = { wandered = true } }

wits.intent "find_prey" { priority = HUNT, goals = { "kill_prey", "track_noise" } }
wits.intent "loiter" { priority = IDLE, goals = { "roam" } }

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
