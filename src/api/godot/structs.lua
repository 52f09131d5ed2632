-- Generates the C that turns each struct into a Dictionary and back, and that calls the Callables among its members.
local model, forms = require "model", require "godot.forms"
local fill = model.fill

local structs = {}

--- The callbacks that are written by hand, as GDScript sees them.
local by_hand = {
  ["world.cast_rays"] = "(rays: Dictionary) -> PackedByteArray",
  ["world.find_path_costs"] = "(queries: Dictionary) -> PackedFloat64Array",
  ["world.find_steps"] = "(agent: int, from: Vector3) -> PackedVector3Array",
  ["config.log"] = "(level: int, message: String) -> void",
  ["config.read_scripts"] = "(root: String) -> Dictionary",
  ["inspector_config.draw"] = "() -> Array",
  ["inspector_config.describe"] = "() -> Dictionary",
  ["inspector_config.input"] = "(input: Dictionary) -> String",
}

--- The structs that a Callable gets many of at once, as a Dictionary of arrays.
local batches = { ray = true, path_query = true }

---@param member api.Parameter
---@return api.Signature?
local function signature_of(member)
  return member.signature or member.type.kind == "callback" and member.type.item.signature or nil
end

--- What a Callable is given: all but `user` and the lengths of arrays.
---@param signature api.Signature
---@return api.Parameter[]
local function handed(signature)
  local list = {}
  local as_struct = { members = signature.parameters } ---@type table
  for _, parameter in ipairs(signature.parameters) do
    if parameter.type.name ~= "user" and model.is_key(as_struct, parameter) then
      list[#list + 1] = parameter
    end
  end
  return list
end

--- The type of a struct's member in GDScript, or nil if it is no key of the Dictionary.
---@param item api.Item
---@param member api.Parameter
---@return string?
function structs.key_type(item, member)
  local signature = signature_of(member)
  if not signature then
    return forms.of(member, item) and model.is_key(item, member) and forms.type_name(member, item) or nil
  end
  if by_hand[item.name .. "." .. member.name] then return "func" .. by_hand[item.name .. "." .. member.name] end
  local words, result = {}, forms.of(signature.result)
  for i, parameter in ipairs(handed(signature)) do
    if not (forms.of(parameter) or {}).make or parameter.mode or parameter.length == "" then return nil end
    words[i] = parameter.name .. ": " .. forms.type_name(parameter)
  end
  -- A result that points to memory would not outlive the call.
  if not (result and (" void bool int float Vector3 Vector2i "):find(" " .. result.name .. " ")) then return nil end
  return ("func(%s) -> %s"):format(table.concat(words, ", "), result.name)
end

---@param item api.Item
---@param member api.Parameter
---@return string
local function callback_head(item, member)
  local signature = assert(signature_of(member))
  return ("%s gd_call_%s_%s(%s)"):format(model.c_type(signature.result), item.name, member.name,
    model.c_list(signature.parameters, "$type $name"))
end

---@param out api.Writer
---@param item api.Item
---@param member api.Parameter
local function write_callback(out, item, member)
  local signature, arguments = assert(signature_of(member)), {}
  out("\n%s\n{", callback_head(item, member))
  for i, parameter in ipairs(handed(signature)) do
    if parameter.length then forms.write_list_maker(out, parameter, parameter.name, parameter.length) end
    arguments[i] = parameter.length and parameter.name .. "_list" or fill(forms.of(parameter).make, parameter.name)
  end
  out('    gd_call call[1];\n    gd_invoke(call, gd_find_slot(user, "%s.%s"), %s, %d);', item.name, member.name,
    #arguments > 0 and "(variant[]){" .. table.concat(arguments, ", ") .. "}" or "NULL", #arguments)
  local read = forms.of(signature.result).read
  if read then out("    %s result = %s;", model.c_type(signature.result), fill(read, "&call->result", "the result")) end
  out("    gd_end(call);%s\n}", read and "\n    return result;" or "")
end

---@param out api.Writer
---@param item api.Item
local function write_reader(out, item)
  out("\nwits_%s gd_read_%s(gd_call *call, const variant *value, const char *label)\n{", item.name, item.name)
  out("    wits_%s record = %s;", item.name, item.sized and "wits_default_" .. item.name .. "()" or "{0}")
  out "    for (gd_entry entry = {0}; gd_next_entry(call, value, label, &entry);)"
  local keys, has_user = {}, false
  for _, member in ipairs(item.members) do
    local target, read = "record." .. member.name, (forms.of(member, item) or {}).read
    has_user = has_user or member.type.name == "user"
    if structs.key_type(item, member) and (signature_of(member) or read) then
      out('    %sif (strcmp(entry.key, "%s") == 0) {', #keys > 0 and "} else " or "", member.name)
      keys[#keys + 1] = member.name
      if signature_of(member) then
        out('        if (gd_read_callable(call, &entry.value, "%s.%s"))', item.name, member.name)
        out("            %s = gd_call_%s_%s;", target, item.name, member.name)
      elseif member.length then
        out("        size_t count = record.%s ? record.%s : SIZE_MAX;", member.length, member.length)
        forms.write_list_reader(out, member, "&entry.value", target)
        out("        record.%s = count;", member.length)
      elseif read then
        out("        %s = %s;", target, fill(read:gsub("&length", "&record.length"), "&entry.value", member.name))
      end
    end
  end
  out '    } else {\n        gd_fail(call, WITS_INVALID, "%s has an unknown key, \\"%s\\". Its keys are "'
  out('                "%s", label, entry.key);', table.concat(keys, ", "))
  out("    }%s\n    return record;\n}", has_user and "\n    record.user = call->made ? call->made : call->self;" or "")
end

--- Writes the C that makes a Variant of a member of `record`, and returns the expression for it.
---@param out api.Writer
---@param item api.Item
---@param member api.Parameter
---@return string?
local function make_member(out, item, member)
  local form = not signature_of(member) and structs.key_type(item, member) and forms.of(member, item)
  if not (form and form.make) or member.type.name == "bytes" then return nil end
  if not member.length then return fill(form.make, "record->" .. member.name) end
  forms.write_list_maker(out, member, "record->" .. member.name, "record->" .. member.length)
  return member.name .. "_list"
end

---@param out api.Writer
---@param item api.Item
local function write_maker(out, item)
  out("\nvariant gd_make_%s(const wits_%s *record)\n{", item.name, item.name)
  out "    variant made = gd_empty(GD_DICTIONARY);\n    if (!record)\n        return made;"
  for _, member in ipairs(item.members) do
    local made = make_member(out, item, member)
    if made then out('    gd_put(&made, "%s", %s);', member.name, made) end
  end
  out "    return made;\n}"
end

---@param out api.Writer
---@param item api.Item
local function write_columns(out, item)
  out("\nvariant gd_%s_columns(const wits_%s *records, size_t count, size_t stride)\n{", item.name, item.name)
  out "    variant made = gd_empty(GD_DICTIONARY), column;"
  for _, member in ipairs(item.members) do
    if structs.key_type(item, member) then
      out("    column = gd_list(%s, count);", forms.constant(not member.length and forms.of(member).list or "Array"))
      out "    for (size_t row = 0; row < count; row++) {"
      out("    const wits_%s *record = WITS_AT(const wits_%s, records, stride, row);", item.name, item.name)
      out('    gd_set_at(&column, row, %s);\n    }\n    gd_put(&made, "%s", column);',
        assert(make_member(out, item, member)), member.name)
    end
  end
  out "    return made;\n}"
end

---@param out api.Writer
function structs.declare(out)
  for _, item in ipairs(model.items) do
    if forms.is_dictionary(item) then
      out("wits_%s gd_read_%s(gd_call *call, const variant *value, const char *label);", item.name, item.name)
      out("variant gd_make_%s(const wits_%s *record);", item.name, item.name)
      if batches[item.name] then
        out("variant gd_%s_columns(const wits_%s *records, size_t count, size_t stride);", item.name, item.name)
      end
      for _, member in ipairs(item.members) do
        if signature_of(member) and structs.key_type(item, member) then out("%s;", callback_head(item, member)) end
      end
    end
  end
end

---@param out api.Writer
function structs.define(out)
  for _, item in ipairs(model.items) do
    if forms.is_dictionary(item) then
      for _, member in ipairs(item.members) do
        local is_generated = signature_of(member) and not by_hand[item.name .. "." .. member.name]
        if is_generated and structs.key_type(item, member) then write_callback(out, item, member) end
      end
      write_reader(out, item)
      write_maker(out, item)
      if batches[item.name] then write_columns(out, item) end
    end
  end
end

return structs
