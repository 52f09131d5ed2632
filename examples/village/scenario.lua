-- The village: thirty villagers farm, mill, bake and brew through a store that a guard watches. A day is 2 minutes.
--
-- The game keeps its own count of all goods, and of how well fed each body is. So an agent that is wrong about the
-- store fails its command, and one that goes without bread dies. Save ai/trades.csv while it plays to retune the work.
local game = require "game"
require "game.common"

local HOUR = 5 -- seconds

game.scenario {
  title = "The village",
  level = "village.txt",
  seconds = 10 * 24 * HOUR,
  ticks_per_second = 20,
  controls = { "run", "use" },
  markers = {
    f = "farmer", m = "miller", b = "baker", r = "brewer", g = "guard", t = "thief",
    w = "field", M = "mill", O = "oven", V = "vat", S = "store", H = "house", T = "tavern_table",
    G = "sentry_box", x = "clock",
  },
}

-- Time ----------------------------------------------------------------------------------------------------------------

local periods = { [6] = "work", [17] = "evening", [23] = "night" } -- by the hour at which each starts

local function ring_the_bell(world)
  local hours = 6 + math.floor(world.time / HOUR + 0.5)
  local period, store = periods[hours % 24], world:things("store")[1]
  if not period then return end
  world:set_shared_fact(nil, "period", period)
  world:tell(("Day %d, %s: the store has %d wheat, %d flour, %d bread and %d ale"):format(hours // 24 + 1, period,
    store:count "wheat", store:count "flour", store:count "bread", store:count "ale"))
end

local function starve(world)
  for _, body in ipairs(world:bodies()) do
    if body.cast ~= "thief" and not body:give "hours_unfed" then body:hurt(body.health, nil, "hunger") end
  end
end

game.item "hours_unfed" { most = 48 }
game.thing "clock" { role = "hidden", every = HOUR, pulse = { ring_the_bell, starve } }

-- Work ----------------------------------------------------------------------------------------------------------------

local columns = {
  trade = "string", workplace = "string", seconds = "number",
  input = "string", takes = "number", output = "string", makes = "number", stock = "number",
}
local trades, stock = {}, {}

---Moves goods between a body and a thing, or fails the command if they are not there.
local function hand_over(from, to, item, amount)
  if not from:take(item, amount) then return false, "there is too little " .. item end
  to:give(item, amount)
end

for _, row in ipairs(game.data("ai/trades.csv", columns)) do
  trades[row.trade], stock[row.output] = row, row.stock
  game.item(row.output) { most = 999 }
  game.thing(row.workplace) { radius = 1.5, stop_at = 1, uses = { "make_" .. row.output } }
  game.animation("make_" .. row.output) {
    seconds = row.seconds, reach = 3,
    effects = function(_, cause)
      if row.input and not cause.actor:take(row.input, row.takes) then return false, "it brought no " .. row.input end
      cause.actor:give(row.output, row.makes)
    end,
  }
end

game.thing "store" {
  symbol = "$", radius = 2.5, stop_at = 1.5, items = stock, uses = { "steal", "fetch", "deliver", "eat" },
}
game.animation "fetch" {
  seconds = 0.5, reach = 4,
  effects = function(_, cause)
    local trade = trades[cause.actor.cast]
    return hand_over(cause.thing, cause.actor, trade.input, trade.takes)
  end,
}
game.animation "deliver" {
  seconds = 0.5, reach = 4,
  effects = function(_, cause)
    local trade = trades[cause.actor.cast]
    return hand_over(cause.actor, cause.thing, trade.output, trade.makes)
  end,
}

-- Food and rest -------------------------------------------------------------------------------------------------------

game.body "villager" { extends = "human", speed = 2.2 }

game.animation "eat" {
  seconds = 1, reach = 4,
  effects = function(_, cause)
    if not cause.thing:take "bread" then return false, "there is no bread" end
    cause.actor:take("hours_unfed", cause.actor:count "hours_unfed")
  end,
}

game.thing "house" { symbol = "H", radius = 1.5, stop_at = 1, uses = { "sleep" } }
game.animation "sleep" { seconds = 2 * HOUR, reach = 3, stance = "prone" }

game.thing "tavern_table" { symbol = "T", radius = 1.5, stop_at = 1, uses = { "sit", "drink" } }
game.animation "sit" { seconds = 4, reach = 3 }
game.animation "talk" { seconds = 2.5 }
game.animation "nod" { seconds = 2.5 }
game.animation "drink" {
  seconds = 2, reach = 3,
  effects = function(world) return world:things("store")[1]:take "ale", "there is no ale" end,
}

-- Crime ---------------------------------------------------------------------------------------------------------------

-- No action of an agent accounts for this loaf, so the game corrects the shared count itself.
game.animation "steal" {
  seconds = 1, reach = 4, tells = "steals a loaf from",
  effects = function(world, cause)
    if not cause.thing:take "bread" then return false, "there is no bread" end
    world:set_shared_fact("village", "bread", world:shared_fact("village", "bread") - 1)
    cause.thing:mark_change("theft", cause.actor)
  end,
}

game.thing "sentry_box" { stop_at = 0.3 }
game.animation "collar" {
  seconds = 1, at = 0.1, reach = 2.5, needs_target = true, tells = "collars",
  effects = { { "hurt", to = "target", amount = 1, kind = "blow" } },
}

-- People --------------------------------------------------------------------------------------------------------------

game.cast "villager" { body = "villager", team = "village" }
game.cast "farmer" {
  extends = "villager", character = "farmer",
  names = {
    "Ada", "Bram", "Cora", "Dirk", "Edda", "Finn", "Gwen", "Hugo", "Ida", "Joss", "Kit", "Lena", "Milo", "Nell", "Otto",
    "Pia",
  },
}
game.cast "miller" { extends = "villager", character = "miller", names = { "Rob", "Sal", "Tam", "Una", "Vic", "Wyn" } }
game.cast "baker" { extends = "villager", character = "baker", names = { "Abe", "Bea", "Col", "Dot", "Eli", "Fay" } }
game.cast "brewer" { extends = "villager", character = "brewer", names = { "Yara", "Zeb" }, symbol = "r" }
game.cast "guard" { extends = "villager", character = "guard", names = { "Guard" }, facing = "west" }

-- The thief strolls past the store on the first day, robs it that night, and shows its face again on the fourth day.
game.cast "thief" {
  body = "human", team = "village", names = { "Thief" }, symbol = "@",
  steps = {
    { "walk", to = "store", within = 3 }, { "walk", to = "x" }, { "wait", seconds = 14 * HOUR },
    { "use", thing = "store" }, { "run", to = "x" }, { "wait", seconds = 54 * HOUR },
    { "walk", to = "store", within = 3 }, { "run", to = "x" },
  },
}
