-- Holds the public headers to the record of what has been released. Run it at the top of a tree:
--   lua5.4 tests/abi/abi.lua check    fails if a program built against the record could break, and says how
--   lua5.4 tests/abi/abi.lua record   the same, and then takes what has been added into the record
local here = arg[0]:match "^(.*)/"
local tools = dofile(here .. "/../docs/tools.lua")
local interface = assert(loadfile(here .. "/interface.lua"))(tools)
local growth = dofile(here .. "/growth.lua")

local TYPES, DEFINITIONS = "tests/abi/wits.abi", "tests/abi/definitions.txt"

-- Nil for a file that is not there.
local function read(path)
  local file <close> = io.open(path, "rb")
  return file and file:read "a"
end

local function changed_types(faults, scratch, now)
  tools.write(scratch .. "/now.abi", growth.undo(now, assert(read(TYPES), TYPES .. " is missing")))
  -- To abidiff a new name for a field is harmless, but a game's source would not compile.
  local report, status = tools.attempt(("abidiff --no-default-suppression --no-added-syms --harmless %s %s"):format(
    TYPES, tools.quoted(scratch .. "/now.abi")))
  if status ~= 0 then faults[#faults + 1] = report end
end

local function changed_definitions(faults, now)
  for line in io.lines(DEFINITIONS) do
    if not ("\n" .. now):find("\n" .. line .. "\n", 1, true) then
      faults[#faults + 1] = "This has changed, or is gone: " .. line
    end
  end
end

local function main(command)
  local scratch <close> = tools.scratch()
  local types, definitions = interface.types(scratch.path), interface.definitions()
  local faults = { interface.padding(scratch.path, growth.sized_structs(types)) }
  if command == "check" or read(TYPES) then
    changed_types(faults, scratch.path, types)
    changed_definitions(faults, definitions)
  end
  if #faults > 0 then
    io.stderr:write(table.concat(faults, "\n"),
      "\nThis breaks the released interface: see docs/programmers/compatibility.md\n")
    return 1
  end
  if command == "record" then
    tools.write(TYPES, types)
    tools.write(DEFINITIONS, definitions)
  end
  return 0
end

if #arg ~= 1 or (arg[1] ~= "check" and arg[1] ~= "record") then
  io.stderr:write "usage: lua5.4 tests/abi/abi.lua check|record\n"
  os.exit(2)
end
os.exit(main(arg[1]))
