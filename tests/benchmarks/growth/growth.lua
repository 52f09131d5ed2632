-- Counts the instructions of every public call and every stage of a tick, at the usual size and at ten times it.
--
-- `growth.lua PROGRAM [NAME...]`, from the top of the project. A name is a scene, or a function such as wits_save.
-- It fails if a row grows too fast, or if a full run has no row for a function in the public headers.
local MOST_GROWTH = 16
-- In these scenes each agent of the larger crowd has more to notice, and so more to ask a bark for.
local EXCEPTIONS = { ["packed_fight notices"] = 60, ["packed_fight barks"] = 22, ["din notices"] = 50 }

local program = assert(arg[1], "usage: growth.lua PROGRAM [SCENE | FUNCTION]...")

---@param command string
---@return string
local function output_of(command)
  local pipe = assert(io.popen(command))
  local output = pipe:read "a"
  assert(pipe:close(), command .. " failed")
  return output
end

---@class growth.Row
---@field scene string
---@field name string a function or a stage
---@field counts table<string, integer> instructions, by scale

---@type growth.Row[]
local rows = {}

--- Adds the rows of a scene. Counts with the same name add up.
---@param scene string
---@param only? string a function
local function play(scene, only)
  local path = os.tmpname()
  local command = "valgrind --quiet --tool=callgrind --instr-atstart=no --collect-atstart=no --combine-dumps=yes \z
    --callgrind-out-file='%s' '%s' '%s' %s"
  local is_played = os.execute(command:format(path, program, scene, only or ""))
  local by_name, row, scale = {}, nil, nil
  for line in io.lines(path) do
    local at, label = line:match "^desc: Trigger: Client Request: (%d+) (.*)"
    if at then
      local name = label:match "wits_[%w_]+" or label
      if not by_name[name] then
        by_name[name] = { scene = scene, name = name, counts = { ["1"] = 0, ["10"] = 0 } }
        if not only or only == name then rows[#rows + 1] = by_name[name] end
      end
      row, scale = by_name[name], at
    elseif row and line:find "^totals: " then
      row.counts[scale] = row.counts[scale] + tonumber(line:match "%d+")
      row = nil
    end
  end
  os.remove(path)
  assert(is_played, "the scene " .. scene .. " failed")
end

for scene, kind in output_of(("'%s'"):format(program)):gmatch "(%S+) (%S+)" do
  if #arg == 1 then play(scene) end
  for i = 2, #arg do
    if arg[i] == scene then play(scene) end
    if kind == "calls" and arg[i]:find "^wits_[%w_]+$" then play(scene, arg[i]) end
  end
end
assert(#rows > 0, "no scene or function has that name")

local measured, faults = {}, {}
print(("%-14s %-30s %13s %13s %7s"):format("scene", "call or stage", "usual", "ten times", "growth"))
for _, row in ipairs(rows) do
  local usual, large = row.counts["1"], row.counts["10"]
  local growth = large / usual
  measured[row.name] = true
  print(("%-14s %-30s %13d %13d %7.1f"):format(row.scene, row.name, usual, large, growth))
  if usual == 0 or growth > (EXCEPTIONS[row.scene .. " " .. row.name] or MOST_GROWTH) then
    faults[#faults + 1] = ("%s, in %s, takes %.1f times the work"):format(row.name, row.scene, growth)
  end
end
if #arg == 1 then
  for name in output_of("cat src/include/wits/*.h"):gmatch "\nWITS_API [^;(]-(wits_[%w_]+)%(" do
    if not measured[name] then faults[#faults + 1] = name .. " has no row" end
  end
end
for _, fault in ipairs(faults) do
  print(fault)
end
os.exit(#faults == 0)
