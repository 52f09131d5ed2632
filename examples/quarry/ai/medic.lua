-- A medic runs to the ally who looks worst hurt, and is never sent round the flank.
local wits = require "wits"

wits.query "patient" {
  from    = { memories = "ally", max_age = 5 },
  require = { { "props.health", max = "first_aid_health" }, "reachable" },
  score   = { { input = "props.health", from = 100, to = 0 } },
}
wits.facts { medkits = wits.external(wits.int(0, 1)), treated = wits.outcome }
wits.action "treat" {
  requires = { medkits = wits.at_least(1) }, effects = { treated = true, medkits = wits.add(-1) },
  run = function(agent)
    local ally = agent.subject
    agent:say("first_aid", { name = ally.about })
    if agent:distance(ally) < 2 then return agent:animate("heal", { target = ally.about }) end
    agent:move_to(ally, { pace = "run", within = 1 })
    return "again"
  end,
}
wits.goal "first_aid" {
  subject = "patient", wants = { treated = true }, priority = { weight = 0.9, { input = "facts.medkits" } },
}
wits.character "medic" {
  extends = "rifleman", tuning = require("numbers").medic, goals = { "first_aid" }, actions = { "treat" },
  without = { "flank.flanker" },
}
