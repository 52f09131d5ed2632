-- Reviving, healing and sharing.
local test = require "wits.test"
local team = require "team"

local WITH_MEDKITS = { items = { clips = 9, medkits = 1 } }

local function is_down(scene, name)
  return scene:who(name).conditions.downed
end

local function medkits_of_all(scene)
  return scene:who("Ash").items.medkits + scene:who("Bea").items.medkits + scene:who("Cal").items.medkits
end

test.case("one of them revives the player, and one revives a companion far behind", function()
  local scene = team.start { { "wait", seconds = 8 }, { "run", to = "f" } }
  scene:hurt("Player", 100)
  scene:wait(6)
  test.equal(is_down(scene, "Player"), false)
  scene:times(1, { animate = "revive" })
  scene:wait(25)
  scene:move("Cal", { 2.5, 2.5 })
  scene:hurt("Cal", 100)
  scene:wait(35)
  scene:times(2, { landed = "revive" })
  team.expect_together(scene)
end)

test.case("two who fall while helping each other are revived by the third", function()
  local scene = team.start { { "order", what = "hold" } }
  scene:move("Ash", { 20.5, 1.5 })
  scene:move("Bea", { 21.2, 1.5 })
  scene:move("Cal", { 2.5, 6.5 })
  scene:hurt("Cal", 100)
  scene:hurt("Bea", 100)
  scene:within(5, { who = "Bea", cured = "downed" })
  scene:hurt("Ash", 100)
  scene:wait(1.5)
  scene:hurt("Bea", 100)
  scene:expect { who = "Bea", animate = "revive", after = scene:expect { who = "Ash", landed = "revive" } }
  scene:set("Cal", { facts = { downed = false } })
  scene:wait(20)
  scene:expect { who = "Cal", action = "take_over_reviving" }
  for _, name in ipairs(team.names) do test.equal(is_down(scene, name), false, name) end
end)

test.case("one medkit is spent on the hurt player, and one on himself", function()
  local scene = team.start(nil, WITH_MEDKITS)
  scene:hurt("Player", 70)
  scene:wait(10)
  test.equal(scene:who("Player").health, 90)
  test.equal(medkits_of_all(scene), 2)
  local patient = scene:who("Ash").items.medkits > 0 and "Ash" or "Bea"
  scene:hurt(patient, 70)
  scene:wait(10)
  test.equal(scene:who(patient).health, 90)
  scene:times(2, { landed = "heal" })
end)

test.case("a player who keeps running is caught up with and healed", function()
  local scene = team.start({ { "run", to = "f" }, { "run", to = "h" }, { "repeat" } }, WITH_MEDKITS)
  scene:at(3, function() scene:hurt("Player", 70) end)
  scene:wait(18)
  test.equal(scene:who("Player").health, 90)
  scene:times(1, { animate = "heal" })
end)

test.case("they share what the player lacks once, and pass nothing back and forth", function()
  local scene = test.given { cast = { player = { items = {} }, companion = { items = { clips = 9, pills = 1 } } } }
  for _, name in ipairs { "Ash", "Bea", "Cal", "Player" } do scene:hurt(name, 50) end
  scene:wait(20)
  test.equal(scene:who("Player").items.clips, 1)
  test.equal(scene:who("Player").items.pills, 1)
  scene:times(1, { landed = "give_clips" })
  scene:times(1, { landed = "give_pills" })
end)

test.case("a medkit on the floor is picked up by one of them", function()
  local scene = team.start()
  scene:spawn("medkit", { 6.5, 6.5 })
  scene:wait(5)
  test.equal(medkits_of_all(scene), 1)
  scene:times(1, { action = "collect" })
end)

test.case("a companion with unlimited ammunition reloads with no clips, and leaves ammunition lying", function()
  local function start(unlimited)
    local scene = team.start(nil, { items = {}, loaded = false, facts = { unlimited_ammo = unlimited } })
    scene:spawn("ammo", { 6.5, 6.5 })
    return scene
  end
  start(false):within(5, { action = "collect" })
  local scene = start(true)
  scene:wait(5)
  scene:times(3, { landed = "reload" })
  scene:times(0, { action = "collect" })
end)
