-- Generates libwits's share of the API: the entry points, which guard, check and record a call, and the replay of each.
local model = require "model"
local fill = model.fill

--- One recorded value.
---@class api.Slot
---@field constant? string
---@field parameter? api.Parameter An argument, or a member of one.
---@field owner? api.Parameter The struct that has the member.

--- The calls whose entry point is generated, and the first call of each number.
local entries, numbered = {}, {}
for _, call in ipairs(model.calls) do
  local first = call.signature.parameters[1]
  if first and first.type.name == "runtime" and not first.optional and not call.section.library then
    assert(call.query or call.record ~= nil, call.name .. " changes a runtime, so it needs `record`")
    if call.call or call.when then entries[#entries + 1] = call end
  end
  if math.type(call.record) then
    assert(not numbered[call.record], ("%s has the record number of another call"):format(call.name))
    numbered[call.record] = call
  end
end

---@param call api.Item
---@return string
local function number_of(call) return "CALL_" .. (math.type(call.record) and call.name or call.record):upper() end

---@param parameter api.Parameter
---@return boolean
local function is_sized(parameter) return parameter.type.kind == "struct" and parameter.type.item.sized end

--- What a call records once, and what it records for each element of its arrays.
---@param call api.Item
---@return api.Slot[] once, api.Slot[] each
local function layout_of(call)
  local slots, names = {}, { {}, {} }
  for _, argument in ipairs { table.unpack(call.signature.parameters, 2) } do
    local is_recorded = argument.mode ~= "out" and argument.type.name ~= "user"
    local parts = is_sized(argument) and argument.type.item.members or { argument }
    for _, parameter in ipairs(is_recorded and parts or {}) do
      assert(parameter.type.write, ("%s: a %s cannot be recorded"):format(call.name, parameter.type.name))
      assert(not slots[parameter.name], ("%s: two things are called %s"):format(call.name, parameter.name))
      slots[parameter.name] = { parameter = parameter, owner = parameter ~= argument and argument or nil }
      table.insert(names[argument.length and 2 or 1], parameter.name)
    end
  end
  local once, each = {}, {}
  local list = once
  for word in (call.layout or table.concat(names[1], " ") .. " | " .. table.concat(names[2], " ")):gmatch "%S+" do
    local constant = word == "nil" and "wits_nil()" or
      tonumber(word) and ("wits_%s(%s)"):format(word:find "%." and "number" or "integer", word)
    assert(constant or slots[word] or word == "|", ("%s: `layout` has an unknown %s"):format(call.name, word))
    if word == "|" then list = each else list[#list + 1] = slots[word] or { constant = constant } end
    slots[word] = nil
  end
  assert(not next(slots), ("%s: `layout` lacks %s"):format(call.name, next(slots)))
  if #once == 0 and #each == 0 then once[1] = { constant = "wits_nil()" } end
  return once, each
end

---@param call api.Item
---@param suffix string
---@param template string
---@return string
local function prototype(call, suffix, template)
  local signature = call.signature
  return ("%s wits_%s%s(%s)"):format(model.c_type(signature.result), call.name, suffix,
    model.c_list(signature.parameters, template))
end

--- The call's own check takes its inputs, with the checks in place of the runtime.
---@param call api.Item
---@param checks string
---@param template string
---@return string
local function check_call(call, checks, template)
  local inputs = {}
  for i, parameter in ipairs(call.signature.parameters) do
    if i > 1 and parameter.mode ~= "out" then inputs[#inputs + 1] = parameter end
  end
  return ("wits_%s_check(%s, %s)"):format(call.name, checks, model.c_list(inputs, template))
end

---@param out api.Writer
---@param parameter api.Parameter
---@param value string
local function write_check(out, parameter, value)
  local type, name = parameter.type, parameter.name
  if parameter.length then return end -- the body checks an array
  if parameter.mode == "out" or type.name == "bytes" then
    for _, part in ipairs(parameter.mode and model.c_parameters { parameter } or {}) do
      out("    if (%s)\n        *%s = 0;", part.name, part.name)
      if not parameter.optional then out('    check_given(&checks, "%s", %s);', part.name, part.name) end
    end
  elseif is_sized(parameter) then
    out("    %s whole_%s = wits_default_%s();", type.c, name, type.name)
    out('    check_sized(&checks, &whole_%s, sizeof whole_%s, %s, "wits_default_%s");', name, name, name, type.name)
    out("    %s = &whole_%s;", name, name)
    for _, member in ipairs(type.item.members) do write_check(out, member, name .. "->" .. member.name) end
  elseif parameter.low then
    out('    check_range(&checks, "%s", (double)%s, %s, %s);', name, value, parameter.low, parameter.high)
  elseif type.check then
    out("    %s%s;", parameter.optional and ("if (%s)\n        "):format(value) or "", fill(type.check, value, name))
  end
end

---@param out api.Writer
---@param call api.Item
local function write_journal(out, call)
  local once, each = layout_of(call)
  local function values(slots, element)
    local list = {}
    for i, slot in ipairs(slots) do
      local parameter = slot.parameter or {}
      local name = slot.owner and slot.owner.name .. element .. (element == "" and "->" or ".") .. parameter.name or
        tostring(parameter.name) .. element
      list[i] = slot.constant or fill(parameter.type.write, name)
      if parameter.length and parameter.optional then
        list[i] = ("%s ? %s : wits_nil()"):format(parameter.name, list[i])
      end
    end
    return #list == 0 and "NULL, 0" or ("(const wits_value[]){%s}, %d"):format(table.concat(list, ", "), #list)
  end
  out("    if (%sjournal_is_open(&runtime->journal) &&", call.after and "checks.status == WITS_OK && " or "")
  out("        wits_journal_begin_call(&runtime->journal, %s, %s, %s)) {", number_of(call), values(once, ""),
    #each > 0 and #each .. " * count" or "0")
  if #each > 0 then
    assert(call.after, call.name .. " has an array, which its body checks, so it needs `after`")
    out "        for (size_t i = 0; i < count; i++) {"
    for _, array in ipairs(call.signature.parameters) do
      local text = is_sized(array) and "% $_i = wits_default_#();\n            sized_read(&$_i, sizeof $_i, &);" or
        "% $_i = {0};\n            if ($)\n                memcpy(&$_i, &, sizeof $_i);"
      if array.length then
        out("            %s", fill(text:gsub("&%f[,)]", "(const char *)$ + i * $_stride")
          :gsub("[%%#]", { ["%"] = array.type.c, ["#"] = array.type.name }), array.name))
      end
    end
    out("            wits_journal_arguments(&runtime->journal, %s);\n        }", values(each, "_i"))
  end
  out "        wits_journal_end_call(&runtime->journal);\n    }"
end

---@param out api.Writer
---@param call api.Item
local function write_entry(out, call)
  local parameters, result = call.signature.parameters, call.signature.result.type.name
  local body = ("wits_%s_impl(%s)"):format(call.name, model.c_list(parameters, "$name"))
  out('\n%s\n{\n    call_checks checks = begin_%s(runtime, "wits_%s");',
    prototype(call, "", "$type $name"), call.when == "outside" and "outside_callbacks" or "change", call.name)
  for _, parameter in ipairs(parameters) do write_check(out, parameter, parameter.name) end
  out("    if (checks.status != WITS_OK%s)\n        return%s;",
    call.check and " || !" .. check_call(call, "&checks", "$name") or "",
    ({ status = " checks.status", void = "" })[result] or " 0")
  if call.after then out("    checks.status = %s;", body) end
  if call.record then write_journal(out, call) end
  out("    %s%s;\n}", result == "void" and "" or "return ", call.after and "checks.status" or body)
end

--- Declares a variable for each argument, fills those in from the recorded values, and makes the call.
---@param out api.Writer
---@param call api.Item
local function write_replay(out, call)
  local once, each = layout_of(call)
  local arguments, arrays = { "runtime" }, {}
  local function assign(slots, first, element)
    for i, slot in ipairs(slots) do
      local target = slot.parameter and (slot.owner or slot.parameter).name .. element
      if target then
        out("    if (%s%d < given_count)\n        %s = %s;", first, i - 1,
          slot.owner and target .. "." .. slot.parameter.name or target,
          fill(slot.parameter.type.replay, ("given[%s%d]"):format(first, i - 1)))
      end
      if target and slot.parameter.length and slot.parameter.optional then
        out("    has_%s = given[%s%d].type != WITS_NIL;", slot.parameter.name, first, i - 1)
      end
    end
  end
  out("\nstatic void replay_%s(wits_runtime *runtime, const wits_value *given, uint32_t given_count)\n{", call.name)
  out "    (void)given, (void)given_count;"
  for _, parameter in ipairs { table.unpack(call.signature.parameters, 2) } do
    local name, type = parameter.name, parameter.type
    out("    %s %s%s = %s;", (is_sized(parameter) or parameter.length) and type.c or model.c_type(parameter), name,
      parameter.length and "_i" or "", is_sized(parameter) and "wits_default_" .. type.name .. "()" or "{0}")
    arguments[#arguments + 1] = is_sized(parameter) and "&" .. name or name
    if parameter.length then
      out("    ARRAY(%s) %s = {0};\n    bool has_%s = true;", type.c, name, name)
      arguments[#arguments] = fill(#arrays == 0 and "has_$ ? $.items : NULL, $.count, sizeof $_i" or
        "has_$ ? $.items : NULL, sizeof $_i", name)
      arrays[#arrays + 1] = name
    end
  end
  assign(once, "", "")
  if #each > 0 then
    out "    bool fits = true;"
    out("    for (uint32_t at = %d; fits && at + %d <= given_count; at += %d) {", #once, #each, #each)
    assign(each, "at + ", "_i")
    for _, name in ipairs(arrays) do out(fill("    fits = fits && array_push(&runtime->memory, &$, $_i);", name)) end
    out "    }\n    if (fits)"
  end
  out("    wits_%s(%s);", call.name, table.concat(arguments, ", "))
  for _, name in ipairs(arrays) do out("    array_free(&runtime->memory, &%s);", name) end
  out "}"
end

---@type table<string, fun(out: api.Writer)>
local files = {}

files["call_numbers.h"] = function(out)
  local last = 0
  out "#pragma once\n\ntypedef enum call_type {"
  for _, call in ipairs(entries) do
    if math.type(call.record) then
      out("    %s = %d,", number_of(call), call.record)
      last = math.max(last, call.record)
    end
  end
  out("    CALL_TYPES = %d\n} call_type;", last + 1)
end

files["bodies.h"] = function(out)
  out "#pragma once\n\n#include <wits/wits.h>\n\ntypedef struct call_checks call_checks;\n"
  for _, call in ipairs(entries) do
    out("%s;", prototype(call, "_impl", "$type"))
    if call.check then out("bool %s;", check_call(call, "call_checks *", "$type")) end
  end
end

files["entries.c"] = function(out)
  out '#include "runtime/checks.h"'
  for _, item in ipairs(model.items) do
    if item.sized and not item.section.library then
      out("\nvoid wits_init_%s(wits_%s *given, size_t size)\n{", item.name, item.name)
      out("    static const wits_%s defaults = {\n        .size = 0,", item.name)
      for _, member in ipairs(item.members) do
        if member.default then out("        .%s = %s,", member.name, member.default) end
      end
      out "    };\n    sized_init(given, size, &defaults, sizeof defaults);\n}"
    end
  end
  for _, call in ipairs(entries) do write_entry(out, call) end
end

files["replay_calls.c"] = function(out)
  local dispatch = {}
  out '#include "replay/calls.h"\n#include "runtime/runtime.h"'
  for _, call in ipairs(entries) do
    -- Calls that share a number differ in the integer that they record first, or else the first stands for all.
    local first = call.layout and call.layout:match "^%d+ "
    if (first or math.type(call.record)) and call.replayed ~= false then
      write_replay(out, call)
      dispatch[#dispatch + 1] = ("    if (type == %s%s)\n        replay_%s(runtime, given, count);"):format(
        number_of(call), first and " && count > 0 && recorded_integer(given[0]) == " .. first or "", call.name)
    end
  end
  out "\nvoid wits_replay_call(wits_runtime *runtime, call_type type, const wits_value *given, uint32_t count)\n{"
  out("%s\n}", table.concat(dispatch, "\n"))
end

return files
