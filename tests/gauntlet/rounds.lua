-- Plays rounds of the gauntlet in the games that hosts.h offers, and adds up the figures.
local hosts = require "hosts"
local judge = require "judge"
local levels = require "levels"
local players = require "players"

local ROUND_SECONDS = 60
local AFTERMATH = 4 -- seconds that are played after one side has died
local SAMPLE_SECONDS = 0.1

-- The markers of stage/scenario.lua.
local CASTS = {
  soldiers = { allies = "", enemies = "sss" },
  squad = { allies = "", enemies = "qqqq" },
  guards = { allies = "", enemies = "ggg" },
  companions = { allies = "cc", enemies = "ssss" },
}

-- How the game answers the runtime. Rounds take these in turn.
local WORLDS = {
  { name = "prompt answers" },
  { name = "answers 0.1 s late", late_ticks = 3 },
  { name = "answers a tick late, no path costs", late_ticks = 1, no_path_costs = true },
}

local rounds = { CASTS = { "soldiers", "squad", "guards", "companions" }, MAPS = { "warehouse", "stealth" } }

local paths = { warehouse = "examples/warehouse/warehouse.txt", stealth = "examples/stealth/depot.txt" }
if hosts.depot then table.insert(rounds.MAPS, "recast") end
for name in (os.getenv("WITS_DATA") and "arena den312d ht_mansion_n AR0011SR brc202d orz900d" or ""):gmatch("%S+") do
  paths[name] = ("%s/grids/%s.map"):format(os.getenv("WITS_DATA"), name)
  table.insert(rounds.MAPS, name)
end

---@class gauntlet.Round
---@field map string one of rounds.MAPS, or the path of a map
---@field cast string
---@field player string
---@field seed integer
---@field seconds number? instead of 60

---Whether the round can be played: the Recast host has only a squad, and no glass.
---@param round gauntlet.Round
function rounds.exists(round)
  return round.map ~= "recast" or round.cast == "squad" and round.player ~= "behind_glass"
end

---@param round gauntlet.Round
function rounds.name(round)
  return ("map=%s cast=%s player=%s seed=%d"):format(round.map, round.cast, round.player, round.seed)
end

---@param round gauntlet.Round
---@return table game, integer seed, string setting
function rounds.open(round)
  local seed = 0
  for _, byte in ipairs { rounds.name(round):byte(1, -1) } do seed = (seed * 31 + byte) % 1000003 end
  if round.map == "recast" then return hosts.depot(seed, round.player == "snipe"), seed, "rays a frame late" end
  local cast, world = CASTS[round.cast], WORLDS[seed % #WORLDS + 1]
  local level = levels.draw(paths[round.map] or round.map, seed, round.player, cast.allies, cast.enemies)
  return hosts.playground(level, seed, world.late_ticks or 0, world.no_path_costs), seed, level .. world.name
end

-- The player holds fire while a companion is in the way, so that friendly fire is the agents' doing.
local function host_for(game, referee)
  local function find_player()
    for _, body in ipairs(referee.bodies) do
      if not body.agent then return body end
    end
  end
  return {
    position = function() return find_player().position end,
    enemies = function()
      local found, team = {}, find_player().team
      for _, body in ipairs(referee.bodies) do
        if body.alive and body.team ~= team then found[#found + 1] = body.position end
      end
      return found
    end,
    ray = function(from, to) return game.ray(from, to, "fire") end,
    route = game.route,
  }, find_player
end

---@param round gauntlet.Round
---@param watch fun(event: table, bodies: table<integer, gauntlet.Body>)? gets every event
---@return table<string, number> counts, table[] misses
function rounds.play(round, watch)
  local game <close>, seed = rounds.open(round)
  local referee = judge.new(game)
  local host, find_player = host_for(game, referee)
  local think = players.new(round.player, host, seed)
  local now, ends_at, sample_at = 0, round.seconds or ROUND_SECONDS, 0
  while now < ends_at do
    if now >= sample_at - 1e-3 then
      sample_at = now + SAMPLE_SECONDS
      referee:sample(now, game.bodies())
      local input = find_player().alive and think(now)
      if not (input and input.aim) then ends_at = math.min(ends_at, now + AFTERMATH) end
      if input then
        input.fire = input.fire and not referee:is_friend_in_line(find_player(), { position = input.aim })
        game.control(input)
      end
    end
    local events
    now, events = game.step()
    for _, event in ipairs(events) do
      referee:event(event)
      if watch then watch(event, referee.by_id) end
    end
  end
  referee:count("rounds")
  local counts, misses = referee:finish()
  for _, miss in ipairs(misses) do miss.round = rounds.name(round) end
  return counts, misses
end

---An empty total, for rounds.add.
function rounds.total() return setmetatable({}, { __index = function() return 0 end }) end

function rounds.add(total, counts)
  for name, value in pairs(counts) do
    total[name] = (name:find("^longest_") or name:find("^most_")) and math.max(total[name], value)
      or total[name] + value
  end
end

local function percent(part, whole) return 100 * part / math.max(whole, 1) end

---The figures that have targets, and those that put them in proportion.
function rounds.figures(total)
  return {
    longest_hesitation = total.longest_hesitation,
    hesitations = percent(total.hesitations, total.chances),
    attacks_a_minute = 60 * total.attacks / math.max(total.agent_seconds, 1),
    friendly_deaths = percent(total.friendly_deaths, total.deaths),
    friendly_hits = percent(total.friendly_hits, total.hits),
    failed_moves = percent(total.failed_moves, total.moves),
    most_failed_moves = total.most_failed_moves,
    short_tactics = percent(total.short_tactics, total.tactics),
    contradictions = total.contradictions,
    unperceived = total.unperceived,
    exchange = total.hits_on_player / math.max(total.hits_on_agents, 1),
    player_dies = percent(total.player_deaths, total.rounds),
  }
end

return rounds
