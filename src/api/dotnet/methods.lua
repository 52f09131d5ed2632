-- Generates a class for each handle, with a method for each of its calls.
local model, forms = require "model", require "dotnet.forms"
local native, callbacks = require "dotnet.native", require "dotnet.callbacks"

--- Those in Handles.cs and Table.cs.
local by_hand = { replay_runtime = true, inspector_watch = true, grid_world = true, table_count = true,
  table_length = true, table_key = true, table_value = true, table_find = true, table_get = true }

--- The parts of a method, as they are gathered.
---@class dotnet.Method
---@field item api.Item
---@field owner? string The expression for the handle that the call is made on.
---@field parameters { text: string, default: string? }[]
---@field before string[] Statements before the native call.
---@field arguments string[] Of the native call.
---@field outputs { name: string, type: string, take: string }[]
---@field counted? string The first array, whose length the others share.
---@field error? boolean Whether the call fills a wits_error.

--- The handle whose class has the call, and the call's name there.
---@param item api.Item
---@return string, string
local function place_of(item)
  local prefix, rest = item.name:match "^(%l+)_(.*)$"
  if prefix and (model.types[prefix] or {}).kind == "handle" then return prefix, rest end
  return "runtime", item.name
end

--- The C# for the default of an argument, if it may be left out.
---@param parameter api.Parameter
---@param form dotnet.Form
---@return string?
local function default_of(parameter, form)
  local default = parameter.default or ""
  if default == "INFINITY" then return "double.PositiveInfinity" end
  if tonumber(default) or default == "true" or default == "false" then return default end
  for _, member in ipairs(parameter.type.kind == "enum" and parameter.type.item.members or {}) do
    if member.c == default then return form.name .. "." .. forms.pascal(member.name) end
  end
  return (parameter.optional or default:find "^{[0, ]*}$") and "default" or nil
end

---@param method dotnet.Method
---@param parameter api.Parameter
local function add_output(method, parameter)
  local type, name, c_type = parameter.type, "out_" .. parameter.name, native.type(parameter):sub(1, -2)
  local form = forms.of(parameter)
  table.insert(method.before, ("%s %s = default;"):format(c_type, name))
  table.insert(method.arguments, "&" .. name)
  if type.name == "error" then
    method.error = true
  elseif type.name == "bytes" then
    table.insert(method.before, "nuint length = 0;")
    table.insert(method.arguments, "&length")
    table.insert(method.outputs, { name = parameter.name, type = "byte[]",
      take = ("new ReadOnlySpan<byte>(%s, checked((int)length)).ToArray()"):format(name) })
  else
    local is_sized = type.item and type.item.sized
    if is_sized then
      table.insert(method.before, ("Api.wits_init_%s(&%s, (nuint)sizeof(%s));"):format(type.name, name, c_type))
    end
    table.insert(method.outputs, { name = parameter.name, type = assert(form).name,
      take = model.fill(assert(form).take, is_sized and "&" .. name or name) })
  end
end

---@param method dotnet.Method
---@param parameter api.Parameter
---@param form dotnet.Form
local function add_array(method, parameter, form)
  local name, c_type = forms.camel(parameter.name), forms.native(parameter.type.c)
  local array = "native_" .. parameter.name
  if method.counted and parameter.length == "" then
    table.insert(method.before, ("Call.MatchLength(%s.Length, %s.Length, %s, nameof(%s));")
      :format(name, method.counted, tostring(parameter.optional), name))
  end
  if form.pass == "$" then
    array = ("call.Copy(%s)"):format(name)
  else
    local pass = parameter.type.item and parameter.type.item.sized and
      "Call.Given($, nameof(" .. name .. ")).ToNative(ref call)"
    table.insert(method.before,
      ("var %s = (%s*)call.Allocate(%s.Length, sizeof(%s));"):format(array, c_type, name, c_type))
    table.insert(method.before, ("for (int i = 0; i < %s.Length; i++)"):format(name))
    -- The compiler cannot use the indexer of Mono's own ReadOnlySpan.
    local element = ("MemoryMarshal.GetReference(%s.Slice(i))"):format(name)
    table.insert(method.before, ("    %s[i] = %s;"):format(array, model.fill(pass or assert(form.pass), element)))
  end
  table.insert(method.arguments, array)
  if parameter.length == "" then
    if not method.counted then table.insert(method.arguments, ("(nuint)%s.Length"):format(name)) end
    table.insert(method.arguments, ("(nuint)sizeof(%s)"):format(c_type))
    method.counted = method.counted or name
  end
