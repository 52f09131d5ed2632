-- What the companions' tests share.
local test = require "wits.test"

local team = { names = { "Ash", "Bea", "Cal" } }

function team.start(steps, companion)
  return test.given { cast = { player = { steps = steps }, companion = companion } }
end

function team.expect_together(scene)
  for _, name in ipairs(team.names) do scene:expect { who = name, near = "Player", metres = 5 } end
end

function team.expect_kill_at(scene, spot)
  local before = scene:now()
  scene:spawn("zombie", spot)
  scene:wait(5)
  scene:expect { who = scene:expect({ death = true, after = before }).about, goal = "defend", after = before }
end

return team
