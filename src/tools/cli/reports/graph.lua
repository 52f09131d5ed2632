-- `wits plan --dot`: a character's goals and actions, joined by the facts between them, for Graphviz.
local say = require("reports.engine").say

local mentioned = {} -- facts, by name

---For use inside quotes, where Graphviz reads backslash escapes and HTML entities.
---@param text string
---@return string
local function escaped(text)
  return (text:gsub('["\\]', "\\%0"):gsub("&", "&amp;"))
end

---@param kind string
---@param row table a definition
---@param style string
---@param note string the rest of the label
local function print_node(kind, row, style, note)
  say('  "%s %s" [%s, tooltip="%s:%d", label="%s%s"];', kind, escaped(row.name), style, escaped(row.file or ""),
    row.line or 0, escaped(row.name), note)
end

---Arrows run the way that a plan does: from an action to its effects, and from a fact to what needs it.
---@param kind string
---@param row table
---@param key string
local function print_edges(kind, row, key)
  for _, mention in ipairs(row[key] or {}) do
    local from, to = "fact " .. mention.fact, kind .. " " .. row.name
    if key == "effects" then from, to = to, from end
    local detail = mention.text:sub(#mention.fact + 1)
    local is_negative = detail == " = false" or detail == " = none" or detail:find "^ %-"
    say('  "%s" -> "%s" [color="%s", style=%s, label="%s"];', escaped(from), escaped(to),
      key == "effects" and "#2b6cb0" or "#555555", is_negative and "dashed" or "solid",
      detail == " = true" and "" or escaped(detail))
    mentioned[mention.fact] = true
  end
end

---@param given { character: table, facts: table[] } as wits_describe_scripts has them
return function(given)
  say('digraph "character %s" {\n  rankdir=LR;', escaped(given.character.name))
  say '  node [fontname="sans-serif"];\n  edge [fontname="sans-serif", fontsize=10];'
  for _, goal in ipairs(given.character.goals) do
    print_node("goal", goal, 'shape=octagon, style=filled, fillcolor="#fde68a"',
      goal.wants and "" or "\\nwants from a function")
    print_edges("goal", goal, "wants")
  end
  for _, action in ipairs(given.character.actions) do
    local cost = type(action.cost) == "number" and ("%g"):format(action.cost) or action.cost or "from a function"
    if action.distance_cost then cost = ("%s + %g a metre"):format(cost, action.distance_cost) end
    print_node("action", action, 'shape=box, style="rounded,filled", fillcolor="#dbeafe"',
      "\\ncost " .. cost .. (action.checks and ", check" or "") .. (action.chooses and ", choose" or ""))
    print_edges("action", action, "requires")
    print_edges("action", action, "effects")
  end
  for _, fact in ipairs(given.facts) do
    if mentioned[fact.name] then
      print_node("fact", fact, fact.type == "function" and "shape=ellipse, style=dashed" or "shape=ellipse", "")
    end
  end
  say "}"
end
