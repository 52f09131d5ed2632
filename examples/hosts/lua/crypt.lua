-- The rules of the crypt, a roguelike. The hero moves, and then Wits decides what each monster does.
local host = require "wits.host"

local MAP = {
  "########################",
  "#@.....#.......#.......#",
  "#......+...g...+...m...#",
  "#......#.......#.......#",
  "###+#######.#######+####",
  "#......#.......#.......#",
  "#..g...........#.....>.#",
  "#......#.......#.......#",
  "########################",
}
---@type table<string, wits.host.Terrain>
local TERRAIN = { ["#"] = "wall", ["+"] = "closed_door" }
local SYMBOLS = { wall = "#", closed_door = "+", open_door = "'", floor = "." }
local KINDS = {
  ["@"] = { name = "hero", health = 30, blow = 3 },
  g = { name = "goblin", health = 9, blow = 1 },
  m = { name = "mummy", health = 12, blow = 3 },
}

---@class crypt.Creature
---@field id wits.host.Id
---@field symbol string
---@field x integer
---@field y integer
---@field health integer
---@field errand? wits.host.Event A move that takes several turns.

---@class crypt.Game
---@field ai wits.host.Runtime
---@field grid wits.host.Grid
---@field creatures crypt.Creature[] The hero is first.
---@field hero crypt.Creature
---@field stairs integer[]
---@field tell fun(text: string)
local game = {}
game.__index = game

---@param creature crypt.Creature
---@return wits.host.Point
function game:position(creature)
  return self.grid:center { creature.x, creature.y }
end

---@param x integer
---@param y integer
---@return crypt.Creature?
function game:creature_at(x, y)
  for _, creature in ipairs(self.creatures) do
    if creature.health > 0 and creature.x == x and creature.y == y then return creature end
  end
end

---@param symbol string
---@param x integer
---@param y integer
function game:add(symbol, x, y)
  local kind = KINDS[symbol]
  ---@type wits.host.Object
  local object = { name = kind.name, team = "hero", position = self.grid:center { x, y }, props = { health = 100 } }
  object.key = #self.creatures + 1 -- events include the key
  if symbol ~= "@" then object.character, object.team = kind.name, "monsters" end
  local id = assert((object.character and self.ai.add_agent or self.ai.add_entity)(self.ai, object))
  table.insert(self.creatures, { id = id, symbol = symbol, x = x, y = y, health = kind.health })
end

