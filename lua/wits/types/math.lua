---@meta
-- What the sandbox adds to Lua's own library. docs/limits.md lists what it takes away.

--- `base` to the power of `exponent`. Unlike `^`, it gives the same result on every platform.
---@param base number
---@param exponent number
---@return number
function math.pow(base, exponent) end -- luacheck: ignore 122
