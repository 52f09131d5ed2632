-- generate.lua OUTPUT DEPFILE: writes the file of that name, once the description agrees with the headers.
local folder = arg[0]:match "^(.*)[/\\]"
package.path = folder .. "/?.lua"

--- Adds a line, made as by string.format if there is more than a format.
---@alias api.Writer fun(format: string, ...: any)

local inputs = { arg[0] }

---@param path string Under src.
---@return string
local function read(path)
  inputs[#inputs + 1] = folder .. "/../" .. path
  local file <close> = assert(io.open(inputs[#inputs], "rb"))
  return file:read "a"
end

--- Leaves a file that would not change, so that nothing is compiled again.
---@param path string
---@param text string
local function write(path, text)
  local old <close> = io.open(path, "rb")
  if not old or old:read "a" ~= text then assert(assert(assert(io.open(path, "wb")):write(text)):close()) end
end

local faults = require "headers"(read)
if #faults > 0 then error(table.concat(faults, "\n"), 0) end

local name, lines = arg[1]:match "[^/\\]*$", { "/* Generated from src/api/description. */" }
local generator = require "library"[name] or require "host".files[name] or require "godot.files"[name] or
  require "dotnet.files"[name]
-- An argument may have the name of a private type, such as `object`.
if name:find "%.c$" then lines[2] = '#ifdef __GNUC__\n#pragma GCC diagnostic ignored "-Wshadow"\n#endif' end
generator(function(format, ...) lines[#lines + 1] = ... and format:format(...) or format end)
write(arg[1], table.concat(lines, "\n") .. "\n")

for module in pairs(package.loaded) do inputs[#inputs + 1] = package.searchpath(module, package.path) end
for i, path in ipairs(inputs) do inputs[i] = path:gsub("\\", "/"):gsub("[ #]", "\\%0"):gsub("%$", "$$") end
write(arg[2], ("%s: %s\n"):format(arg[1]:gsub(" ", "\\ "), table.concat(inputs, " ")))
