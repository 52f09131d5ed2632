-- The report on many seeds: the figures of one set of scripts, or of two side by side.
local engine = require "reports.engine"
local statistics = require "reports.statistics"

local say = engine.say
local NAME_WIDTH, LINE_WIDTH, MOST_MESSAGES = 30, 100, 20

-- The parts of a fight's record, as docs/tools/balancing.md describes them.
local TITLES = {
  outcome = "Outcomes", measures = "Measures", goals = "Goals", actions = "Actions", tactics = "Tactics",
  barks = "Barks", lines = "Lines", warnings = "Warnings", errors = "Script errors",
}

---One set of scripts' figures for one name. An outcome or a message counts as 1 in each fight that has it.
---@class reports.Side: reports.Sample
---@field first_seed integer? nil when no record names it, not even with a zero
---@field least number
---@field most number

---@alias reports.Row { name: string, differences: reports.Sample, [integer]: reports.Side }

local seeds = 0
local first, last = {}, {} -- records; the first says what was played
local rows = {} ---@type table<string, reports.Row[]>

---@param content string|table a part of a fight
---@return table<string, number>
local function numbers_in(content)
  if type(content) == "string" then return { [content] = 1 } end
  local listed = {}
  for _, message in ipairs(content) do listed[message] = 1 end
  return content[1] and listed or content
end

---@param named table<string, reports.Row>
---@param seed integer
---@param sides table<string, number>[]
local function add_seed(named, seed, sides)
  for side, numbers in ipairs(sides) do
    for name, value in pairs(numbers) do
      named[name] = named[name] or { statistics.sample(), statistics.sample(), name = name,
        differences = statistics.sample() }
      local own = named[name][side]
      own.first_seed = own.first_seed or seed
      own.least, own.most = math.min(own.least or value, value), math.max(own.most or value, value)
      statistics.add(own, value)
      if side == 1 or not sides[1][name] then
        statistics.add(named[name].differences, (sides[2][name] or 0) - (sides[1][name] or 0))
      end
    end
  end
end

