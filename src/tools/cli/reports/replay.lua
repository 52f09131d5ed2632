-- What `wits replay` prints before and after a rerun.
local say = require("reports.engine").say

local EDITS_NAMED = 8

---@param count number
---@param noun string
---@return string
local function counted(count, noun)
  return ("%.0f %s%s"):format(count, noun, count == 1 and "" or "s")
end

---@param text string
local function print_lines(text)
  for line in text:gmatch "[^\n]*" do say("%s", line) end
end

---@param edits table<string, table[]>
local function print_edits(edits)
  local has_any = false
  for _, list in ipairs { "changed", "added", "removed" } do
    local names, rows = {}, edits[list] or {}
    for number = 1, math.min(#rows, EDITS_NAMED) do names[number] = rows[number].kind .. " " .. rows[number].name end
    if #rows > 0 then
      say("%s: %s%s", list, table.concat(names, ", "), #rows > #names and (" and %d more"):format(#rows - #names) or "")
      has_any = true
    end
  end
  say(has_any and "" or "The edit changes no definition.\n")
end

---@param about table
---@param given table
local function print_what_if(about, given)
  print_edits(about.edits or {})
  if not about.difference then say("No decision differs, up to the end at %.2f s.", given.time) end
  if not about.difference and (about.unanswered or 0) > 0 then
    say("This is not certain: the recording has no answer to %s and path cost%s that the edited scripts ask for.",
      counted(about.unanswered, "ray"), about.unanswered == 1 and "" or "s")
  end
  if given.is_astray then
    say "No decision differs before the point where even the recorded scripts cannot be rerun:"
  end
  if given.is_unanswered then say "No decision differs before this:" end
  if not about.difference then return end
  print_lines(about.difference.text)
  say "\nFrom here on the recorded world no longer applies, so the replay stops."
end

---@param about table
---@param version string
local function print_verdict(about, version)
  if (about.strays or 0) == 0 then
    return say "Verified: the rerun asks what the game was asked, and gives every event that it got."
  end
  say("Not verified: the rerun goes astray %s, and takes up again at the next snapshot.", counted(about.strays, "time"))
  print_lines(about.difference and about.difference.text or "")
  if about.release == version then
    return say "A callback that changes a file local can do this: the game's wits_warnings names those."
  end
  say("This is Wits %s, which may well decide otherwise. The events that are told are the recorded ones.", version)
end

---@param given table `about` is from wits_replay_describe. With `file` it is the heading that is wanted
return function(given)
  local about = given.about
  if given.file then
    say("%s: %.2f to %.2f s in %.0f steps, recorded by Wits %s with the scripts of %s", given.file, about.from,
      about.to, about.steps, about.release or "", about.scripts or "")
    if about.loads > 0 then
      say("The game loads a save %s, and its clock may then go back.", counted(about.loads, "time"))
    end
    if about.cut_short then say "It was not stopped, or is cut short: it plays up to its last whole step." end
    return
  end
  if given.is_what_if then print_what_if(about, given) else print_verdict(about, given.version) end
  for _, row in ipairs(given.errors) do
    say("error: %s (%s)", row.message, counted(row.count, "time"))
    for line in (row.traceback or ""):gmatch "[^\n]+" do say("  from: %s", line) end
  end
end
