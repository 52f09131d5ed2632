-- The guards. This file runs in Wits's own Lua 5.4, and not in LÖVE's LuaJIT. Save it while you play.
local wits = require "wits"

local REACH <const> = 1 -- metres
local REPATH_DISTANCE <const> = 1 -- metres that the thief may move before a chase changes course

wits.stimulus "knock" { alarm = 0.5 }

wits.facts {
  at = wits.location,
  can_reach = function(agent)
    return agent.target ~= nil and agent.target.visible and agent:distance(agent.target) <= REACH
  end,
  has_looked = wits.outcome,
  has_grabbed = wits.outcome,
}

wits.action "walk_to" {
  effects = { at = wits.arg, has_looked = false },
  run = function(agent, spot) agent:move_to(spot, { pace = agent.goal == "patrol" and "walk" or "run" }) end,
}

wits.action "look_around" {
  effects = { has_looked = true },
  run = function(agent) agent:animate("look") end,
}

wits.action "chase" {
  effects = { can_reach = true },
  run = {
    function(agent)
      agent.vars.heading_for = agent.subject.position
      agent:move_to(agent.subject.position, { pace = "run" })
    end,
    function(agent) agent:animate("look") end,
    function(agent) agent:dismiss(agent.subject) end, -- the trail ends here
  },
  update = function(agent)
    local has_moved = (agent.subject.position - agent.vars.heading_for):length() > REPATH_DISTANCE
    return (agent.facts.can_reach or has_moved) and "done" or nil
  end,
}

wits.action "grab" {
  requires = { can_reach = true },
  effects = { has_grabbed = true },
  run = function(agent) agent:animate("grab") end,
}

---@param spot wits.Belief
---@return table
local function look_there(_, spot)
  return { at = spot, has_looked = true }
end

wits.goal "patrol" {
  subject = function(agent)
    local posts = agent:places("post")
    return agent.goal == "patrol" and agent.subject or posts[math.random(#posts)]
  end,
  wants = look_there,
  priority = 0.1,
}

wits.goal "investigate" {
  subject = function(agent) return agent:recall("noise") or agent:recall("glimpse") end,
  wants = look_there,
  priority = 0.4,
  stop = function(agent, reason, clue)
    if reason == "done" then agent:dismiss(clue) end
  end,
}

wits.goal "arrest" {
  subject = function(agent) return agent.target and not agent.target.dismissed and agent.target end,
  wants = { has_grabbed = true },
  priority = 0.8,
}

wits.barks "watchman" {
  { on = "heard_noise", say = "Who's there?", cooldown = 4 },
  { on = "saw_enemy", say = { "Stop, thief!", "Got you now!" }, cooldown = 6 },
  { on = "lost_enemy", say = "Where did he go?", cooldown = 6 },
}

wits.character "watchman" {
  senses = { sight = { zones = { { range = 7, angle = 90, seconds = { 0.1, 0.6 } } } } },
  goals = { "patrol", "investigate", "arrest" },
  actions = { "walk_to", "look_around", "chase", "grab" },
  barks = { "watchman" },
}
