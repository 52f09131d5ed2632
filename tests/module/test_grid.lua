-- The grid, by itself and as a runtime's world.
local host = require "wits.host"
local t = require "support"

local west, east = { 1.5, 1.5, 1.5 }, { 9.5, 1.5, 1.5 }

-- Two rooms of five cells by five, and a shut door at the top of the wall between them.
local function two_rooms()
  local grid = assert(host.new_grid { width = 11, height = 5, ambient_light = 0.25 })
  for y = 0, 4 do assert(grid:set_terrain({ 5, y }, y == 3 and "closed_door" or "wall")) end
  assert(grid:prepare())
  return grid
end

t.test("cells, terrain and rays", function()
  local grid <close> = two_rooms()
  t.same({ grid:width(), grid:height(), grid:cell_size() }, { 11, 5, 1.0 })
  local cell = grid:cell_at { 5.2, 3.9, 0 }
  t.same({ cell, #cell, cell[2], grid:terrain(cell) }, { { x = 5, y = 3 }, 2, 3, "closed_door" })
  t.same(grid:center(cell), { x = 5.5, y = 3.5, z = 0.0 })
  t.same({ grid:is_walkable { 5, 0 }, grid:is_walkable { 4, 0 } }, { false, true })
  t.same({ grid:ray_is_clear("sight", west, east), grid:ray_is_clear("fire", west, { 4, 4, 1 }) }, { false, true })
  assert(math.abs(grid:trace("fire", west, east).x - 5) < 0.01)
  t.refused("off the grid", grid:cell_at { -1, 0, 0 })
  t.refused("", grid:set_terrain({ 11, 0 }, "wall"))
  t.refused("width", host.new_grid { width = 0, height = 1 })
  t.raises("floor, wall", grid.set_terrain, grid, { 0, 0 }, "lava")
end)

t.test("routes and areas", function()
  local grid <close> = two_rooms()
  local path = grid:find_path { from = west, to = east }
  assert(math.abs(path.length - (4 + 4 * math.sqrt(2))) < 0.01 and path.length == grid:path_cost(west, east))
  t.same({ #path.cells, path.cells[5], path.points[#path.points].x }, { 9, { x = 5, y = 3 }, 9.5 })
  t.same({ grid:can_walk_straight(west, east, 0.3), grid:component { 5, 0 } }, { false })
  t.same(grid:component { 0, 0 }, grid:component { 10, 0 })
  t.same(grid:nearest_walkable { 5.1, 0.5, 0 }, { x = 4, y = 0 })
  t.refused("radius", grid:nearest_walkable({ 5.5, 0.5, 0 }, 0.1))
  local area = grid:reachable_cells(west, 1)
  t.same({ #area.cells, area.distances }, { 5, { 0.0, 1.0, 1.0, 1.0, 1.0 } })
  t.same({ #grid:reachable_cells(west).cells, #grid:audible_cells(west, 1, 0.5).cells }, { 51, 5 })
  for _, seen in ipairs(grid:cells_in_view("sight", { eye = west }).cells) do assert(seen.x <= 5) end
  grid:set_terrain({ 5, 3 }, "locked_door")
  t.same(grid:find_path { from = west, to = east }.points, {})
  t.same(grid:path_cost(west, east), math.huge)
end)

t.test("lights, rooms, portals and cover", function()
  local grid <close> = two_rooms()
  local lamp = grid:add_light { position = { 1.5, 1.5, 2 }, brightness = 0.5 }
  t.same({ lamp, grid:light_at(west) > 0.5, grid:light_at(east) }, { 1, true, 0.25 })
  assert(grid:set_light(lamp, { position = east }) and grid:light_at(east) > 0.5)
  assert(grid:switch_light(lamp, false) and grid:set_ambient_light(0))
  t.same({ grid:light_is_on(lamp), grid:light_at(east) }, { false, 0.0 })
  t.same({ grid:room_count(), grid:portal_count(), grid:room_at { 5.5, 0.5, 0 } }, { 2, 1 })
  assert(grid:room(grid:room_at(east)).center.x > 5)
  t.same(grid:portal(1), {
    room_a = 1, room_b = 2, position = { x = 5.5, y = 3.5, z = 0.0 }, width = 1.0, openness = 0.0,
    terrain = "closed_door",
  })
  grid:set_terrain({ 2, 2 }, "low_cover")
  local low = 0
  for number = 1, grid:cover_count() do low = low + (grid:cover(number).low and 1 or 0) end
  t.same(low, 4)
  t.refused("none", grid:portal(2))
end)

t.test("a grid is filled from the game's collision, and an error in a sampler changes nothing", function()
  local grid <close> = host.new_grid { width = 6, height = 3, up = "y", origin = { -3, 1, 0 }, step_height = 0.3 }
  t.same({ grid:origin(), grid:up() }, { { x = -3.0, y = 1.0, z = 0.0 }, "y" })
  local function ledge(point) return point.z < 2 and (point.x > 0 and 2 or 1) or nil end
  t.raises("no physics", grid.fill, grid, { floor_at = ledge, terrain_at = function() error "no physics" end })
  t.raises("floor, wall", grid.fill, grid, { terrain_at = function() return "lava" end })
  t.raises("floor_at", grid.fill, grid, { floor_at = function() return {} end })
  t.refused("on the grid", grid:fill { starts = { { 9, 9, 9 } } })
  t.same({ grid:floor_height { 5, 0 }, grid:terrain { 5, 2 } }, { 1.0, "floor" })
  assert(grid:fill { floor_at = ledge, starts = { { 0, 1, 0 } } })
  t.same({ grid:center { 5, 0 }, grid:terrain { 5, 2 } }, { { x = 2.5, y = 2.0, z = 0.5 }, "wall" })
  t.same(grid:path_cost(grid:center { 0, 0 }, grid:center { 5, 0 }), math.huge)
  for x = 1, 4 do assert(grid:set_floor_height({ x, 0 }, 1 + x / 5)) end
  assert(grid:path_cost(grid:center { 0, 0 }, grid:center { 5, 0 }) == 5)
end)

t.test("rooms and chokepoints become places", function()
  local grid <close> = two_rooms()
  local ai <close> = assert(host.new { scripts = "ai", read_scripts = function() return { ["a.lua"] = "" } end })
  t.same(#grid:add_places(ai).ids, grid:cover_count() + 3)
  local ids = grid:add_places(ai, { cover = false, rooms = false }).ids
  t.same({ #ids, ai:describe(ids[1]).kind, ai:describe(ids[1]).props.width }, { 1, "chokepoint", 1.0 })
end)

t.test("a guard sees through a door once it opens", function()
  local grid <close> = two_rooms()
  grid:set_ambient_light(1)
  local ai <close>, guard, player = t.standoff { world = grid }
  assert(ai:set_poses({ guard, player }, { { 3.5, 3.5, 0 }, { 7.5, 3.5, 0 } }) and grid:sync(ai))
  t.same(t.play(ai, 2).bark, {})
  assert(grid:set_terrain({ 5, 3 }, "open_door") and grid:reset_sync() and grid:sync(ai))
  t.same(#t.play(ai, 2).bark, 1)
end)

t.run()