---Rows are sorted with the most used first; measures and messages by name.
---@return boolean is_whole
local function add_up()
  local named = {}
  for part in pairs(TITLES) do named[part], rows[part] = {}, {} end
  for number = 1, seeds do
    last = engine.item(number)
    if not last then return false end
    if number == 1 then first = last end
    local a, b = last.fights[1], last.fights[2]
    for part in pairs(TITLES) do
      add_seed(named[part], last.seed, { numbers_in(a[part]), b and numbers_in(b[part]) or {} })
    end
  end
  for part, list in pairs(rows) do
    local by_name = part == "measures" or part == "warnings" or part == "errors"
    for _, row in pairs(named[part]) do list[#list + 1] = row end
    table.sort(list, function(a, b)
      local total_a, total_b = a[1].sum + a[2].sum, b[1].sum + b[2].sum
      if by_name or total_a == total_b then return a.name < b.name end
      return total_a > total_b
    end)
  end
  return true
end

local function print_heading()
  local range = seeds == 1 and "seed " .. first.seed or ("seeds %d..%d"):format(first.seed, last.seed)
  say("%s%s, %s%s%s", first.scenario.path, first.map and " on " .. first.map.path or "",
    seeds - 1 == last.seed - first.seed and "" or seeds .. " of ", range,
    first.seconds and (", for %.15g s each"):format(first.seconds) or "")
  for side, fight in ipairs(first.fights) do
    say("%s: %s (%s)", first.fights[2] and ("AB"):sub(side, side) or "Scripts", fight.scripts.path, fight.scripts.hash)
  end
  if not first.fights[2] then return end
  say "Figures are for one fight. A difference is noise while its interval holds 0. Chance alone makes one row"
  say 'in 20 a "maybe", and one in 2,000 "CLEAR".'
end

---@param is_share boolean
---@param low number
---@param high number
---@return string
local function interval(is_share, low, high)
  if not is_share then return (" %22s"):format(("%.2f to %.2f"):format(low, high)) end
  return (" %22s"):format(("%.1f%% to %.1f%%"):format(math.max(low, -1) * 100, math.min(high, 1) * 100))
end

---@param part string
---@param own reports.Side
---@return string heading, string figures
local function figures(part, own)
  if part == "outcome" then
    return "    fights     share           95% interval  first seed", (" %9d %8.1f%%%s  %d"):format(own.nonzero,
      100 * own.sum / seeds, interval(true, statistics.of_share(own.nonzero, seeds)), own.first_seed)
  elseif part == "measures" then
    return "      mean     least      most   95% interval of mean", (" %9.2f %9.2f %9.2f%s"):format(own.sum / seeds,
      own.least, own.most, seeds > 1 and interval(false, statistics.of_mean(own, seeds)) or "")
  end
  return "     times   a fight in fights",
    (" %9.0f %9.2f %8.1f%%"):format(own.sum, own.sum / seeds, 100 * own.nonzero / seeds)
end

---@param is_share boolean
---@param row reports.Row
---@return string heading, string figures
local function comparison(is_share, row)
  local function mean(sample, sign)
    if is_share then return (" %" .. sign .. "8.1f%%"):format(100 * sample.sum / seeds) end
    return (sample.first_seed or sign == "+") and (" %" .. sign .. "9.2f"):format(sample.sum / seeds) or "         -"
  end
  local low, high, verdict = statistics.of_difference(row.differences, seeds)
  local difference = verdict == "same" and (" "):rep(33) or mean(row.differences, "+") .. interval(is_share, low, high)
  return "         A         B     B - A           95% interval",
    mean(row[1], "") .. mean(row[2], "") .. difference .. "  " .. verdict
end

---@param row reports.Row
---@return "either"|"A"|"B"|nil who has it and never used it
local function unused_by(row)
  if row[1].nonzero + row[2].nonzero == 0 then return "either" end
  return row[1].first_seed and row[1].nonzero == 0 and "A" or row[2].first_seed and row[2].nonzero == 0 and "B" or nil
end

---@param part string
local function print_table(part)
  local has_heading = false
  for _, row in ipairs(rows[part]) do
    if unused_by(row) ~= "either" then
      local heading, line
      if first.fights[2] then
        heading, line = comparison(part == "outcome", row)
      else
        heading, line = figures(part, row[1])
      end
      if not has_heading then say("\n%-32s%s", TITLES[part], heading) end
      has_heading = true
      say("  %s%s%s", row.name, (" "):rep(NAME_WIDTH - utf8.len(row.name)), line)
    end
  end
end

---A bark that never came up stands for all of its lines, which are named "CONCEPT: WORDS".
---@param line string
---@param who string
---@return boolean?
local function is_of_unused_bark(line, who)
  for _, bark in ipairs(rows.barks) do
    if line:sub(1, #bark.name + 1) == bark.name .. ":" then return unused_by(bark) == who end
  end
end

---@param who string
---@param heading string
---@return boolean has_any
local function print_unused(who, heading)
  local has_any = false
  for _, part in ipairs { "goals", "actions", "tactics", "barks", "lines" } do
    local line, column = nil, 0
    for _, row in ipairs(rows[part]) do
      if unused_by(row) == who and not (part == "lines" and is_of_unused_bark(row.name, who)) then
        if not has_any then say("\n%s", heading) end
        has_any = true
        if not line then
          line, column = ("  %-9s"):format(TITLES[part]), 11
        elseif part == "lines" or column + #row.name > LINE_WIDTH then
          say("%s%s", line, part == "lines" and "" or ",")
          line, column = (" "):rep(11), 13
        else
          line, column = line .. ", ", column + 2
        end
        line, column = line .. row.name, column + utf8.len(row.name)
      end
    end
    if line then say("%s", line) end
  end
  return has_any
end

---So that the line can be pasted into a shell.
---@param path string
---@return string
local function quoted(path)
  return path:find "[] \t\n\"'$&()*;<>?[`{|}~#!\\]" and "'" .. path:gsub("'", "'\\''") .. "'" or path
end

---@param part string
---@param write fun(format: string, ...)
local function print_messages(part, write)
  for number, row in ipairs(rows[part]) do
    if number == 1 then write("\n%s:", TITLES[part]) end
    if number > MOST_MESSAGES then
      return write("  and %d more, which the JSON Lines hold", #rows[part] - MOST_MESSAGES)
    end
    write("  %s", row.name)
    for side, fight in ipairs(first.fights) do
      if row[side].first_seed then
        write("    in %d of %d fights: wits run %s --scripts %s%s%s --seed %d", row[side].nonzero, seeds,
          quoted(first.scenario.path), quoted(fight.scripts.path),
          first.map and " --map " .. quoted(first.map.path) or "",
          first.seconds and (" --seconds %.15g"):format(first.seconds) or "", row[side].first_seed)
      end
    end
  end
end

---The engine's items are the records, in the order of their seeds.
---@param given { seeds: integer, only_errors: boolean }
---@return boolean has_no_error
return function(given)
  seeds = given.seeds
  if not add_up() then return false end
  if not given.only_errors then
    print_heading()
    for _, part in ipairs { "outcome", "measures", "goals", "actions", "tactics", "barks" } do print_table(part) end
    local has_unused = print_unused("either", first.fights[2] and "Never used by either" or "Never used")
    has_unused = print_unused("A", "Never used by A alone") or has_unused
    has_unused = print_unused("B", "Never used by B alone") or has_unused
    if not has_unused then say "\nEverything was used." end
    print_messages("warnings", say)
  end
  print_messages("errors", engine.complain)
  return #rows.errors == 0
end
