-- The game in Lua, through its rules and through its terminal.
local support = require "support"
local tools = dofile "tests/docs/tools.lua"
local crypt = dofile "examples/hosts/lua/crypt.lua"

local function begin()
  local told = {}
  return assert(crypt.new("examples/hosts/lua/ai", function(text) told[#told + 1] = text end)), told
end

-- A turn of the shortest way there, through whoever is in it.
local function head_for(game, cell)
  local cells = game.grid:find_path { from = game:position(game.hero), to = game.grid:center(cell) }.cells
  local step = cells[2] or cells[1]
  game:play_turn(step.x - game.hero.x, step.y - game.hero.y)
end

local function type_in(keys, scripts)
  local pipe = assert(io.popen(("printf %s | %s examples/hosts/lua/main.lua %s 2>&1"):format(
    tools.quoted(keys), tools.quoted(arg[-1]), scripts or "")))
  return pipe:read "a", select(3, pipe:close())
end

support.test("a hero who makes for the stairs gets there", function()
  local game = begin()
  for _ = 1, 60 do
    if not game:ending() then head_for(game, game.stairs) end
  end
  support.same(game:ending(), "You escape down the stairs.")
end)

support.test("a hero who stands in the mummy's room is hunted down, and nobody ever shares a cell", function()
  local game, told = begin()
  for _ = 1, 200 do
    if game.hero.x < 16 then head_for(game, { 16, 2 }) else game:play_turn(0, 0) end
    for _, creature in ipairs(game.creatures) do
      assert(creature.health == 0 or game:creature_at(creature.x, creature.y) == creature)
      assert(game.grid:is_walkable { creature.x, creature.y })
    end
  end
  support.same(game:ending(), "You die.")
  support.contains(table.concat(told), 'The mummy says "Whooo goes there?"')
  support.contains(table.concat(told), "The mummy hits the hero.")
end)

support.test("a goblin who is badly hurt runs", function()
  local game = begin()
  local goblin = game.creatures[2]
  for _ = 1, 40 do
    if goblin.health > 3 then head_for(game, { goblin.x, goblin.y }) end
  end
  support.same(goblin.health, 3)
  support.contains(game.ai:why(goblin.id), "run_away")
end)

support.test("going back to a checkpoint, the same moves give the same game", function()
  local game, told = begin()
  for _ = 1, 5 do head_for(game, game.stairs) end
  local go_back, kept = game:checkpoint(), game:picture()
  local function play_on()
    local first, pictures = #told + 1, {}
    for turn = 1, 15 do
      head_for(game, game.stairs)
      pictures[turn] = game:picture()
    end
    return { pictures, table.concat(told, "\n", first) }
  end
  local once = play_on()
  assert(go_back())
  support.same(game:picture(), kept)
  support.same(play_on(), once)
end)

support.test("the terminal moves the hero, goes back and says why", function()
  local output, status = type_in "sdk\ndd?\nb\nq\n"
  support.same(status, 0)
  assert(output:find "\n#%.@.-Turn 2,.-mummy is running.-\n#%.%.%.@.-Turn 4,.-\n#%.@.-Turn 2,", output)
end)

support.test("scripts that do not load end it with their fault", function()
  local output, status = type_in("", "examples/hosts/lua/main.lua")
  support.same(status, 1)
  support.contains(output, "main.lua:2:")
end)

support.run()
