-- Generates the C of `wits.host`: its plain methods, and the Lua form of each struct and enum.
local model = require "model"
local fill, is_key = model.fill, model.is_key

--- A function of `wits.host`.
---@class api.Method
---@field item api.Item
---@field class? api.Item The handle that it is a method of.
---@field name string As a game writes it: "ai:tick".
---@field c string Its function in src/module.
---@field arguments api.Parameter[] What the game passes, after `self`.
---@field answer api.Parameter The argument that the call fills, or else its result.

local host = { methods = {}, files = {} } ---@type { methods: api.Method[], files: table<string, fun(out: api.Writer)> }

for _, item in ipairs(model.items) do
  if item.signature and not item.callback and item.lua ~= false and item.section.lua ~= false then
    local signature = item.lua and item.lua:find "%(" and model.parse_signature(item.lua) or item.signature
    local method = { item = item, arguments = {}, answer = signature.result }
    for i, parameter in ipairs(signature.parameters) do
      if i == 1 and parameter.type.kind == "handle" then method.class = parameter.type.item
      elseif parameter.mode ~= "out" and parameter.type.name ~= "user" then table.insert(method.arguments, parameter)
      elseif parameter.mode == "out" and parameter.type.name ~= "error" then method.answer = parameter end
    end
    local name = item.lua and item.lua:match "^[%w_]+" or item.frees and "close" or
      item.name:gsub("^" .. (method.class or { name = "" }).name .. "_", ""):gsub("^get_", "")
    method.name = method.class and method.class.lua .. ":" .. name or "host." .. name
    method.c = "host_" .. method.name:gsub("^host%.", "module_"):gsub(":", "_")
    host.methods[#host.methods + 1] = method
  end
end

local selves = { runtime = "runtime", grid = "grid", problem = "problem", replay = "ai->replay" } -- in a host_call

--- Sets `target` to the Lua value at `index`. Bytes also set `length`.
---@param parameter api.Parameter
---@param target string
---@param index string|integer
---@param label string
---@return string
local function read(parameter, target, index, label)
  if parameter.type.name == "bytes" then
    return ('%s = host_bytes(call, %s, "%s", &%slength);'):format(target, index, label, target:match "^.*%." or "")
  end
  return ('%s = %s(call, %s, "%s");'):format(target, parameter.type.read, index, label)
end

--- Declares a variable for an argument, and reads it. Returns what the C function is passed.
---@param out api.Writer
---@param parameter api.Parameter
---@param index integer
---@param first_array? string
---@return string
local function write_argument(out, parameter, index, first_array)
  local name, type = parameter.name, parameter.type
  local is_struct = type.kind == "struct" and not type.item.by_value
  -- A path's cost that is left out means no route, which its reader knows.
  local if_given = (parameter.optional or parameter.default) and type.name ~= "path_cost" and
    ("if (!lua_isnil(call->lua, %d)) "):format(index) or ""
  if parameter.length then
    out("    %s *%s = NULL;\n    %s{", type.c, name, if_given)
    out('        %s = host_list_room(call, %d, "%s", sizeof *%s, &%s);', name, index, name, name,
      first_array and "length" or "count")
    if first_array then out('        host_check_length(call, "%s", length, "%s", count);', name, first_array) end
    out "        int top = lua_gettop(call->lua);"
    out "        for (size_t i = 0; i < count; lua_settop(call->lua, top), i++) {"
    out("            lua_geti(call->lua, %d, (lua_Integer)i + 1);", index)
    out("            %s\n        }\n    }", read(parameter, name .. "[i]", "top + 1", "each of " .. name))
    return fill(first_array and "$, sizeof *$" or "$, count, sizeof *$", name)
  end
  out("    %s %s = %s;", is_struct and type.c or model.c_type(parameter), name,
    is_struct and "wits_default_" .. type.name .. "()" or parameter.default or "{0}")
  out("    %s%s", if_given, read(parameter, name, index, is_struct and "the " .. name or name))
  return is_struct and "&" .. name or type.name == "bytes" and name .. ", length" or name
end

---@param out api.Writer
---@param method api.Method
local function write_method(out, method)
  local item, answer, passed, first_array = method.item, method.answer, {}, nil
  local result, type = item.signature.result, answer.type
  out("\nstatic int %s(host_call *call)\n{", method.c)
  out "    size_t count = 0, length = 0;\n    (void)count, (void)length;"
  out('    _Static_assert(%d < HOST_ARGUMENTS, "the stack is padded for every argument");', #method.arguments)
  for i, parameter in ipairs(method.arguments) do
    passed[parameter.name] = write_argument(out, parameter, method.class and i + 1 or i, first_array)
    first_array = first_array or parameter.length and parameter.name
  end
  local value, arguments = "returned", {}
  if answer.mode == "out" then
    local is_sized = type.kind == "struct" and type.item.sized
    out("    %s answer = %s;", model.c_type(answer):sub(1, -2),
      is_sized and "wits_default_" .. type.name .. "()" or "{0}")
    value = is_sized and "&answer" or "answer"
    passed[answer.name] = type.name == "bytes" and "&answer, &length" or "&answer"
  end
  for i, parameter in ipairs(item.signature.parameters) do
    arguments[i] = passed[parameter.name] or ("call->" .. selves[parameter.type.name])
  end
  out("    %swits_%s(%s);", result.type.name == "void" and "" or model.c_type(result) .. " returned = ", item.name,
    table.concat(arguments, ", "))
  if not type.push and type.name ~= "bytes" or type.name == "status" then
    return out("    return host_result(call, %s);\n}", type.name == "void" and "WITS_OK" or "returned")
  end
  local none = answer.mode ~= "out" and (type.none or answer.optional and "!$") or item.none and type.none
  if result.type.name == "status" then
    out "    if (returned != WITS_OK)\n        return host_result(call, returned);"
  end
  if answer.mode == "out" and result.type.name == "boolean" then none = "!returned" end
  if none then
    out("    if (%s)\n        return host_fail(call, %s);", fill(none, value),
      item.none and '"' .. item.none .. '"' or answer.optional and "NULL" or "wits_last_error(call->runtime)")
  end
  if type.name == "bytes" then return out "    return host_bytes_result(call, WITS_OK, answer, length);\n}" end
  out("    %s;\n    return 1;\n}", fill(type.push, value))
end

--- A table's keys are laid over the struct's defaults. One with no reader, such as a callback, is left to the caller.
---@param out api.Writer
---@param item api.Item
local function write_reader(out, item)
  out "{\n    static const char *const keys[] = {"
  for _, member in ipairs(item.members) do
    if member.type.lua and is_key(item, member) then out('        "%s",', member.name) end
  end
  out("        NULL};\n    wits_%s record = wits_default_%s();", item.name, item.name)
  out "    index = lua_absindex(call->lua, index);\n    host_check_keys(call, index, field, keys);"
  for _, member in ipairs(item.members) do
    if member.length then
      out('    if (host_has_key(call, index, "%s")) {\n        int list = lua_gettop(call->lua);', member.name)
      out('        %s *items = host_list_room(call, list, "%s", sizeof *items, &record.%s);', member.type.c,
        member.name, member.length)
      out("        for (size_t i = 0; i < record.%s; lua_settop(call->lua, list + 1), i++) {", member.length)
      out "            lua_geti(call->lua, list, (lua_Integer)i + 1);"
      out("            %s\n        }", read(member, "items[i]", "list + 2", "each of " .. member.name))
      out("        record.%s = items;\n    }", member.name)
    elseif is_key(item, member) and (member.type.read or member.type.name == "bytes") then
      out('    if (host_has_key(call, index, "%s"))\n        %s', member.name,
        read(member, "record." .. member.name, "lua_gettop(call->lua)", member.name))
    end
  end
  out "    return record;\n}"
end

--- What is lent is copied before any Lua value is made: see host_copy.
---@param out api.Writer
---@param item api.Item
local function write_pusher(out, item)
  out("{\n    wits_%s record = *lent;", item.name)
  for _, member in ipairs(item.members) do
    if member.length then
      out("    record.%s = host_copy(call, lent->%s, lent->%s * sizeof *lent->%s);", member.name, member.name,
        member.length, member.name)
    end
  end
  out "    lua_newtable(call->lua);"
  for _, member in ipairs(item.members) do
    if member.length then
      out("    lua_createtable(call->lua, (int)record.%s, 0);", member.length)
      out("    for (size_t i = 0; i < record.%s; i++) {", member.length)
      out("        %s;", fill(member.type.push, "record." .. member.name .. "[i]"))
      out "        lua_rawseti(call->lua, -2, (lua_Integer)i + 1);\n    }"
    elseif member.type.name ~= "size" then
      out("    %s;", fill(member.type.push, "record." .. member.name))
    end
    if member.type.name ~= "size" then out('    lua_setfield(call->lua, -2, "%s");', member.name) end
  end
  out "}"
end

--- The function that converts a struct or an enum, if it has one.
---@param item api.Item
---@return string?
local function converter(item)
  local type = (item.enum or item.struct and item.lua) and not item.section.library and model.types[item.name]
  return type and (type.read and ("%s %s(host_call *call, int index, const char *field)"):format(type.c, type.read) or
    ("void host_push_%s(host_call *call, const %s *lent)"):format(item.name, type.c)) or nil
end

host.files["host_methods.h"] = function(out)
  out "#pragma once\n\nextern const host_method host_module_methods[];"
  for _, item in ipairs(model.items) do
    if converter(item) then out("%s;", converter(item)) end
    if converter(item) and item.enum then out("extern const char *const host_%s_names[];", item.name) end
    if item.handle and item.lua then out("extern const host_method host_%s_methods[];", item.lua) end
  end
  for _, method in ipairs(host.methods) do
    if method.item.by_hand or method.item.method then out("HOST_HIDDEN int %s(host_call *call);", method.c) end
  end
end

host.files["host_methods.c"] = function(out)
  out '#include "host.h"\n\n#include <math.h>'
  for _, item in ipairs(model.items) do
    if converter(item) and item.enum then
      out("\nconst char *const host_%s_names[] = {", item.name)
      for _, member in ipairs(item.members) do out('    "%s",', member.name) end
      out("    NULL};\n\n%s\n{\n    return (wits_%s)(%shost_choice(call, index, field, host_%s_names));\n}",
        converter(item), item.name, item.flags and "1 << " or "", item.name)
    elseif converter(item) then
      out("\n%s", converter(item));
      (model.types[item.name].read and write_reader or write_pusher)(out, item)
    end
  end
  local classes = {}
  for _, method in ipairs(host.methods) do
    local class = method.class and method.class.lua or "module"
    if not classes[class] then classes[#classes + 1], classes[class] = class, "" end
    -- host_define_class gives every class its `close`.
    if not method.name:find ":close$" then
      if not method.item.by_hand and not method.item.method then write_method(out, method) end
      classes[class] = classes[class] .. ('    {"%s", %s},\n'):format(method.name, method.c)
    end
  end
  for _, class in ipairs(classes) do
    out("\nconst host_method host_%s_methods[] = {\n%s    {NULL, NULL}};", class, classes[class])
  end
end

return host