---@param creature crypt.Creature
---@param change integer
function game:change_health(creature, change)
  local most = KINDS[creature.symbol].health
  creature.health = math.max(0, math.min(creature.health + change, most))
  self.ai:set_prop(creature.id, "health", 100 * creature.health // most)
  if creature.health == 0 then self.ai:set_aspect(creature.id, "body") end
end

---@param attacker crypt.Creature
---@param victim crypt.Creature
function game:strike(attacker, victim)
  local kind = KINDS[attacker.symbol]
  self:change_health(victim, -kind.blow)
  self.tell(("The %s %s the %s."):format(kind.name, victim.health > 0 and "hits" or "kills", KINDS[victim.symbol].name))
  self.ai:noise { kind = "fight", position = self:position(victim), radius = 14, source = attacker.id }
  if victim ~= self.hero then
    self.ai:damage(victim.id, { amount = kind.blow, source = attacker.id, from = self:position(attacker) })
  end
end

---One cell, if it is free. A shut door opens.
---@param creature crypt.Creature
---@param x integer
---@param y integer
---@return boolean
function game:step(creature, x, y)
  if not self.grid:is_walkable { x, y } or self:creature_at(x, y) then return false end
  if self.grid:terrain { x, y } == "closed_door" then
    self.grid:set_terrain({ x, y }, "open_door")
    self.ai:noise { kind = "door", position = self.grid:center { x, y }, radius = 8, source = creature.id }
  end
  local facing = { x - creature.x, y - creature.y, 0 }
  creature.x, creature.y = x, y
  self.ai:set_pose(creature.id, self:position(creature), facing)
  return true
end

---A turn of a move, which is answered once it is over.
---@param monster crypt.Creature
---@param move wits.host.Event
function game:walk(monster, move)
  local path = assert(self.grid:find_path { from = self:position(monster), to = move.position })
  local cell = path.cells[2]
  local moved = cell ~= nil and self:step(monster, cell.x, cell.y)
  local arrived = path.length - (moved and 1 or 0) <= (move.values.within or 0.5)
  if moved and not arrived and move.values.steps ~= 1 then return end
  monster.errand = nil
  self.ai:finish(move.command, moved or arrived)
end

---@param monster crypt.Creature
---@param animation wits.host.Event
function game:animate(monster, animation)
  local in_reach = math.abs(monster.x - self.hero.x) <= 1 and math.abs(monster.y - self.hero.y) <= 1
  if animation.name == "strike" and in_reach then self:strike(monster, self.hero) end
  if animation.name == "rest" then self:change_health(monster, 1) end
  self.ai:finish(animation.command, true)
end

function game:read_events()
  for event in self.ai:events() do
    local monster = self.creatures[event.key]
    if event.type == "move" then
      monster.errand = event
    elseif event.type == "cancel" then
      monster.errand = nil
    elseif event.type == "animate" then
      self:animate(monster, event)
    elseif event.type == "bark" then
      self.tell(('The %s says "%s"'):format(KINDS[monster.symbol].name, event.text))
    elseif event.type == "reload" or event.type == "error" then
      self.tell(event.ok and "The scripts are reloaded." or assert(event.message))
    end
  end
end

---The hero moves, strikes or with two zeros waits, and the monsters answer.
---@param dx integer
---@param dy integer
function game:play_turn(dx, dy)
  local x, y = self.hero.x + dx, self.hero.y + dy
  local victim = self:creature_at(x, y)
  if victim and victim ~= self.hero then self:strike(self.hero, victim) else self:step(self.hero, x, y) end
  for _, monster in ipairs(self.creatures) do
    if monster ~= self.hero and monster.health > 0 and self.hero.health > 0 then
      self.grid:sync(self.ai)
      self.ai:think(monster.id)
      self:read_events()
      if monster.errand then self:walk(monster, monster.errand) end
    end
  end
  self.ai:tick(1)
  self:read_events()
end

---@return string? # nil while the game goes on
function game:ending()
  if self.hero.health == 0 then return "You die." end
  if self.hero.x == self.stairs[1] and self.hero.y == self.stairs[2] then return "You escape down the stairs." end
end

---@return string
function game:picture()
  local rows = {}
  for y = 0, #MAP - 1 do
    local row = {}
    for x = 0, #MAP[1] - 1 do
      local creature, is_stairs = self:creature_at(x, y), x == self.stairs[1] and y == self.stairs[2]
      row[x + 1] = creature and creature.symbol or is_stairs and ">" or SYMBOLS[self.grid:terrain { x, y }]
    end
    rows[y + 1] = table.concat(row)
  end
  return ("%s\nTurn %.0f, health %d"):format(table.concat(rows, "\n"), self.ai:time(), self.hero.health)
end

---Keeps the present, and gives a function that goes back to it, any number of times.
---@return fun(): true?, string?
function game:checkpoint()
  local ai, grid, creatures = assert(self.ai:save()), assert(self.grid:save()), {}
  for i, creature in ipairs(self.creatures) do
    creatures[i] = { x = creature.x, y = creature.y, health = creature.health, errand = creature.errand }
  end
  return function()
    local loaded, why = self.ai:load(ai)
    if not loaded then return nil, why end
    for i, creature in ipairs(self.creatures) do
      local kept = creatures[i]
      creature.x, creature.y, creature.health, creature.errand = kept.x, kept.y, kept.health, kept.errand
    end
    return self.grid:load(grid)
  end
end

local crypt = {}

---@param scripts string
---@param tell fun(text: string)
---@return crypt.Game?, string? message
function crypt.new(scripts, tell)
  local grid = assert(host.new_grid { width = #MAP[1], height = #MAP })
  local ai, why = host.new { scripts = scripts, world = grid, turn_based = true, watch = true }
  if not ai then return nil, why end
  local self = setmetatable({ ai = ai, grid = grid, creatures = {}, tell = tell }, game)
  for y = 0, #MAP - 1 do
    for x = 0, #MAP[1] - 1 do
      local symbol = MAP[y + 1]:sub(x + 1, x + 1)
      grid:set_terrain({ x, y }, TERRAIN[symbol] or "floor")
      if KINDS[symbol] then self:add(symbol, x, y) end
      if symbol == ">" then self.stairs = { x, y } end
    end
  end
  self.hero = self.creatures[1]
  return self
end

return crypt
