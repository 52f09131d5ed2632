-- Holds that the stock cast passes over what it cannot reach, and that patching one query retunes its choices.
local support = require "support"

-- There is no route to anywhere north of y = 2. Cover hides what is low, and nothing else blocks a ray.
local function soldier_with(patch)
  local ai = support.new {
    read_scripts = function() return { ["a.lua"] = 'local wits = require "wits" require "wits.soldier" ' .. patch } end,
    world = {
      path_cost = function(from, to) return to.y <= 2 and math.sqrt((to.x - from.x) ^ 2 + (to.y - from.y) ^ 2) end,
      visible = function(_, to) return to.x > 10 or to.z > 1 end,
    },
  }
  local soldier = assert(ai:add_agent { character = "soldier", team = "red" })
  ai:add_entity { team = "blue", position = { 12, 0, 0 } }
  return ai, soldier
end

local function first_argument(ai, action)
  for _, event in ipairs(support.play(ai, 3).action_start) do
    if event.name == action then return event.arg end
  end
end

support.test("twenty rifles with no route do not hide one that has", function()
  local ai <close> = soldier_with ""
  for i = 1, 20 do ai:add_place { kind = "weapon", position = { i / 2, 3, 0 } } end
  local rifle = ai:add_place { kind = "weapon", position = { -30, 0, 0 } }
  support.same(first_argument(ai, "go_to"), rifle)
end)

local function cover_taken(patch, health, action)
  local ai <close>, soldier = soldier_with(patch)
  for fact, value in pairs { armed = true, loaded = true, health = health } do ai:set_fact(soldier, fact, value) end
  for i = 1, 3 do ai:add_place { kind = "cover", name = "cut off", position = { -3 * i + 4, 2.5, 0 } } end
  ai:add_place { kind = "cover", name = "near", position = { -4, -4, 0 } }
  ai:add_place { kind = "cover", name = "sandbags", position = { -4, -9, 0 }, props = { sturdy = true } }
  return ai:describe(first_argument(ai, action)).name
end

support.test("cover with no route is passed over", function()
  support.same(cover_taken("", 100, "take_cover"), "near")
  support.same(cover_taken("", 30, "fall_back"), "near")
end)

support.test("a patch of the query `cover` also changes the queries that extend it", function()
  local patch = 'wits.query "cover" { extends = "cover", require = { "props.sturdy" } }'
  support.same(cover_taken(patch, 100, "take_cover"), "sandbags")
  support.same(cover_taken(patch, 30, "fall_back"), "sandbags")
end)

support.run()
