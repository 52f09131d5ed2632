-- Reads the description of the public API, in the folder `description`, for the generators.
--
-- It is a list of items, each with one sentence of documentation. Names leave out the prefix `wits_`. A signature is
-- "name(argument, ...) -> result", and returns a status if it has no arrow. An argument or a struct's member is
--
--     name: [mode] type[[length]][? or !] [low..high] [= default] [-- documentation]
--
--   type       from types.lua, or any that the description declares; if left out, the same as the name
--   mode       `new`: the caller owns it; `out`: the call fills it; `const` of a handle; `mutable` of a table or array
--   [length]   an array; with no length it has a count and a stride, and later arrays of the call share that count
--   ?  !       may be NULL, WITS_NONE or nil; a member that has no useful default
--   low..high  the range, as C expressions
--   default    C: of a member, for wits_init_*; of an argument, for languages in which it can be left out
local types = require "types"

---@class api.Parameter
---@field name string
---@field type api.Type
---@field mode? "new"|"out"|"const"|"mutable"
---@field length? string
---@field optional boolean
---@field required boolean
---@field low? string
---@field high? string
---@field default? string
---@field doc? string
---@field c? string Of a value of an enum: its name in C.
---@field signature? api.Signature Of a member that is a function.

---@class api.Signature
---@field name string
---@field parameters api.Parameter[]
---@field result api.Parameter

--- The description gives the fields up to `none`, and this file adds the rest.
---@class api.Item
---@field header? string Begins the items of a header. `library` and `path` are given for one outside libwits.
---@field call? string A function that changes something; `query`, one that does not; `method`, one only in `wits.host`.
---@field struct? string Its members follow. It may be `sized`, passed `by_value`, or an `output` although it is sized.
---@field enum? string Its values follow. In C each has the `prefix`, and with `flags` each is one bit.
---@field when? "any thread"|"deferred"|"outside" What it may do inside a callback; by default, anything.
---@field record? integer|string|false Its number in recordings, another call that shares it, or false for none.
---@field layout? string The arguments, members and constants to record; after a `|`, for each element of its arrays.
---@field after? boolean Recorded once it has succeeded, and not before it runs. It must cause no event or callback.
---@field check? boolean wits_NAME_check runs before it is recorded.
---@field replayed? false The replay makes it in another way.
---@field lent? string How long its result lasts. `frees` is set if it ends its handle, and `note` says anything else.
---@field errors? string How it fails, in the words of the C reference.
---@field lua? string|false Its name or signature in `wits.host`, if not the usual one; false if it is not there.
---@field by_hand? boolean Its method in `wits.host` is not generated.
---@field shape? string The LuaCATS type, where the C type does not tell it.
---@field none? string The message of `wits.host` when it has no answer.
---@field kind string
---@field name string
---@field doc string
---@field section api.Item Its header.
---@field signature api.Signature
---@field members api.Parameter[]
---@field [any] any

local model = { items = {}, calls = {}, types = types }

--- Replaces `$` with a C expression, and `@` with a name as a C string.
---@param template string
---@param value string
---@param name? string
---@return string
function model.fill(template, value, name)
  return (template:gsub("[$@]", { ["$"] = value, ["@"] = '"' .. tostring(name) .. '"' }))
end

