-- Finds what the command, `wits.host`, scripts and Godot's nodes offer, as a set of lines like "flag check --strict".
local host = require "wits.host"
local read_json = dofile "tests/surface/json.lua"
local tools = dofile "tests/docs/tools.lua"

local SCENARIO = "tests/surface/1"
local STOCK = { "soldier", "assassin", "rat", "tactics", "guard", "companion", "infected", "monster" }
local NAMED_BY_SCRIPTS = { facts = true, vars = true, props = true, properties = true, sources = true }

local program, scratch, offered

local function add(...)
  offered[table.concat({ ... }, " ")] = true
end

-- Gives the standard output alone, unless it fails.
local function wits(words)
  local errors = tools.quoted(scratch .. "/errors")
  return tools.shell(("%s %s 2>%s || ! cat %s"):format(tools.quoted(program), words, errors, errors))
end

local function new_runtime(script)
  return host.new { scripts = "ai", read_scripts = function() return { ["main.lua"] = script() } end }
end

-- A line for each field, at any depth, with its type. A list's items are "[]".
local function add_fields(path, value)
  if type(value) ~= "table" then return add("field", path, type(value)) end
  if value.x and value.y then return add("field", path, value.z and "vector" or "cell") end
  for key, inner in pairs(value) do
    if NAMED_BY_SCRIPTS[key] and type(inner) == "table" and not inner[1] then
      add("field", path .. "." .. key, "table")
    else
      add_fields(type(key) == "string" and path .. "." .. key or path .. "[]", inner)
    end
  end
end

local function add_json(name, text)
  for _, value in ipairs(read_json(text)) do add_fields(value.type and name .. ":" .. value.type or name, value) end
end

local function add_commands()
  for command, operand in wits("--help"):gmatch("\n  (%l+) +(%S+)") do
    add("command", command, operand:find("%.%.%.$") and "OPERAND..." or "OPERAND")
    for flag, after in wits(command .. " --help"):gmatch("\n  (%-%-[%l-]+) (.)") do
      add("flag", command, flag .. (after ~= " " and " VALUE" or ""))
    end
  end
  for _, words in ipairs { "--version", "check " .. SCENARIO, "check --strict " .. SCENARIO, "check lost", "check" } do
    add("status", words, select(2, tools.attempt(tools.quoted(program) .. " " .. words)))
  end
end

-- Gives the path of a recording.
local function add_outputs()
  local run = ("run %s "):format(SCENARIO)
  local trace, recording, cases = scratch .. "/trace", scratch .. "/game.wits", scratch .. "/cases"
  wits(run .. ("--trace %s --record %s"):format(tools.quoted(trace), tools.quoted(recording)))
  add_json("trace", tools.shell("cat " .. tools.quoted(trace)))
  for _, question in ipairs { "--why Ada", "--why-not Ada:idle_dearly", "--why-not Ada:refuse" } do
    for _, answer in ipairs(read_json(wits(run .. question .. " --at 5 --json"))) do
      for key, value in pairs(answer) do add("field", "run." .. key, type(value)) end
    end
  end
  add_json("results", wits(("run %s --seeds 1 --seconds 3 --map %s/level.txt --json"):format(SCENARIO, SCENARIO)))
  add_json("replay", wits("replay --json " .. tools.quoted(recording)))
  local edited = tools.quoted(scratch .. "/edited")
  wits(("replay %s --extract %s"):format(tools.quoted(recording), edited))
  tools.shell(("cd %s && sed 's/cost = 0.5/cost = 9/' members.lua >new && mv new members.lua"):format(edited))
  add_json("replay", wits(("replay %s --scripts %s --json"):format(tools.quoted(recording), edited)))
  local plan = ("plan %s --character user "):format(SCENARIO)
  add_json("plan", wits(plan .. "--enemy 5,0 --place crate@2,0 --why-not idle_dearly --json"))
  tools.write(cases, '{"state": {"count": 1}, "wants": {"idled": true, "count": {"at_least": 1, "at_most": 2}}}\n')
  add_json("cases", wits(plan .. "--cases " .. tools.quoted(cases)))
  add_json("level", wits(("level %s/level.tmx --walls Stone --json"):format(SCENARIO)))
  local place = 0
  for column in wits("barks " .. SCENARIO):match("[^\r\n]+"):gmatch("[^,]+") do
    place = place + 1
    add("column barks", place, column)
  end
  return recording
end