end

---@param method dotnet.Method
---@param parameter api.Parameter
local function add_input(method, parameter)
  local name, item = forms.camel(parameter.name), method.item
  local delegate, thunk = callbacks.of(parameter, item)
  local type, default
  if parameter.type.name == "user" then
    return table.insert(method.arguments, "user")
  elseif delegate then
    type = delegate .. (parameter.optional and "?" or "")
    if method.before[1] ~= "void* user = null;" then table.insert(method.before, 1, "void* user = null;") end
    table.insert(method.before,
      ("var native_%s = call.Function(%s, Thunks.%s, ref user);"):format(parameter.name, name, thunk))
    table.insert(method.arguments, "native_" .. parameter.name)
  elseif parameter.type.name == "bytes" then
    type = "ReadOnlySpan<byte>"
    table.insert(method.arguments, ("call.Copy(%s), (nuint)%s.Length"):format(name, name))
  else
    local form = assert(forms.of(parameter), "no form for " .. parameter.name)
    default = default_of(parameter, form)
    if parameter.length then
      assert(parameter.mode ~= "mutable", "no form for an array that the call fills")
      type = ("ReadOnlySpan<%s>"):format(form.name)
      add_array(method, parameter, form)
    else
      type = forms.declared(form, default ~= nil)
      local value = form.is_class and (not default and ("Call.Given(%s, nameof(%s))"):format(name, name) or
        parameter.default == "{}" and ("(%s ?? new %s())"):format(name, form.name))
      table.insert(method.arguments, model.fill(form.pass, value or name))
      if parameter.type.kind == "handle" then method.owner = method.owner or name end
    end
  end
  table.insert(method.parameters, { text = type .. " " .. name, default = default })
end

