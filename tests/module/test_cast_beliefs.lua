-- The stock cast after a truce or a death, and on a long walk to a noise.
local t = require "support"
local game = require "walking_game"

local CAST = 'require "wits.guard"\nrequire "wits.tactics"'
local CHARACTERS = { "guard", "sentry", "soldier", "squad_soldier" }
local FIGHTING_GOALS = { "sweep", "search", "take_cover", "run_for_cover", "move_up", "kill_enemy", "clear_room" }
local TRUE_AFTERWARDS = { enemy_down = true, on_duty = true }

-- Three agents that have fought an enemy for `seconds`, with cover some way off. A low wall hides anything that lies.
local function fight(character, seconds)
  local world = game.new(CAST, { visible = function(from, to) return to.z > 1 and from.z > 1 end })
  for index = 1, 3 do
    assert(world.ai:add_place { kind = "cover", position = { 4, 3 * index + 3, 0 }, facing = { 1, -0.5, 0 } })
    assert(world.ai:set_group(world:add_armed(character, 0, index - 2), 1))
  end
  local enemy = world:add(nil, "blue", 7, 0)
  world.watched = { 7, 0 }
  world:play(seconds, function() world.ai:noise { kind = "shot", position = { 7, 0, 0 }, source = enemy } end)
  assert(#world:events("awareness", "combat") == 3)
  return world, enemy
end

local ENDINGS = {
  { "a truce", function(ai) ai:set_relation("red", "blue", "allied") end },
  { "the enemy joins the team", function(ai, enemy) ai:set_team(enemy, "red") end },
  { "the enemy dies", function(ai, enemy) ai:set_aspect(enemy, "body") end },
}

for _, character in ipairs(CHARACTERS) do
  for _, ending in ipairs(ENDINGS) do
    t.test(("a %s stops fighting and says nothing untrue after %s"):format(character, ending[1]), function()
      for seconds = 2, 6 do
        local world, enemy = fight(character, seconds)
        ending[2](world.ai, enemy)
        world:play(0.2)
        world:clear()
        world:play(1.8)
        for _, line in ipairs(world:events("bark")) do assert(line.name ~= "lost_enemy", line.text) end
        for _, goal in ipairs(FIGHTING_GOALS) do
          for agent in pairs(world.at) do assert(world.ai:describe(agent).goal ~= goal, goal) end
        end
        world:clear()
        world:play(60)
        for _, goal in ipairs(FIGHTING_GOALS) do t.same({ goal, #world:events("goal", goal) }, { goal, 0 }) end
        t.same(world:names("tactic"), "")
        for _, line in ipairs(world:events("bark")) do
          assert(TRUE_AFTERWARDS[line.name] and not (line.values.context or {}).wary, line.text)
        end
      end
    end)
  end
end

t.test("a guard searches again for an enemy that respawns and is heard", function()
  local world, enemy = fight("guard", 3)
  world.ai:set_aspect(enemy, "body")
  world:play(10)
  world.ai:set_aspect(enemy, "ordinary")
  world.ai:set_visibility(enemy, 0)
  world:put(enemy, -5, 0)
  world.ai:noise { kind = "shot", position = { -5, 0, 0 }, radius = 40, source = enemy }
  world:play(30)
  assert(#world:events("goal", "sweep") > 0)
end)

for _, character in ipairs { "soldier", "sentry" } do
  t.test(("a %s gets to a noise however long the walk, and then calms down"):format(character), function()
    for _, metres in ipairs { 20, 60 } do
      local world = game.new(CAST)
      local agent, nearest = world:add_armed(character, 0, 0), math.huge
      world.ai:noise { kind = "door", position = { 0, metres, 0 }, radius = 2 * metres }
      world:play(metres + 40, function() nearest = math.min(nearest, metres - world.at[agent][2]) end)
      assert(nearest <= 1.5, ("it stopped %.1f m short of %d"):format(nearest, metres))
      t.same(world.ai:describe(agent).awareness, "calm")
    end
  end)
end

t.test("a character's own rule outranks a stock rule that checks its beliefs", function()
  local world = game.new(CAST .. [[

    wits.barks "own" { { on = "searching", say = "Mine." } }
    wits.character "c" { extends = "soldier", barks = { "own" } }]])
  world.ai:say(world:add_armed("c", 0, 0), "searching")
  world:play(1)
  t.same(world:events("bark")[1].text, "Mine.")
end)

t.run()