---@param text string
---@return api.Parameter
local function parse_parameter(text)
  local head, doc = text:match "^(.-) %-%- (.*)$"
  local rest, default = (head or text):match "^(.-) = (.*)$"
  rest = rest or head or text
  local name, words = rest:match "^([%w_]+): (.*)$"
  words = words or rest
  local mode = words:match "^(%l+) [%l_]"
  words = words:sub(mode and #mode + 2 or 1)
  local type_name, length, mark, range = words:match "^([%w_]+)(%[?[%w_]*%]?)([?!]?) ?(.*)$"
  local low, high = range:match "^(.+)%.%.(.+)$"
  assert(types[type_name] and (low or range == ""), ('unknown type or bad range in "%s"'):format(text))
  return { name = name or type_name, type = types[type_name], mode = mode, length = length:match "%[(.*)%]",
    optional = mark == "?", required = mark == "!", low = low, high = high, default = default, doc = doc }
end

---@param text string
---@return api.Signature
function model.parse_signature(text)
  local name, list, result = text:match "^([%w_]+)%((.*)%)(.*)$"
  local parameters = {}
  for each in list:gsub("%b{}", function(braces) return braces:gsub(",", ";") end):gmatch " ?([^,]+)" do
    parameters[#parameters + 1] = parse_parameter((each:gsub(";", ",")))
  end
  return { name = name, parameters = parameters, result = parse_parameter(result:match "^ %-> (.*)" or "status") }
end

--- Whether a struct's member is a key of its Lua table. The length of another member is not.
---@param item api.Item|{ members: api.Parameter[] }
---@param member api.Parameter
---@return boolean
function model.is_key(item, member)
  for _, other in ipairs(item.members) do
    if other.length == member.name then return false end
  end
  return true
end

--- The C type of a parameter or a result; of an array, the pointer to its first element.
---@param parameter api.Parameter
---@return string
function model.c_type(parameter)
  local type, mode = parameter.type, parameter.mode
  local pointer = type.c .. (type.c:find "%*$" and "*" or " *")
  if type.kind == "handle" then
    return (mode == "const" or type.name == "table" and not mode) and "const " .. pointer or pointer
  end
  local by_pointer = parameter.length or type.kind == "struct" and not type.item.by_value
  if mode == "out" and by_pointer and not type.item.sized then return "const " .. pointer .. "*" end
  if mode == "out" or mode == "mutable" then return pointer end
  return by_pointer and "const " .. pointer or assert(type.c)
end

--- Parameters as C has them: with the count and strides of arrays, and the length of bytes.
---@param parameters api.Parameter[]
---@return { type: string, name: string }[]
function model.c_parameters(parameters)
  local list, has_count = {}, false
  local function add(type, name) list[#list + 1] = { type = type, name = name } end
  for _, parameter in ipairs(parameters) do
    add(model.c_type(parameter), parameter.name)
    if parameter.type.name == "bytes" then add(parameter.mode == "out" and "size_t *" or "size_t", "length") end
    if parameter.length == "" then
      if not has_count then add("size_t", "count") end
      has_count = true
      add("size_t", parameter.name .. "_stride")
    end
  end
  return list
end

--- A C parameter list made of a template, in which `$type` and `$name` stand for each parameter's.
---@param parameters api.Parameter[]
---@param template string
---@return string
function model.c_list(parameters, template)
  local list = {}
  for i, each in ipairs(model.c_parameters(parameters)) do list[i] = template:gsub("%$(%a+)", each):gsub("%* ", "*") end
  return table.concat(list, ", ")
end

---@param item api.Item
local function declare_type(item)
  local type = types[item.name] or {}
  types[item.name] = type
  type.name, type.kind, type.item, type.c = item.name, item.kind, item, "wits_" .. item.name
  local class = "wits.host." .. item.name:gsub("_?(%l)(%l*)", function(first, rest) return first:upper() .. rest end)
  type.lua = type.lua or item.shape or item.kind == "callback" and item.lua or nil
  if item.kind == "handle" then type.lua = type.lua or class end
  if item.kind == "struct" and not item.by_value then type.none = "!$" end
  if item.kind == "struct" and item.lua then
    type.lua = "wits.host." .. item.lua
    if item.sized and not item.output then type.read = "host_read_" .. item.name
    else type.push = "host_push_" .. item.name .. "(call, $)" end
  elseif item.kind == "enum" then
    type.lua, type.read, type.write = class, "host_read_" .. item.name, "wits_integer($)"
    type.replay = "(" .. type.c .. ")recorded_integer($)"
    type.push = "lua_pushstring(call->lua, host_" .. item.name .. "_names[$])"
    type.check = not item.flags and ("check_range(&checks, @, $, 0, %d)"):format(#item - 2) or nil
  end
end

---@param item api.Item
local function parse_item(item)
  local text = item.call or item.query or item.method or item.callback
  item.signature = text and model.parse_signature(text)
  item.members = {}
  for i = 2, #item do
    local head, doc = item[i]:match "^(.-) %-%- (.*)$"
    head = head or item[i]
    local signature = head:find "^[%w_]+%(" and model.parse_signature(head)
    item.members[i - 1] = item.enum and { name = head, doc = doc, c = "WITS_" .. item.prefix .. head:upper() } or
      signature and { name = signature.name, signature = signature, type = types.pointer, doc = doc } or
      parse_parameter(item[i])
  end
  if item.call or item.query then model.calls[#model.calls + 1], model.calls[item.name] = item, item end
end

for name, type in pairs(types) do
  type.name = name
  setmetatable(type, { __index = types[type.base] })
end

local options = " header library path constant value handle struct sized by_value output enum prefix flags callback " ..
  "call query method when record layout after check replayed lent frees note errors lua by_hand shape none "
local section
for _, part in ipairs { "runtime", "agents", "world", "debugging" } do
  for _, item in ipairs(require("description." .. part)) do
    for kind in ("header constant handle struct enum callback call query method"):gmatch "%a+" do
      if item[kind] then item.kind, item.name = kind, item[kind]:match "^[%w_.]+" end
    end
    for key in pairs(item) do
      assert(math.type(key) or (options .. "kind name "):find(" " .. key .. " "),
        ("%s has an unknown option, %s"):format(item.name, key))
    end
    assert(({ always = true, outside = true, deferred = true, ["any thread"] = true })[item.when or "always"],
      item.name .. " has an unknown `when`")
    section = item.header and item or section
    item.section, item.doc = section, assert(item[1] or item.header, item.name .. " needs a sentence of documentation")
    if item.handle or item.struct or item.enum or item.callback then declare_type(item) end
    model.items[#model.items + 1] = item
  end
end
for _, item in ipairs(model.items) do parse_item(item) end

return model
