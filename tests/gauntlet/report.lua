-- The gauntlet as a benchmark. docs/cast/gauntlet.md explains the arguments and the figures.
local players = require "players"
local rounds = require "rounds"

local USAGE = [[
usage: gauntlet tests/gauntlet/report.lua [map=A,B] [cast=A,B] [player=A,B] [seed=FIRST] [seeds=COUNT]
                                          [misses=COUNT] [kind=KIND] [story=yes]
]]

-- A heading, a figure, its format and its target.
local COLUMNS = {
  { "hesitates", "longest_hesitation", "%.1f s", 2 }, { "over 2 s", "hesitations", "%.1f%%" },
  { "attacks", "attacks_a_minute", "%.1f/min" }, { "ff deaths", "friendly_deaths", "%.1f%%", 3 },
  { "ff hits", "friendly_hits", "%.1f%%" }, { "bad moves", "failed_moves", "%.1f%%", 5 },
  { "a minute", "most_failed_moves", "%d", 6 }, { "short tac", "short_tactics", "%.1f%%", 15 },
  { "bad lines", "contradictions", "%d", 0 }, { "cheats", "unperceived", "%d", 0 },
  { "exchange", "exchange", "%.2f" }, { "wins", "player_dies", "%.0f%%" },
}

local options = {
  map = table.concat(rounds.MAPS, ","), cast = table.concat(rounds.CASTS, ","),
  player = table.concat(players.NAMES, ","), seed = "1", seeds = "1", misses = "2", kind = "", story = "",
}
for _, argument in ipairs { ... } do
  local name, value = argument:match("^(%a+)=(.+)$")
  if not options[name] then error(USAGE, 0) end
  options[name] = value
end

local function number(name) return math.tointeger(tonumber(options[name])) or error(USAGE, 0) end

local function tell(event, bodies)
  local function name_of(id) return bodies[id] and bodies[id].name end
  local at = bodies[event.agent] and bodies[event.agent].position or { x = 0, y = 0 }
  local goal = event.aim or event.position
  print(("%6.2f %-16s (%4.1f, %4.1f) %-12s %s %s %s %s"):format(event.time, name_of(event.agent) or "", at.x, at.y,
    event.type, event.name or name_of(event.victim) or "", goal and ("(%.1f, %.1f)"):format(goal.x, goal.y) or "",
    event.reason or "", event.text or event.message or ""))
end

local totals, all_misses = setmetatable({}, {
  __index = function(totals, name)
    totals[name] = rounds.total()
    return totals[name]
  end,
}), {}

local function play(round)
  if options.story ~= "" then
    local _ <close>, _, setting = rounds.open(round)
    print(rounds.name(round) .. "\n" .. setting)
  end
  local is_played, counts, misses = pcall(rounds.play, round, options.story ~= "" and tell or nil)
  if not is_played then error(rounds.name(round) .. ": " .. counts, 0) end
  for _, row in ipairs { round.map, round.cast, round.player, "all" } do rounds.add(totals[row], counts) end
  table.move(misses, 1, #misses, #all_misses + 1, all_misses)
end

for map in options.map:gmatch("[^,]+") do
  for cast in options.cast:gmatch("[^,]+") do
    for player in options.player:gmatch("[^,]+") do
      for seed = number("seed"), number("seed") + number("seeds") - 1 do
        local round = { map = map, cast = cast, player = player, seed = seed }
        if rounds.exists(round) then play(round) end
      end
    end
  end
end

-- Without the story, an explanation leaves out the goals and tactics that had no chance.
local function explanation(miss)
  local lines = {}
  for line in miss.why:gmatch("[^\n]+") do
    local is_idle = line:find("^  intent ") or line:find("irrelevant") or line:find("not rated")
      or line:find("priority 0: .* no [so]")
    if options.story ~= "" or not is_idle then lines[#lines + 1] = "    " .. line end
  end
  return table.concat(lines, "\n")
end

local function print_misses(kind)
  local found, causes, counts = {}, {}, {}
  for index, miss in ipairs(all_misses) do
    if miss.kind == kind then
      found[#found + 1], miss.index = miss, index
      if not counts[miss.cause] then causes[#causes + 1] = miss.cause end
      counts[miss.cause] = (counts[miss.cause] or 0) + 1
    end
  end
  if #found == 0 then return end
  table.sort(found, function(a, b) return a.size > b.size or a.size == b.size and a.index < b.index end)
  table.sort(causes, function(a, b) return counts[a] > counts[b] or counts[a] == counts[b] and a < b end)
  for index, cause in ipairs(causes) do causes[index] = ("%s %d"):format(cause, counts[cause]) end
  print(("== %s: %d (%s)"):format(kind, #found, table.concat(causes, ", ")))
  for index = 1, math.min(#found, number("misses")) do
    local miss = found[index]
    print(("%s: at %.1f s %s %s\n%s"):format(miss.round, miss.time, miss.agent, miss.what, explanation(miss)))
  end
  print()
end

local function print_row(name, cell)
  local cells = { ("%-14s"):format(name) }
  for index, column in ipairs(COLUMNS) do cells[index + 1] = ("%10s"):format(cell(column)) end
  print(table.concat(cells))
end

for kind in (options.kind ~= "" and options.kind or "hesitation,friendly_fire,move,tactic,line,unperceived")
  :gmatch("[^,]+") do
  print_misses(kind)
end
print_row("", function(column) return column[1] end)
for name in table.concat({ options.map, options.cast, options.player, "all" }, ","):gmatch("[^,]+") do
  local figures = rounds.figures(totals[name])
  local function cell(column)
    local figure = figures[column[2]]
    return column[3]:format(figure) .. (figure > (column[4] or math.huge) + 1e-3 and "!" or " ")
  end
  if totals[name].rounds > 0 then print_row(name, cell) end
end
print_row("target", function(column) return column[4] and column[3]:format(column[4]) .. " " or "" end)
local all = totals.all
print(("%d rounds, %d chances to attack, %d deaths, %d moves, %d tactics, %d lines"):format(all.rounds, all.chances,
  all.deaths, all.moves, all.tactics, all.lines))
