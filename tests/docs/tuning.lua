-- Makes docs/cast/tuning.md from the stock scripts. `lua5.4 tests/docs/tuning.lua write` saves it.
--
-- Each entry of a `wits.tuning` table is one line: `name = default, -- unit; meaning`. A file that reads another file's
-- value declares it again, with no comment.

local INTRODUCTION = [[
# The stock cast's tuning values

Every number that you can change for one character, one difficulty or one agent, without copying a script.
[Tuning](../designers/tuning.md) says how. These names stay the same from release to release.

```lua
require "wits.soldier"

wits.character "brawler" { extends = "soldier", tuning = { shooting_range = 8, wounded_health = 10 } }
```

A value exists once its module is loaded. An *alarm*, a *chance*, an *intensity* and a noise's *strength* are from 0
to 1. A *priority* of 0 turns its goal or tactic off. A *count* is a whole number.

A tactic's own numbers, such as its priority and its times, are those of the squad's leader. Numbers that a key already
sets are not repeated here: a character's `senses` and `think_every`, an action's fixed `cost`, a token's `count`, a
bark's `cooldown`, and the director's phases and populations.

This page is made from the comments in [lua/wits](../../lua/wits). Change those, and then run
`lua5.4 tests/docs/tuning.lua write`.
]]

-- A heading, and the patterns of its files under lua/wits.
local PARTS = {
  { "Soldier, and all who share its goals", "common/*.lua soldier/*.lua" },
  { "Assassin", "assassin.lua" },
  { "Squad tactics", "tactics/*.lua" },
  { "Guard and sentry", "guard/*.lua" },
  { "Companion", "companion/*.lua" },
  { "Infected", "infected/*.lua" },
  { "Director", "director.lua" },
  { "Monster", "monster.lua monster/*.lua" },
}

local function files_of(patterns)
  local listing <close> = assert(io.popen("cd lua/wits && LC_ALL=C ls -1 " .. patterns))
  local files = {}
  for path in listing:lines() do files[#files + 1] = path end
  return files
end

local function read(path)
  local file <close> = assert(io.open("lua/wits/" .. path))
  return file:read "a"
end

-- A default that a module also exports, such as target.LOST_AFTER, is written once as `LOST_AFTER = 7`.
local function number_of(default, source)
  if tonumber(default) then return default end
  local module = default:match("^(%l+)%.")
  local path = module and source:match("local " .. module .. ' = require "wits%.([%w_.]+)"')
  local home = path and read(path:gsub("%.", "/") .. ".lua") or source
  return assert(home:match("%f[%w_]" .. default:match("[%w_]+$") .. " = ([%d.]+)"), "no number for " .. default)
end

local page, values, sources = { INTRODUCTION }, {}, {}
for _, part in ipairs(PARTS) do
  page[#page + 1] = "## " .. part[1] .. "\n"
  for _, path in ipairs(files_of(part[2])) do
    local source, rows = read(path), {}
    sources[path] = source
    for name, default, unit, meaning in (source:match("\nwits%.tuning (%b{})") or ""):gmatch(
      "\n  ([%w_]+) = ([%w_.-]+), %-%- ([^;\n]+); ([^\n]+)") do
      assert(not values[name], name .. " is described twice")
      values[name] = number_of(default, source)
      rows[#rows + 1] = ("| `%s` | %s | %s | %s |"):format(name, values[name], unit, meaning)
    end
    if #rows > 0 then
      page[#page + 1] = "### `wits." .. path:gsub("%.lua$", ""):gsub("/", ".") .. "`\n"
      page[#page + 1] = "| name | default | unit | meaning |\n| --- | --- | --- | --- |"
      page[#page + 1] = table.concat(rows, "\n") .. "\n"
    end
  end
end

local text = table.concat(page, "\n")
if ... == "write" then
  local file <close> = assert(io.open("docs/cast/tuning.md", "w"))
  file:write(text)
end
return { text = text, values = values, sources = sources }
