-- How each type of the description appears in Godot, and the C that converts it.
local model = require "model"

---@class godot.Form
---@field name string Its type in GDScript.
---@field class? string The class of an object, or the enum of an int.
---@field list? string The type of an array of it, if not Array.
---@field read? string Reads the Variant at `$`, with `@` as its name in messages.
---@field make? string Makes a Variant of `$`.

local forms = {}

---@param name string Such as "event_type".
---@return string
function forms.pascal(name)
  return (name:gsub("_?(%l)(%l*)", function(first, rest) return first:upper() .. rest end))
end

---@param read string
---@param class? string
---@return godot.Form
local function integer(read, class)
  return { name = "int", class = class, list = "PackedInt64Array", read = read, make = "gd_integer((int64_t)$)" }
end

---@type table<string, godot.Form>
local basic = {
  void = { name = "void" },
  boolean = { name = "bool", read = "gd_read_boolean(call, $, @)", make = "gd_boolean($)" },
  number = { name = "float", list = "PackedFloat64Array", read = "gd_read_number(call, $, @)", make = "gd_number($)" },
  int = integer "(int32_t)gd_read_integer(call, $, @, INT32_MIN, INT32_MAX)",
  count = integer "(uint32_t)gd_read_integer(call, $, @, 0, UINT32_MAX)",
  size = integer "(size_t)gd_read_integer(call, $, @, 0, PTRDIFF_MAX)",
  bits = integer "gd_read_bits(call, $, @)",
  name = { name = "String", list = "PackedStringArray", read = "gd_read_string(call, $, @)", make = "gd_string($)" },
  bytes = { name = "PackedByteArray", read = "gd_read_bytes(call, $, @, &length)", make = "gd_bytes($, length)" },
  vec3 = { name = "Vector3", list = "PackedVector3Array", read = "gd_read_vector(call, $, @)", make = "gd_vector($)" },
  point_pointer = { name = "Vector3",
    read = "gd_keep(call, (wits_vec3[]){gd_read_vector(call, $, @)}, sizeof(wits_vec3))" },
  cell = { name = "Vector2i", read = "gd_read_cell(call, $, @)", make = "gd_cell($)" },
  value = { name = "Variant", read = "gd_read_value(call, $, @)", make = "gd_value($)" },
  labelled_value = { name = "Variant", read = "gd_read_labelled_value(call, $, @)" },
  table = { name = "Dictionary", read = "gd_read_table(call, $, @)", make = "gd_table($, GD_DICTIONARY)" },
  world = { name = "Dictionary", read = "gd_read_world_or_grid(call, $, @)" },
}

--- The form of a parameter, a member or a result, or of each element if it is an array. Nil if Godot has none.
---@param parameter api.Parameter
---@param owner? api.Item The struct or the call that it belongs to.
---@return godot.Form?
function forms.of(parameter, owner)
  local type = parameter.type
  while type.base and not basic[type.name] do type = model.types[type.base] end
  local form = basic[type.name]
  if form == basic.name then
    -- Only a runtime's scripts are read through Godot. Any other file is the system's.
    local is_file = parameter.name == "path" or parameter.name == "scripts" and owner and owner.name ~= "config"
    local read = is_file and "gd_read_file_name(call, $, @)" or form.read
    return setmetatable({ read = parameter.optional and "gd_unless_empty(" .. read .. ")" or read }, { __index = form })
  elseif form == basic.table and owner and (owner.shape or ""):find "%[%]$" and parameter.mode == "new" then
    return { name = "Array", make = "gd_table($, GD_ARRAY)" }
  elseif form then
    return form
  elseif type.kind == "enum" then
    local count = #type.item.members
    local read = type.item.flags and "gd_read_flag(call, $, @, " .. count or
      "gd_read_integer(call, $, @, 0, " .. count - 1
    return integer(("(%s)%s)"):format(type.c, read), "WitsRuntime." .. forms.pascal(type.name))
  elseif type.kind == "handle" then
    local class = "Wits" .. forms.pascal(type.name)
    return { name = class, class = class, read = ("gd_read_object(call, $, @, &gd_%s_class)"):format(type.name) }
  elseif type.kind == "struct" and type.name ~= "error" then
    local by_value = type.item.by_value or parameter.length
    local read = ("gd_read_%s(call, $, @)"):format(type.name)
    local kept = ("gd_keep(call, (%s[]){%s}, sizeof(%s))"):format(type.c, read, type.c)
    return { name = "Dictionary", read = by_value and read or kept,
      make = ("gd_make_%s(%s$)"):format(type.name, by_value and "&" or "") }
  end
end

--- Whether a struct is converted by generated functions.
---@param item api.Item
---@return boolean
function forms.is_dictionary(item)
  return item.struct ~= nil and item.name ~= "error" and (not basic[item.name] or item.name == "world")
end

--- The type in GDScript of a whole parameter.
---@param parameter api.Parameter
---@param owner? api.Item
---@return string
function forms.type_name(parameter, owner)
  local form = assert(forms.of(parameter, owner))
  return parameter.length and (form.list or "Array") or form.name
end

--- The constant in C of a type of GDScript.
---@param name string
---@return string
function forms.constant(name)
  if name:find "^Wits" then return "GD_OBJECT" end
  if name == "Variant" or name == "void" then return "GD_NIL" end
  return "GD_" .. name:gsub("([%l%d])(%u%l)", "%1_%2"):upper()
end

--- Writes the C that reads an array into `target`, and checks or sets `count`.
---@param out api.Writer
---@param parameter api.Parameter
---@param source string
---@param target string
function forms.write_list_reader(out, parameter, source, target)
  out('        %s *items = gd_read_list(call, %s, "%s", sizeof *items, &count);', parameter.type.c, source,
    parameter.name)
  out("        for (size_t i = 0; items && i < count; i++) {\n            variant each = gd_at(%s, i);", source)
  out("            items[i] = %s;", model.fill(assert(forms.of(parameter)).read, "&each", "each of " .. parameter.name))
  out("            gd_drop(&each);\n        }\n        %s = items;", target)
end

--- Writes the C that makes an array of `count` elements, in a new variable.
---@param out api.Writer
---@param parameter api.Parameter
---@param source string
---@param count string
function forms.write_list_maker(out, parameter, source, count)
  out("    variant %s_list = gd_list(%s, %s);", parameter.name, forms.constant(forms.type_name(parameter)), count)
  out("    for (size_t i = 0; i < %s; i++)\n        gd_set_at(&%s_list, i, %s);", count, parameter.name,
    model.fill(assert(forms.of(parameter)).make, source .. "[i]"))
end

return forms
