-- A quick sample of the gauntlet, held to the figures in docs/cast/gauntlet.md.
package.path, package.loaded["wits.host"] = package.path .. ";tests/module/?.lua", {}
local support = require "support"
local hosts = require "hosts"
local levels = require "levels"

-- What the agents do after the player has been moved, in mid-fight, to one of two sealed cells under the level.
local function story_after_hiding(enemies, seed, cell)
  local level = levels.draw("examples/warehouse/warehouse.txt", seed, "stand", "", enemies)
  local width, height = #level:match("[^\n]+"), select(2, level:gsub("\n", ""))
  local wall = ("#"):rep(width) .. "\n"
  local game <close> = hosts.playground(level .. wall .. "#." .. ("#"):rep(width - 4) .. ".#\n" .. wall, seed, 0)
  local story, attacks, now, events = {}, 0, 0
  while attacks < 3 do
    assert(now < 60, "there is no fight")
    now, events = game.step()
    for _, event in ipairs(events) do attacks = attacks + (event.type == "attack" and 1 or 0) end
  end
  if cell then game.teleport { x = cell == 1 and 1.5 or width - 1.5, y = height + 1.5, z = 0 } end
  for _ = 1, 600 do
    for _, event in ipairs(select(2, game.step())) do
      local point = event.position or event.values and event.values.aim or { x = 0, y = 0 }
      story[#story + 1] = ("%.3f %s %s %.3f %.3f"):format(event.time, event.type, event.name, point.x, point.y)
    end
  end
  return table.concat(story, "\n")
end

support.test("where an unperceived player is makes no difference to any agent", function()
  for seed, enemies in ipairs { "sss", "qqqq", "ggg" } do
    local story = story_after_hiding(enemies, seed, 1)
    assert(story == story_after_hiding(enemies, seed, 2), enemies)
    assert(story ~= story_after_hiding(enemies, seed, nil), "a perceived one makes none either")
  end
end)

support.run()
