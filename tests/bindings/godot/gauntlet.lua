-- gauntlet.lua SOURCE_FOLDER SEEDS PLAYER...: plays rounds of the gauntlet in the game at the other end of its pipes.
-- It writes each call as words after their length, and reads the answer as a line of Lua. The game is
-- gauntlet_host.gd.
package.path, package.loaded.hosts = arg[1] .. "/tests/gauntlet/?.lua", {}
local rounds = require "rounds"

local LONGEST_CALL = 500 -- bytes; a pipe delivers this much in one piece, and Godot reads only once
io.stdout:setvbuf "full"

local function remote(name)
  return function(...)
    local words = { name }
    for _, value in ipairs { ... } do
      words[#words + 1] = type(value) == "table" and ("%f,%f,%f"):format(value.x, value.z, value.y) or tostring(value)
    end
    io.write(("<s4"):pack(table.concat(words, "\t"):sub(1, LONGEST_CALL))):flush()
    return assert(load("return " .. io.read()))()
  end
end

local game = setmetatable({}, { __index = function(_, name) return remote(name) end, __close = function() end })
local NOWHERE = { x = 0, y = 0, z = 0 }

function game.control(input) remote "control"(input.move or NOWHERE, input.stance, input.aim or NOWHERE, input.fire) end

function game.step() return table.unpack(remote "step"()) end

function rounds.open(round)
  remote "open"(round.player, round.seed)
  return game, round.seed
end

local total = rounds.total()
for seed = 1, tonumber(arg[2]) do
  for _, player in ipairs { table.unpack(arg, 3) } do
    local counts, misses = rounds.play { map = "godot", cast = "squad", player = player, seed = seed, seconds = 25 }
    rounds.add(total, counts)
    game.note(("%s, seed %d: %d attacks, %d hits on the player, %d on agents, %d deaths"):format(
      player, seed, counts.attacks, counts.hits_on_player, counts.hits_on_agents, counts.deaths))
    for _, miss in ipairs(misses) do
      game.note(("  %.1f s: %s %s (%s)"):format(miss.time, miss.agent, miss.what, miss.cause))
      for line in (os.getenv("WITS_PLAYERS") and miss.why or ""):gmatch("[^\n]+") do game.note("    " .. line) end
    end
  end
end
for name, value in pairs(rounds.figures(total)) do game.figure(name, value) end
for _, name in ipairs { "rounds", "chances", "moves", "tactics", "lines", "hits" } do game.figure(name, total[name]) end
