-- Holds what has been released to designers and to their tools. Anything may be added, and nothing taken away.
--
-- What they read is listed in names.txt, and what they write is in the project under 1/, whose files never change.
-- `test_surface.lua WITS record` adds to the list whatever is new.
local support = require "support"
local tools = dofile "tests/docs/tools.lua"
local find_offered = dofile "tests/surface/offered.lua"

local LIST, PROJECT = "tests/surface/names.txt", "tests/surface/1"
local wits_program, mode = ...

local function missing_from(offered, list)
  local missing = {}
  for line in list:gmatch("[^\r\n]+") do
    if not offered[line] then missing[#missing + 1] = line end
  end
  return missing
end

local offered = find_offered(wits_program)

if mode == "record" then
  support.same(missing_from(offered, support.read(LIST)), {})
  local lines = {}
  for line in pairs(offered) do lines[#lines + 1] = line .. "\n" end
  table.sort(lines)
  return tools.write(LIST, table.concat(lines))
end

-- The folder `common` is a scenario of its own, which only has to load.
local function complaints_of(project, is_common)
  local words = is_common and "check " .. tools.quoted(project .. "/common") or "test " .. tools.quoted(project)
  local output, status = tools.attempt(tools.quoted(wits_program) .. " " .. words)
  return status == 0 and "" or output
end

support.test("every released command, flag, field, method and name of the stock cast is still there", function()
  local missing = missing_from(offered, support.read(LIST))
  assert(#missing == 0, "these have gone or changed:\n" .. table.concat(missing, "\n"))
end)

support.test("the released project, which uses every key and member, still loads and passes its tests", function()
  support.same(complaints_of(PROJECT, false) .. complaints_of(PROJECT, true), "")
end)

support.test("a name that has gone is noticed, and so is a change of type", function()
  local gone = {
    "command dance OPERAND", "flag run --sneed VALUE", "flag run --seed", "field trace:move.place vector",
    "field trace:move.command string", "host ai:nap", "script wits.wish", "stock action dance", "status check 1",
  }
  support.same(missing_from(offered, "flag run --seed VALUE\n" .. table.concat(gone, "\n")), gone)
end)

-- A name that the product no longer has is, to the product, a misspelt one.
support.test("the project fails on a key, a choice, a member or a definition that has gone", function()
  for _, case in ipairs {
    { "ai/definitions.lua", "stickiness" }, { "ai/definitions.lua", "ease_out" }, { "ai/members.lua", "calm_down" },
    { "ai/members.lua", "claimant" }, { "ai/members.lua", "min_confidence" }, { "ai/members.lua", "phase_time" },
    { "scenario.lua", "near_miss" }, { "level.tmx", "light_radius" }, { "tests/vocabulary.lua", "in_view" },
    { "common/scenario.lua", "barricade" }, { "common/ai/stock.lua", "recheck" },
  } do
    local scratch <close> = tools.scratch()
    local path = scratch.path .. "/1/" .. case[1]
    tools.shell(("cp -R %s %s"):format(PROJECT, tools.quoted(scratch.path)))
    tools.write(path, (support.read(path):gsub(case[2], "%0x")))
    support.contains(complaints_of(scratch.path .. "/1", case[1]:find("^common/")), case[2] .. "x")
  end
end)

support.run()
