-- Reads numbers.csv, which has a row for each tuning value and a column for each character.
local wits = require "wits"

local numbers = { default = {}, sniper = {}, shotgunner = {}, medic = {} }
local columns = { name = "string", default = "number", sniper = "number", shotgunner = "number", medic = "number" }

for _, row in ipairs(wits.data("numbers.csv", columns)) do
  for who, values in pairs(numbers) do values[row.name] = row[who] end -- an empty cell keeps the default
end
wits.tuning(numbers.default)

return numbers
