---@meta
-- Lua's own library as scripts have it. .luarc.json turns off the editor's list of basic functions, so that `load`,
-- `loadfile`, `dofile`, `collectgarbage`, `warn` and `package` are unknown, and this file declares the rest.
-- luacheck: ignore

-- The sandbox lacks these too. Marked like this, the editor warns of any use.

---@class stringlib
---@field package dump nil
---@field package pack nil
---@field package packsize nil
---@field package unpack nil

---@class mathlib
---@field package randomseed nil

---@class _G
_G = {}
_VERSION = "Lua 5.4"

---@generic T
---@param value? T
---@param message? any
---@return T
---@return any ...
function assert(value, message, ...) end

---@param message any
---@param level? integer
function error(message, level) end

---@param object any
---@return table?
function getmetatable(object) end

---@generic T: table, V
---@param list T
---@return fun(list: V[], index?: integer): integer, V
---@return T
---@return integer
function ipairs(list) end

---@generic K, V
---@param entries table<K, V>
---@param key? K
---@return K?
---@return V?
function next(entries, key) end

--- Gives the keys in a fixed order.
---@generic T: table, K, V
---@param entries T
---@return fun(entries: table<K, V>, key?: K): K, V
---@return T
function pairs(entries) end

--- Does not catch running out of instructions or memory.
---@param run function
---@return boolean succeeded
---@return any ...
function pcall(run, ...) end

--- Writes to the game's log.
function print(...) end

---@return boolean
function rawequal(first, second) end

---@param entries table
---@return any
function rawget(entries, key) end

---@param value table|string
---@return integer
function rawlen(value) end

---@param entries table
---@return table
function rawset(entries, key, value) end

---@param module string
---@return unknown
function require(module) end

---@param index integer|"#"
---@return any ...
function select(index, ...) end

--- Refuses `__gc` and `__mode`.
---@param object table
---@param metatable? table
---@return table
function setmetatable(object, metatable) end

---@param base? integer
---@return number?
function tonumber(value, base) end

---@return string
function tostring(value) end

---@return "nil"|"boolean"|"number"|"string"|"table"|"function"|"thread"|"userdata"
function type(value) end

---@param run function
---@param handler function
---@return boolean succeeded
---@return any ...
function xpcall(run, handler, ...) end
