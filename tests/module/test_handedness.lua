-- One scene in each engine's axes: left and right must come out the same on the ground.
local t = require "support"

-- The coordinates of a point that is so many metres east, north and up.
local axes = {
  z = function(east, north, up) return { x = east, y = north, z = up } end,
  y = function(east, north, up) return { x = east, y = up, z = -north } end, -- Godot
  z_left_handed = function(east, north, up) return { x = north, y = east, z = up } end, -- Unreal
  y_left_handed = function(east, north, up) return { x = east, y = up, z = north } end, -- Unity
}

local script = [[
local wits = require "wits"
wits.facts { done = false }
wits.stance "lean" { points = { { 0.5, 1 } } }
wits.goal "turn" { wants = { done = true }, priority = 1 }
wits.action "go_left" {
  effects = { done = true },
  run = function(agent) agent:move_to(agent.position + agent.facing:turned(90) * 3) end,
}
wits.character "walker" { goals = { "turn" }, actions = { "go_left" } }
]]

local function assert_near(actual, expected)
  for axis, value in pairs(expected) do
    assert(math.abs(actual[axis] - value) < 1e-9, axis .. " is " .. actual[axis])
  end
end

for _, up in ipairs { "z", "y", "z_left_handed", "y_left_handed" } do
  t.test("with up = " .. up .. ", an agent that faces north has west on its left and east on its right", function()
    local at, aimed_at = axes[up], nil
    local ai <close> = t.new {
      up = up,
      read_scripts = function() return { ["walker.lua"] = script } end,
      world = { visible = function(_, to) aimed_at = to return true end },
    }
    assert(ai:add_agent { character = "walker", team = "red", position = at(0, 0, 0), facing = at(0, 1, 0) })
    assert(ai:set_stance(ai:add_entity { team = "blue", position = at(0, 6, 0) }, "lean"))
    assert(ai:load(ai:save()))
    local goal
    for _ = 1, 60 do
      ai:tick(1 / 60)
      for event in ai:events() do goal = event.type == "move" and event.position or goal end
    end
    assert_near(goal, at(-3, 0, 0))
    assert_near(aimed_at, at(0.5, 6, 1))
  end)
end

t.run()
