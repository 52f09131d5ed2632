-- The methods by which a test does something to its scene.
local faults = require "harness.faults"

local changing = {}

---@param options { at: any, kind: string?, radius: number?, by: string? }
function changing:noise(options)
  faults.check_keys("scene:noise", options,
    { at = "string|table", kind = "string|nil", radius = "number|nil", by = "string|nil" })
  self.stage:noise(self:spot(options.at), options.kind, options.radius, options.by)
end

---@param who string
---@param amount number
---@param options { by: string?, kind: string? }?
function changing:hurt(who, amount, options)
  options = options or {}
  faults.check_type("the damage", amount, "number")
  faults.check_keys("scene:hurt", options, { by = "string|nil", kind = "string|nil" })
  self.stage:hurt(who, amount, options.kind, options.by)
end

---@param who string
---@param to any
function changing:move(who, to)
  self.stage:move(who, self:spot(to))
end

---@param who string
---@param toward any
function changing:turn(who, toward)
  local from, to = self.stage:body(who), self:spot(toward)
  self.stage:turn(who, { x = to.x - from.x, y = to.y - from.y })
end

---@param who string
function changing:hide(who)
  self.stage:hide(who)
end

---@param who string
function changing:remove(who)
  self.stage:remove(who)
end

---@param what string
---@param at any
---@return string name
function changing:spawn(what, at)
  return self.stage:spawn(what, self:spot(at))
end

---@param who string
---@param values { facts: table?, vars: table? }
function changing:set(who, values)
  faults.check_keys("scene:set", values, { facts = "table|nil", vars = "table|nil" })
  for _, kind in ipairs { "fact", "var" } do
    local given = values[kind .. "s"] or {}
    for _, name in ipairs(faults.sorted_keys(given)) do
      local value = given[name]
      self.stage["set_" .. kind](self.stage, who, name, type(value) == "table" and self:spot(value) or value)
    end
  end
end

---@param terrain string
---@param at any
function changing:build(terrain, at)
  self.stage:set_terrain(self:spot(at), terrain)
end

---@param who string
---@param memory { type: string?, kind: string?, about: string?, at: any }
function changing:tell(who, memory)
  faults.check_keys("scene:tell", memory,
    { type = "string|nil", kind = "string|nil", about = "string|nil", at = "string|table|nil" })
  self.stage:tell(who, memory.type or "contact", self:spot(memory.at or memory.about or who), memory.about, memory.kind)
end

---@param who string
---@param name string
function changing:signal(who, name)
  self.stage:signal(who, name)
end

---@param who string
---@param animation string
---@param at any
function changing:play(who, animation, at)
  self.stage:play(who, animation, at and self:spot(at))
end

return changing