--- The method's result type, and the statements that make the native call and return.
---@param method dotnet.Method
---@return string, string[]
local function finish(method)
  local item, outputs, result = method.item, method.outputs, method.item.signature.result
  local invoke = ("Api.wits_%s(%s)"):format(item.name, table.concat(method.arguments, ", "))
  local form, lines = assert(forms.of(result), "no form for the result"), {}
  local is_status = form.name == "Status" and item.name ~= "last_status"
  local errors = item.errors or ""
  local may_be_late = errors:find "stale, which is harmless" or errors:find "stale, also if"
  if is_status and not may_be_late and #outputs == 1 then
    return outputs[1].type,
      { ("call.Check(%s);"):format(invoke), "var loan = call.Lend();", ("return %s;"):format(outputs[1].take) }
  end
  local type, take = forms.declared(form, result.optional), form.take
  lines[1] = type == "void" and invoke .. ";" or ("var answer = %s;"):format(invoke)
  if is_status then
    type, take = may_be_late and "bool" or "void", "call.CheckUnlessLate($)"
    lines[1] = may_be_late and lines[1] or ("call.Check(%s);"):format(invoke)
  elseif result.type.kind == "struct" and form.take ~= "$" and result.optional then
    type, take = form.name .. "?", ("$ == null ? (%s?)null : %s"):format(form.name, take)
  elseif not result.optional and (native.type(result):find "%*$" or form.name == "Id" and item.errors) then
    lines[2] = ("if (answer == %s)"):format(form.name == "Id" and "Id.None" or "null")
    lines[3] = ("    throw call.Failure(%s);"):format(method.error and "&out_error" or "")
    if result.mode == "new" then take = ("call.Adopt(new %s(), $)"):format(form.name) end
  end
  lines[#lines + 1] = ("var loan = call.%s();"):format(result.type.name == "event" and "LendEvent" or "Lend")
  for _, output in ipairs(outputs) do
    local name = forms.camel(output.name)
    table.insert(method.parameters, { text = ("out %s %s"):format(output.type, name) })
    lines[#lines + 1] = ("%s = %s;"):format(name, output.take)
  end
  if (item.note or ""):find "^keeps" and result.mode ~= "new" then
    -- A function that is set under a name replaces only the one of that name.
    local key = (method.parameters[1] or { text = "" }).text:match "^string (.*)"
    lines[#lines + 1] = ('call.Keep("%s"%s);'):format(item.name, key and " + " .. key or "")
  end
  if type ~= "void" then lines[#lines + 1] = ("return %s;"):format(model.fill(assert(take), "answer")) end
  return type, lines
end

---@param item api.Item
---@return string
local function method_text(item)
  local class, name = place_of(item)
  local method = { item = item, parameters = {}, before = {}, arguments = {}, outputs = {} } ---@type dotnet.Method
  local parameters = item.signature.parameters
  for i, parameter in ipairs(parameters) do
    if i == 1 and parameter.type.name == class then
      method.owner, method.arguments[1] = "this", ("(wits_%s*)%s"):format(class,
        class == "runtime" and item.call and "Writable" or "Pointer")
    else
      (parameter.mode == "out" and add_output or add_input)(method, parameter)
    end
  end
  local is_const = method.owner and parameters[1].mode == "const"
  -- A runtime knows by itself whether it is inside a callback.
  if item.when == "outside" and class ~= "runtime" then
    table.insert(method.before, 1,
      ('Visit.Refuse("%s"%s);'):format(forms.pascal(name), class == "inspector" and "" or ", inspectorMay: true"))
  end
  if item.name == "tick" or class == "replay" and item.when == "outside" then
    table.insert(method.before, "Home.Events.End();")
  end
  local type, lines = finish(method)
  local body = table.concat(table.move(lines, 1, #lines, #method.before + 1, method.before), "\n                ")
  if select(2, body:gsub("%f[%w]loan%f[%W]", "%0")) == 1 then body = body:gsub("%s*var loan = [^;]*;", "") end
  local declared, has_default = {}, true
  for i = #method.parameters, 1, -1 do
    local each = method.parameters[i]
    has_default = has_default and each.default ~= nil
    declared[i] = each.text .. (has_default and " = " .. each.default or "")
  end
  local block = ("{\n            var call = new Call(%s%s);\n            try\n            {\n                %s\n" ..
    "            }\n            finally\n            {\n                call.End();\n            }\n        }")
    :format(method.owner or "null", is_const and ", changes: false" or "", body)
  local head = ("        public %s%s %s"):format(method.owner == "this" and "" or "static ", type, forms.pascal(name))
  if is_const and method.owner == "this" and #parameters == 1 then
    return ("%s\n        {\n            get\n            %s\n        }\n"):format(head, (block:gsub("\n", "\n    ")))
  end
  return ("%s(%s)\n        %s\n"):format(head, table.concat(declared, ", "), block)
end

---@param out api.Writer
---@param item api.Item
local function write_method(out, item)
  if item.frees then
    local is_void = item.signature.result.type.name == "void"
    out "        private protected override Status Free(void* handle)\n        {"
    out(is_void and "            Api.wits_%s((%s)handle);\n            return Status.Ok;" or
      "            return Api.wits_%s((%s)handle);", item.name, native.type(item.signature.parameters[1]))
    return out "        }\n"
  end
  -- The build goes on without the method, and the binding's tests name the call.
  local ok, text = pcall(method_text, item)
  if not ok then return out("        // Only Wits.Native has wits_%s: %s.\n", item.name, (text:gsub("^.*: ", ""))) end
  forms.summary(out, "        ", item.doc, text:find "CheckUnlessLate" and "False if nothing is waiting for it.",
    item.when == "outside" and "A callback may not call it.")
  out("%s", text)
end

---@param out api.Writer
return function(out)
  out "namespace Wits\n{"
  for _, handle in ipairs(model.items) do
    if handle.handle then
      local class = forms.type_name(handle.name)
      forms.summary(out, "    ", handle.doc)
      out("    public sealed unsafe partial class %s : Handle\n    {\n        internal %s() { }\n", class, class)
      for _, item in ipairs(model.calls) do
        if place_of(item) == handle.name and not by_hand[item.name] then write_method(out, item) end
      end
      out "    }\n"
    end
  end
  out "}"
end
