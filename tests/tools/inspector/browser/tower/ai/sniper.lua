local wits = require "wits"

local function dummy(agent)
  return agent:places("dummy")[1]
end

wits.query "perch" {
  from = { places = "perch" },
  require = { "reachable" },
  score = { { input = "height", to = 6 }, { input = "line_of_fire", relative_to = dummy, floor = 0.5 } },
  limit = 9,
}

wits.query "near_dummy" {
  from = { grid = 5, around = dummy },
  require = { { "distance", to = "center", min = 2 } },
  score = { { input = "angle", relative_to = "center", ideal = 90, from = 100, to = 0 } },
}

wits.facts { perched = wits.outcome }
wits.action "climb" { choose = "perch", effects = { perched = true }, run = function(agent) agent:wait(0.2) end }
wits.goal "get_high" { wants = { perched = true } }
wits.character "sniper" { goals = { "get_high" }, actions = { "climb" } }