local function add_descriptions(ai)
  for _, id in ipairs(ai:list_objects()) do add_fields("describe", ai:describe(id)) end
  for _, squad in ipairs(ai:list_squads()) do
    local described = ai:describe_squad(squad)
    local member = described.members[1].agent
    add_fields("describe_squad", described)
    add_fields("history", ai:history(member))
    for _, action in ipairs { "idle_dearly", "refuse" } do add_fields("why_not", ai:why_not(member, action)) end
  end
  add_fields("describe_director", ai:describe_director())
  for _, shape in ipairs(ai:draw()) do add_fields("draw:" .. shape.type, shape) end
end

local function add_host(recording)
  local replay <close> = assert(host.open_replay { path = recording })
  while replay:step() do add_descriptions(replay:runtime()) end
  for _, name in ipairs { "describe_scripts", "list_barks", "statistics" } do
    add_fields(name, replay:runtime()[name](replay:runtime()))
  end

  local script = 'local wits = require "wits"; wits.character "one" {}; wits.token "gone" {}; wits.facts { a = true }'
  local ai <close> = assert(new_runtime(function() return script end))
  local objects = {
    ai = ai, replay = replay, grid = host.new_grid { width = 1, height = 1 },
    problem = ai:problem(ai:add_agent { character = "one" }),
  }
  for prefix, object in pairs(objects) do
    for name in pairs(getmetatable(object).__index) do add("host", prefix .. ":" .. name) end
  end
  for name in pairs(host) do add("host", "host." .. name) end
  for _, name in ipairs(host.event_types()) do add("event", name) end
  for _, edit in ipairs { { '"gone"', '"new"' }, { '"one" {}', '"one" { think_every = 1 }' }, { "local", "lost" } } do
    script = script:gsub(edit[1], edit[2])
    ai:reload()
  end
  ai:report_error("a fault")
  for event in ai:events() do add_fields("trace:" .. event.type, event) end
  add_fields("errors", ai:errors())
end

local function add_scripts_library()
  local _, message = new_runtime(function()
    return [[
      local names = {}
      for name, value in pairs(_G) do
        names[#names + 1] = name
        for member in pairs(type(value) == "table" and value ~= _G and value or {}) do
          names[#names + 1] = name .. "." .. member
        end
      end
      for member in pairs(require "wits") do names[#names + 1] = "wits." .. member end
      error(table.concat(names, " "))]]
  end)
  for name in message:match(":%d+: ([^\n]*)"):gmatch("%S+") do add("script", name) end
end

local function add_stock_cast()
  for _, module in ipairs(STOCK) do
    local ai <close> = assert(new_runtime(function() return ("require 'wits.%s'"):format(module) end))
    local scripts = ai:describe_scripts()
    for _, tactic in ipairs(scripts.tactics) do add("stock tactic", tactic.name) end
    for _, character in ipairs(scripts.characters) do
      add("stock character", "wits." .. module, character.name)
      for _, goal in ipairs(character.goals) do add("stock goal", goal.name) end
      for _, action in ipairs(character.actions) do add("stock action", action.name) end
    end
  end
end

local function add_stock_definitions()
  local stock = dofile "tests/docs/tuning.lua"
  for name in pairs(stock.values) do add("stock tuning", name) end
  for _, source in pairs(stock.sources) do
    for name in source:gmatch('\nwits%.query "([%w_]+)"') do add("stock query", name) end
  end
end

-- The suite `reference` holds the types to what the runtime reads and offers.
local function add_types()
  local types = dofile "tests/docs/types.lua"
  for name, class in pairs(types.classes) do
    for member in pairs(class.members) do add("type", name .. "." .. member) end
  end
  for _, alias in ipairs(types.aliases) do
    for choice in alias.type:gmatch('"([%w_.]+)"') do add("choice", alias.name, choice) end
  end
end

local function add_godot_nodes()
  for path in tools.shell("ls src/bindings/godot/addon/nodes/*.gd"):gmatch("[^\n]+") do
    local source = tools.shell("cat " .. path)
    local class = source:match("class_name (%w+)")
    for kind, pattern in pairs { property = "\n@export.-%svar ", signal = "\nsignal ", method = "%sfunc " } do
      for name in source:gmatch(pattern .. "(%l[%w_]*)") do add("godot", kind, class, name) end
    end
  end
end

return function(wits_program)
  local folder <close> = tools.scratch()
  program, scratch, offered = wits_program, folder.path, {}
  add_commands()
  add_host(add_outputs())
  add_scripts_library()
  add_stock_cast()
  add_stock_definitions()
  add_types()
  add_godot_nodes()
  return offered
end
