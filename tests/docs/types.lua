-- Reads the LuaCATS types into classes, each a list of members that can also be looked up by name.
local tools = dofile "tests/docs/tools.lua"

-- Splits "TYPE words" at the first space that is outside brackets and not part of a function's results.
local function split_type(text)
  local function mask(part) return ("_"):rep(#part) end
  local cut = text:gsub("%b()", mask):gsub("%b<>", mask):find("[^:,] ")
  return text:sub(1, cut or -1), cut and text:sub(cut + 2) or ""
end

local classes, aliases = {}, {}

local function add(class, member)
  table.insert(class, member)
  class.members[member.name] = member
end

local function read(path)
  local class, locals, words = nil, {}, {}
  for line in io.lines(path) do
    local name, parent = line:match("^%-%-%-@class ([%w.]+):? ?([%w.]*)")
    local key, optional, rest = line:match("^%-%-%-@field ([%w_]+)(%??) (.*)")
    local owner, separator, method, parameters = line:match("^function (%w+)([.:])([%w_]+)(%b())")
    if name then
      class = classes[name] or { members = {} }
      class.parent = class.parent or parent ~= "" and parent or nil
      classes[name] = class
    elseif key then
      local type, meaning = split_type(rest)
      local is_optional = optional ~= "" or type:find("%?$") or type:find("|nil$")
      add(class, { name = key, type = type, meaning = meaning, is_optional = is_optional })
    elseif line:find("^%-%-%-@alias") then
      local alias, type = line:match("@alias (%S+) ?(.*)")
      aliases[#aliases + 1] = { name = alias, type = split_type(type) }
    elseif line:find("^%-%-%-|") then
      local last = aliases[#aliases]
      last.type = (last.type .. "|" .. line:match("| (%S+)")):gsub("^|", "")
    elseif line:find("^local %w+ = {}") then
      locals[line:match("^local (%w+)")] = class
    elseif method and locals[owner] then
      local meaning = table.concat(words, " ")
      add(locals[owner], { name = method, separator = separator, parameters = parameters, meaning = meaning })
    elseif line:find("^%-%-%-[^@|]") then
      words[#words + 1] = line:match("^%-%-%- ?(.*)")
    elseif line == "" then
      words = {}
    end
  end
end

-- That of the `wits` module comes first, as its members are the commonest.
read "lua/wits/types/wits.lua"
for path in tools.shell("LC_ALL=C ls lua/wits/types/*.lua"):gmatch("[^\n]+") do
  if not path:find("/wits.lua$") and not path:find("/host") then read(path) end
end

return { classes = classes, aliases = aliases }
