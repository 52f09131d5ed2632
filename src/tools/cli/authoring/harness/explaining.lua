-- What to say under a failure: what happened instead, and the agents' own reasons.
local EVENTS_SHOWN = 12
local AGENTS_SHOWN = 3
local SUBJECTS_SHOWN = 3

local WORDS = {
  goal = "goal", action_start = "action", action_stop = "action_stop", bark = "bark", awareness = "awareness",
  tactic = "tactic", tactic_stop = "tactic_stop", order = "order", custom = "emit", death = "death",
}

local explaining = {}

---@param entry table
---@return string
function explaining.line(entry)
  local words = { ("%6.2f s"):format(entry.time), entry.who or "-", WORDS[entry.type] or entry.type, entry.name }
  if entry.about then words[#words + 1] = "(" .. entry.about .. ")" end
  if entry.reason and entry.type ~= "awareness" then words[#words + 1] = entry.reason end
  if entry.text then words[#words + 1] = '"' .. entry.text .. '"' end
  return (table.concat(words, " "):gsub("\n", " "))
end

---@param lines string[]
---@param text string
local function add_indented(lines, text)
  for line in text:gmatch("[^\n]+") do lines[#lines + 1] = "  " .. line end
end

---The latest events of note, with each that repeats the one before it counted.
---@param lines string[]
---@param log table[]
---@param who string?
---@param type string? to show whether or not it is of note
local function add_events(lines, log, who, type)
  local shown = {}
  for _, entry in ipairs(log) do
    local is_dull = not WORDS[entry.type] or (entry.type == "action_stop" and entry.reason == "done")
    if (who or entry.who) == entry.who and (entry.type == type or not is_dull) then
      local line, last = explaining.line(entry), shown[#shown]
      if last and last.line:match(" s (.*)") == line:match(" s (.*)") then
        last.count = last.count + 1
      else
        shown[#shown + 1] = { line = line, count = 1 }
      end
    end
  end
  lines[#lines + 1] = #shown == 0 and "Nothing happened." or #shown > EVENTS_SHOWN and "What happened last:"
    or "What happened:"
  for number = math.max(#shown - EVENTS_SHOWN + 1, 1), #shown do
    local each = shown[number]
    add_indented(lines, each.line .. (each.count > 1 and (", %d times"):format(each.count) or ""))
  end
end

---What an agent makes of the nearest enemies and bodies, and of the latest noises.
---@param lines string[]
---@param stage any
---@param name string
---@param is_about_awareness boolean? otherwise this is told only while the agent sees no enemy
local function add_senses(lines, stage, name, is_about_awareness)
  local sights, sees_enemy, told = {}, false, {}
  for _, other in ipairs(stage:bodies()) do
    local sight = other ~= name and stage:sight(name, other)
    if sight and (sight.enemy or not stage:body(other).alive) then
      sights[#sights + 1] = sight
      sees_enemy = sees_enemy or (sight.enemy and sight.verdict == "seen")
    end
  end
  if sees_enemy and not is_about_awareness then return end
  table.sort(sights, function(a, b) return a.distance < b.distance or a.distance == b.distance and a.text < b.text end)
  for _, list in ipairs { sights, stage:hearing(name).noises } do
    for number = 1, math.min(#list, SUBJECTS_SHOWN) do add_indented(told, list[number].text) end
  end
  if #told > 0 then lines[#lines + 1] = ("What %s sees and hears:"):format(name) end
  table.move(told, 1, #told, #lines + 1, lines)
end

---@param scene table
---@param pattern harness.Pattern? what was expected
---@param who string? whom it concerns; by default the pattern's, or else the first few agents
---@param is_missing boolean? whether it failed to happen
---@return string[]
function explaining.scene(scene, pattern, who, is_missing)
  local stage, lines, agents = scene.stage, {}, {}
  who = who or pattern and pattern.given.who
  if who and not stage:body(who).is_agent then who = nil end
  add_events(lines, scene.log, who, pattern and pattern.type)
  for _, name in ipairs(stage:bodies()) do
    if (who or name) == name and #agents < AGENTS_SHOWN and stage:body(name).is_agent then
      agents[#agents + 1] = name
    end
  end
  local action = is_missing and pattern and pattern.key == "action" and pattern.name
  for _, name in ipairs(agents) do
    if action then
      local is_answered, answer = pcall(stage.why_not, stage, name, action)
      lines[#lines + 1] = ("Why %s is not using %s:"):format(name, action)
      add_indented(lines, is_answered and answer.text or answer)
    end
    lines[#lines + 1] = ("%s's reasons, at %.2f s:"):format(name, scene.time)
    add_indented(lines, stage:why(name) or "")
    if stage:body(name).alive then add_senses(lines, stage, name, pattern and pattern.key == "awareness") end
  end
  return lines
end

return explaining
