-- Runs every sample in the docs, and follows every link.
--
-- A page's Lua blocks are one script, whose characters are played. A Lua block that requires wits.host, and a C block,
-- is a game, run beside a folder "ai" that holds the script of docs/designers/scripts.md. In a shell block, each line
-- that calls wits is run. A page that starts with `wits new` is a walk through a project, which test_walkthroughs.lua
-- follows, and test_cookbook.lua runs the recipes. A CSV block is a sheet beside the page's script, whose name ends the
-- line before it.
local host = require "wits.host"
local support = require "support"
local tools = dofile "tests/docs/tools.lua"

local wits_program, library_folder, compiler = ...

local quoted, shell, write = tools.quoted, tools.shell, tools.write

local root = shell("pwd"):gsub("\n", "")
if wits_program:sub(1, 1) ~= "/" then wits_program = root .. "/" .. wits_program end

local function blocks_of(page, language)
  local blocks = {}
  for tag, block in support.read(page):gmatch("\n```(%a+)\n(.-\n)```") do
    -- tests/bindings runs the GDScript and the C#, and tests/install the CMake.
    local is_run = { gdscript = true, csharp = true, cmake = true, lua = true, csv = true, c = true, sh = true,
      text = true }
    assert(is_run[tag], "nothing runs a block of " .. tag)
    if tag == language then blocks[#blocks + 1] = block end
  end
  return blocks
end

local function is_game(block)
  return block:find('require "wits.host"', 1, true)
end

local function is_scenario(block)
  return block:find('require "game"', 1, true)
end

local function script_of(page)
  local parts = {}
  for _, block in ipairs(blocks_of(page, "lua")) do
    if not is_game(block) and not is_scenario(block) then parts[#parts + 1] = block end
  end
  return #parts > 0 and 'local wits = require "wits"\n' .. table.concat(parts) or nil
end

local function in_scratch(script, body, page)
  local scratch <close> = tools.scratch()
  local folder = scratch.path
  shell("mkdir " .. quoted(folder .. "/ai"))
  write(folder .. "/ai/sample.lua", script)
  for name, sheet in (page and support.read(page) or ""):gmatch("`([%w_]+%.csv)`:\n\n```csv\n(.-\n)```") do
    write(folder .. "/ai/" .. name, sheet)
  end
  body(folder)
end

local function play(folder)
  local ai <close> = assert(host.new { scripts = folder .. "/ai" })
  for number, character in ipairs(ai:describe_scripts().characters) do
    assert(ai:add_agent { character = character.name, team = "red", position = { 0, number, 0 } })
  end
  local player = ai:add_entity { team = "blue", position = { 7, 1, 0 } }
  ai:add_place { kind = "weapon", position = { 2, 2, 0 } }
  for tick = 1, 600 do
    if tick == 120 then ai:noise { kind = "shot", position = { 7, 1, 0 }, radius = 30, source = player } end
    ai:tick(1 / 60)
    for event in ai:events() do
      assert(event.type ~= "error", event.message)
      if event.type == "move" then ai:set_pose(event.agent, event.position) end
      if event.command and event.type ~= "cancel" then ai:finish(event.command, true) end
    end
  end
end

local function run_c(folder, block)
  write(folder .. "/game.c", block:find("int main(", 1, true) and block or block .. "int main(void) { return 0; }\n")
  shell(("%s -I src/include %s/game.c -o %s/game -L %s -Wl,-rpath,%s -lwits -lm && cd %s && ./game"):format(
    compiler, quoted(folder), quoted(folder), quoted(library_folder), quoted(library_folder), quoted(folder)))
end

local function run_lua(folder, block)
  write(folder .. "/game.lua", block)
  local pipe = assert(io.popen(("cd %s && %s game.lua 2>&1"):format(quoted(folder), quoted(arg[-1]))))
  local output = pipe:read "a"
  assert(pipe:close(), output)
end

local function run_scenario(block)
  in_scratch('require "wits.soldier"', function(folder)
    write(folder .. "/scenario.lua", block)
    write(folder .. "/yard.txt", "1.g......2\n..........\n.x.....i..\n")
    shell(("%s run %s --seconds 10"):format(quoted(wits_program), quoted(folder)))
  end)
end

local function run_commands(folder, block)
  shell(("ln -sfn %s %s"):format(quoted(root .. "/examples"), quoted(folder .. "/examples")))
  for line in block:gsub("\\\n", ""):gmatch("[^\n]+") do
    if line:find("^wits ") and not line:find("--live", 1, true) and not line:find("^wits play") then
      shell(("cd %s && wits() { %s \"$@\"; } && %s"):format(quoted(folder), quoted(wits_program), line))
    end
  end
end

local function check_links(page)
  for target, anchor in support.read(page):gmatch("%]%(([^)#]*)#?([^)]*)%)") do
    local linked = support.read(target == "" and page or page:gsub("[^/]*$", "") .. target)
    local found = anchor == "" -- a folder opens, but reads as nil
    for heading in (linked or ""):gmatch("\n#+ ([^\n]+)") do
      found = found or heading:lower():gsub("[^%w _-]", ""):gsub(" ", "-") == anchor
    end
    assert(found, target .. " has no heading " .. anchor)
  end
end

local soldier = script_of("docs/designers/scripts.md")
for page in shell("ls README.md docs/*.md docs/*/*.md"):gmatch("[^\n]+") do
  support.test(page .. " has samples that run and links that lead somewhere", function()
    check_links(page)
    if tools.is_walkthrough(support.read(page)) or page == "docs/designers/cookbook.md" then return end
    if script_of(page) then in_scratch(script_of(page), play, page) end
    in_scratch(soldier, function(folder)
      for _, block in ipairs(blocks_of(page, "c")) do run_c(folder, block) end
      for _, block in ipairs(blocks_of(page, "sh")) do run_commands(folder, block) end
      for _, block in ipairs(blocks_of(page, "lua")) do
        if is_game(block) then run_lua(folder, block) end
        if is_scenario(block) then run_scenario(block) end
      end
    end)
  end)
end

support.run()
