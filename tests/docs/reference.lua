-- Makes docs/designers/reference.md from the LuaCATS types. `lua5.4 tests/docs/reference.lua write` saves it.
local types = dofile "tests/docs/types.lua"
local classes = types.classes

local INTRODUCTION = [[
# Script reference

Every definition, key, callback and member that scripts have, in a line each. Each table links to the page that explains
it. A key in **bold** is required. Lengths are metres and times seconds, or turns in a [turn-based game](turns.md).
[Scenarios](../tools/scenarios.md) lists the keys of `scenario.lua`,
[Testing](../tools/testing.md) the vocabulary of tests, and
[the sandbox](../limits.md#what-scripts-have) what scripts have of Lua's own library, to which it adds `math.pow`.

This page is made from the types in [lua/wits/types](../../lua/wits/types), which `wits new` copies for your editor.
Change those, and then run `lua5.4 tests/docs/reference.lua write`.
]]

-- A part of the page, and then for each table its class, its heading, where it is explained, and for a class whose
-- members are read, what they are written after.
local PARTS = {
  { "The module",
    { "wits", '`require "wits"`', "scripts.md", "wits" },
    { "wits.Vector", "A vector", "scripts.md#the-agent", "vector" } },
  { "The agent",
    { "wits.Agent", "`agent`", "scripts.md#the-agent", "agent" },
    { "wits.Belief", "A belief", "perception.md#reading", "belief" },
    { "wits.Squad", "`agent.squad`", "squads.md#what-scripts-read", "squad" },
    { "wits.WaitOptions", "The options of `wait_for`", "deciding.md#early-signals" },
    { "wits.MemoryFilter", "The filter of `memories`, `recall` and `shared`", "perception.md#reading" },
    { "wits.NewMemory", "The details of `remember`", "perception.md#writing" },
    { "wits.NoiseOptions", "The details of `noise`", "perception.md#hearing" },
    { "wits.PlaceQuery", "The query of `places`", "places.md#queries" },
    { "wits.CoverQuery", "The query of `find_cover` and `is_cover`", "places.md#cover-that-nobody-marked" },
    { "wits.Ranking", "Keys of both those queries", "places.md#queries" },
    { "wits.LineOptions", "The options of `can_see` and `can_shoot`", "places.md#routes-and-rays" },
    { "wits.ShotOptions", "The options of `has_clear_shot`", "places.md#clear-shots" },
    { "wits.PathOptions", "The options of `path_cost`", "places.md#routes-and-rays" },
    { "wits.MarkOptions", "The options of `mark`", "places.md#marks" },
    { "wits.EscapeQuery", "The query of `find_escape`", "turns.md#finding-a-way-out" },
    { "wits.Escape", "What `find_escape` gives", "turns.md#finding-a-way-out", "escape" } },
  { "Deciding",
    { "wits.Extension", "Every kind of definition", "extending.md" },
    { "wits.NeedDef", "`wits.need`", "deciding.md#needs" },
    { "wits.ActionDef", "`wits.action`", "scripts.md#actions" },
    { "wits.GoalDef", "`wits.goal`", "scripts.md#goals" },
    { "wits.IntentDef", "`wits.intent`", "deciding.md#intents" },
    { "wits.Considerations", "A priority that is a list of considerations", "deciding.md#considerations" },
    { "wits.Consideration", "A consideration", "deciding.md#considerations" },
    { "wits.Tested", "A function with a `when`", "deciding.md#skipping-a-function" },
    { "wits.WhenAll", "A list of tests in a `when`", "deciding.md#skipping-a-function" },
    { "wits.WhenAny", "Alternatives in a `when`", "deciding.md#skipping-a-function" },
    { "wits.WhenTest", "A test in a `when`", "deciding.md#skipping-a-function" },
    { "wits.WhenMemories", "More keys of a test of memories", "deciding.md#skipping-a-function" },
    { "wits.WhenShot", "A test of a shot", "deciding.md#skipping-a-function" },
    { "wits.TuningSum", "A tuning value with something added", "tuning.md" },
    { "wits.CharacterDef", "`wits.character`", "scripts.md#characters" },
    { "wits.ShotDef", "`wits.shot`", "places.md#clear-shots" },
    { "wits.PlaceKindDef", "`wits.place_kind`", "places.md#kinds" } },
  { "Spatial queries",
    { "wits.QueryDef", "`wits.query`", "queries.md#using-one" },
    { "wits.QuerySource", "Its `from`", "queries.md#candidates" },
    { "wits.QueryTest", "A test, after its measure", "queries.md#tests-and-scores" },
    { "wits.QueryScore", "A score", "queries.md#tests-and-scores" },
    { "wits.MeasureOptions", "Keys of both tests and scores", "queries.md#tests-and-scores" } },
  { "Perceiving",
    { "wits.SensesDef", "`wits.senses`", "perception.md#senses" },
    { "wits.SightDef", "Its `sight`", "perception.md#sight" },
    { "wits.ZoneDef", "A zone of sight", "perception.md#sight" },
    { "wits.HearingDef", "Its `hearing`", "perception.md#hearing" },
    { "wits.AwarenessDef", "Its `awareness`", "perception.md#awareness" },
    { "wits.LevelDef", "A level of awareness", "perception.md#awareness" },
    { "wits.ReportsDef", "Its `reports`", "perception.md#reports-and-groups" },
    { "wits.TargetDef", "Its `target`", "perception.md#the-target" },
    { "wits.MemoryDef", "`wits.memory`", "perception.md#memories" },
    { "wits.StimulusDef", "`wits.stimulus`, which has those keys too", "perception.md#stimuli" },
    { "wits.SensorDef", "`wits.sensor`", "perception.md#sensors" },
    { "wits.StanceDef", "`wits.stance`", "perception.md#stances" },
    { "wits.DifficultyDef", "`wits.difficulty`, whose keys are factors", "perception.md#difficulty" } },
  { "Speaking",
    { "wits.BarkTable", "`wits.barks`, beside its rules and settings", "barks.md#writing-lines-in-a-sheet" },
    { "wits.BarkRule", "A rule of `wits.barks`", "barks.md#choosing-a-rule" },
    { "wits.BarkSettings", "Settings of a rule, or of its whole table", "barks.md#taking-turns" },
    { "wits.BarkBelief", "A rule's `about` and `target`", "barks.md#choosing-a-rule" },
    { "wits.BarkLine", "A line, after its words", "barks.md#lines" },
    { "wits.LanguageDef", "`wits.language`", "barks.md#translations" } },
  { "Squads",
    { "wits.TacticDef", "`wits.tactic`", "squads.md#tactics" },
    { "wits.RoleDef", "A role", "squads.md#tactics" },
    { "wits.TacticStage", "A stage", "squads.md#tactics" },
    { "wits.OrderDef", "An order", "squads.md#orders" },
    { "wits.RoutesDef", "A character's `routes`", "moving.md#checking-every-move" },
    { "wits.SquadDef", "A character's `squad`", "squads.md#who-is-in-a-squad" },
    { "wits.TokenDef", "`wits.token`", "squads.md#tokens" } },
  { "Directing",
    { "wits.DirectorDef", "`wits.director`", "director.md#writing-a-director" },
    { "wits.Stress", "A stress", "director.md#writing-a-director" },
    { "wits.Phase", "A phase", "director.md#writing-a-director" },
    { "wits.Population", "A population", "director.md#writing-a-director" },
    { "wits.Director", "What its callbacks are given", "director.md#writing-a-director", "director" },
    { "wits.DirectedPlayer", "One of `director.players`", "director.md#writing-a-director", "player" } },
}

-- A callback keeps the names of its parameters, and no more.
local function type_of(member)
  local type = member.type:gsub("wits%.", ""):gsub("%?$", ""):gsub("|nil$", ""):gsub("^%((.*)%)$", "%1")
  type = type:gsub("fun(%b()).*", function(parameters) return "function" .. parameters:gsub(": [^,)]+", "") end)
  if type:find("^table<[^>]*$") then type = type .. ">" end
  return "`" .. type:gsub("|", "\\|") .. "`"
end

local function row_of(member, owner)
  assert(member.meaning ~= "", member.name .. " has no description")
  local meaning = member.meaning:gsub("^%u%f[%l ]", string.lower):gsub("%.$", ""):gsub("|", "\\|")
  if member.parameters then
    local is_definition = owner == "wits" and member.parameters == "(name)"
    local call = is_definition and ' "name" { ... }' or member.parameters
    return ("| `%s%s%s%s` | | %s |"):format(owner, member.separator, member.name, call, meaning)
  end
  local name = owner and "`%s.%s`" or member.is_optional and "`%s%s`" or "**`%s%s`**"
  return ("| %s | %s | %s |"):format(name:format(owner or "", member.name), type_of(member), meaning)
end

local lines, listed = { INTRODUCTION }, {}
for _, part in ipairs(PARTS) do
  lines[#lines + 1] = "## " .. part[1] .. "\n"
  for number = 2, #part do
    local class, heading, link, owner = table.unpack(part[number])
    listed[class] = true
    lines[#lines + 1] = ("### %s\n\nExplained in [%s](%s).\n"):format(heading, link:match("^[^#]*"), link)
    lines[#lines + 1] = ("| %s | type | meaning |\n| --- | --- | --- |"):format(owner and "member" or "key")
    for _, member in ipairs(classes[class]) do lines[#lines + 1] = row_of(member, owner) end
    lines[#lines] = lines[#lines] .. "\n"
  end
end
lines[#lines + 1] = "## Other types\n\nA name that ends in `Def` is that definition's table, above.\n"
lines[#lines + 1] = "| type | is |\n| --- | --- |"
for _, alias in ipairs(types.aliases) do
  if alias.name:find("^wits%.") and alias.name ~= "wits.NoSuchKey" then
    lines[#lines + 1] = ("| `%s` | %s |"):format(alias.name:sub(#"wits." + 1), type_of(alias))
  end
end
lines[#lines + 1] = ""
for name, class in pairs(classes) do
  assert(listed[name] or #class == 0 or not name:find("^wits"), name .. " has no place in the reference")
end

local page = table.concat(lines, "\n")
if ... == "write" then dofile("tests/docs/tools.lua").write("docs/designers/reference.md", page) end
return page
