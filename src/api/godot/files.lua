-- Generates the C files of the Godot extension, which src/bindings/godot builds.
local model, forms = require "model", require "godot.forms"
local help, methods, structs = require "godot.help", require "godot.methods", require "godot.structs"

local files = {} ---@type table<string, fun(out: api.Writer)>

---@param argument godot.Argument
---@return string
local function parameter_entry(argument)
  local default = (argument.default or "") ~= "" and argument.type:find "^%l" and argument.default or 0
  return ('{"%s", %s, %s, %s}'):format(argument.name or "", forms.constant(argument.type),
    argument.class and '"' .. argument.class .. '"' or "NULL", default)
end

---@param method godot.Method
---@return string
local function flags(method)
  local item, list = method.item, { "0" }
  local function add(flag, holds) list[#list + 1] = holds and flag or nil end
  add("GD_STATIC", method.is_static)
  add("GD_VOID", method.result.type == "void")
  add("GD_STATUS", method.result.class == "WitsRuntime.Status" and item.name ~= "last_status")
  -- A runtime knows by itself whether it is inside a callback.
  add("GD_OUTSIDE", item.frees or item.when == "outside" and method.class.item.name ~= "runtime")
  add("GD_CHANGES", item.call and not item.frees)
  local errors = item.errors or ""
  add("GD_MAY_BE_LATE", errors:find "stale, which is harmless" or errors:find "stale, also if")
  return table.concat(list, " | ")
end

---@param out api.Writer
---@param class godot.Class
local function write_class(out, class)
  local name = class.item.name
  for _, method in ipairs(class.methods) do
    if not method.by_hand then methods.write_body(out, method) end
  end
  out("\nstatic const gd_method %s_methods[] = {", name)
  for _, method in ipairs(class.methods) do
    local entries, required = {}, 0
    for i, argument in ipairs(method.arguments) do
      entries[i], required = parameter_entry(argument), argument.default and required or i
    end
    assert(#entries <= 12, method.name .. " has more than GD_MOST_ARGUMENTS arguments")
    out('    {"%s.%s", %s, %s, %s, %d, %d,\n     %s},', class.name, method.name, method.body, flags(method),
      parameter_entry(method.result), required, #entries,
      #entries > 0 and "(const gd_parameter[]){" .. table.concat(entries, ", ") .. "}" or "NULL")
  end
  out("    {0}};\n\nstatic const char *const %s_help[] = {", name)
  for _, line in ipairs(help(class)) do out('    "%s\\n",', (line:gsub('["\\?]', "\\%0"))) end
  out("    NULL};\n\nstatic wits_status close_%s(void *handle)\n{", name)
  local close = assert(class.close, class.name .. " has no call that `frees` it")
  out(close.signature.result.type.name == "void" and "    wits_%s(handle);\n    return WITS_OK;\n}" or
    "    return wits_%s(handle);\n}", close.name)
  out('\nconst gd_class gd_%s_class = {"%s", close_%s, %s_methods, %s_help};', name, class.name, name, name, name)
end

files["godot_methods.h"] = function(out)
  out "#pragma once\n\nextern const gd_class *const gd_classes[];\nextern const gd_constant gd_constants[];"
  out "void gd_method_close(gd_call *call);"
  for _, class in ipairs(methods.classes) do
    out("extern const gd_class gd_%s_class;", class.item.name)
    for _, method in ipairs(class.methods) do
      if not method.item.frees then out("void %s(gd_call *call);", method.body) end
    end
  end
  structs.declare(out)
end

--- Every function of the public headers, as { name, result, parameters, arguments, library }.
---@return table[]
local function public_functions()
  local list = {}
  for _, item in ipairs(model.items) do
    if item.call or item.query then
      local parameters = item.signature.parameters
      list[#list + 1] = { name = item.name, result = model.c_type(item.signature.result),
        library = item.section.library, arguments = model.c_list(parameters, "$name"),
        parameters = #parameters > 0 and model.c_list(parameters, "$type $name") or "void" }
    elseif item.sized then
      list[#list + 1] = { name = "init_" .. item.name, result = "void", library = item.section.library,
        parameters = ("wits_%s *record, size_t size"):format(item.name), arguments = "record, size" }
    end
  end
  -- `register` is a keyword of C.
  for _, each in ipairs(list) do each.member = each.name:gsub("^register$", "register_function") end
  return list
end

--- Defines each function of the other library as a call through the bridge.
---@param out api.Writer
---@param library? string The other library: nil for libwits.
local function write_forwarding(out, library)
  for _, each in ipairs(public_functions()) do
    if each.library == library then
      out("\n%s wits_%s(%s)\n{\n    %sgd_bridge.%s(%s);\n}", each.result, each.name, each.parameters,
        each.result == "void" and "" or "return ", each.member, each.arguments)
    end
  end
end

--- The extension exports none of libwits, so it and the inspector's library swap their functions in this struct.
files["godot_bridge.h"] = function(out)
  out "#pragma once\n\n#include <wits/inspector.h>\n#include <wits/wits.h>\n"
  out "typedef struct gd_functions {\n    size_t size;"
  for _, each in ipairs(public_functions()) do out("    %s (*%s)(%s);", each.result, each.member, each.parameters) end
  out "} gd_functions;\n\nextern gd_functions gd_bridge;"
end

files["godot_inspector.c"] = function(out)
  out '#include "engine.h"\n#include "godot_bridge.h"\n\ngd_functions gd_bridge;'
  write_forwarding(out, nil)
  out "\nGD_EXPORT bool wits_godot_inspector_init(gd_functions *bridge);\n"
  out "bool wits_godot_inspector_init(gd_functions *bridge)\n{"
  out "    if (bridge->size != sizeof *bridge)\n        return false;"
  for _, each in ipairs(public_functions()) do
    if each.library then out("    bridge->%s = wits_%s;", each.member, each.name) end
  end
  out "    gd_bridge = *bridge;\n    return true;\n}"
end

files["godot_methods.c"] = function(out)
  out '#include "binding.h"\n#include "godot_bridge.h"\n\n#include <math.h>\n#include <string.h>'
  structs.define(out)
  for _, class in ipairs(methods.classes) do write_class(out, class) end
  out "\nconst gd_class *const gd_classes[] = {"
  for _, class in ipairs(methods.classes) do out("    &gd_%s_class,", class.item.name) end
  out "    NULL};\n\nconst gd_constant gd_constants[] = {"
  for _, item in ipairs(model.items) do
    if item.constant and math.type(item.value) then out('    {"", "%s", %d},', item.name, item.value) end
    for _, member in ipairs(item.enum and item.members or {}) do
      out('    {"%s", "%s", %s},', forms.pascal(item.name), member.c:sub(#"WITS_" + 1), member.c)
    end
  end
  out "    {0}};\n\ngd_functions gd_bridge = {\n    .size = sizeof gd_bridge,"
  for _, each in ipairs(public_functions()) do
    if not each.library then out("    .%s = wits_%s,", each.member, each.name) end
  end
  out "};"
  write_forwarding(out, "wits-inspector")
end

return files
