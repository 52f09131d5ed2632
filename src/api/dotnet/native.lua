-- Generates the C API as it is, in the namespace Wits.Native, and the enums and plain structs that both layers use.
local model, forms = require "model", require "dotnet.forms"

local native = {}

---@param parameters api.Parameter[]
---@return string
function native.parameters(parameters)
  local list = {}
  for i, each in ipairs(model.c_parameters(parameters)) do
    list[i] = forms.native(each.type) .. " " .. forms.escaped(each.name)
  end
  return table.concat(list, ", ")
end

---@param parameter api.Parameter
---@return string
function native.type(parameter) return forms.native(model.c_type(parameter)) end

---@param out api.Writer
---@param name string
---@param signature api.Signature
local function write_delegate(out, name, signature)
  out("    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]\n    public unsafe delegate %s %s(%s);\n",
    native.type(signature.result), name, native.parameters(signature.parameters))
end

---@param out api.Writer
---@param item api.Item
local function write_struct(out, item)
  forms.summary(out, "    ", item.doc)
  out("    public unsafe struct wits_%s\n    {%s", item.name, item.sized and "\n        public nuint size;" or "")
  for _, member in ipairs(item.members) do
    local name, length = forms.escaped(member.name), member.length or ""
    forms.summary(out, "        ", member.doc)
    if member.signature or member.type.name == "union" then
      out("        public %s %s;", member.signature and "IntPtr" or "wits_" .. item.name .. "_union", name)
    elseif length:find "^[%d%u]" then
      out("        public fixed %s %s[%s];", forms.native(member.type.c), name,
        tonumber(length) or ("Constants." .. forms.pascal((length:gsub("^WITS_", "")))))
    else
      for _, each in ipairs(model.c_parameters { member }) do
        out("        public %s %s;", forms.native(each.type), forms.escaped(each.name))
      end
    end
  end
  out "    }\n"
  for _, member in ipairs(item.members) do
    if member.signature then write_delegate(out, ("wits_%s_%s_fn"):format(item.name, member.name), member.signature) end
  end
end

---@param out api.Writer
---@param item api.Item
local function write_import(out, item)
  local signature = item.signature
  forms.summary(out, "        ", signature and item.doc or "Sets every member to its default.",
    item.lent and ("The result lasts %s."):format(item.lent))
  out("        [DllImport(%s, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]",
    "Libraries." .. forms.pascal((item.section.library or "wits"):gsub("^wits%-", ""):gsub("%W", "_")))
  if signature then
    out("        public static extern %s wits_%s(%s);\n", native.type(signature.result), item.name,
      native.parameters(signature.parameters))
  else
    out("        public static extern void wits_init_%s(wits_%s* record, nuint size);\n", item.name, item.name)
  end
end

---@param out api.Writer
---@param item api.Item
local function write_enum(out, item)
  forms.summary(out, "    ", item.doc)
  out('    [NativeName("wits_%s")]%s', item.name, item.flags and "\n    [Flags]" or "")
  out("    public enum %s\n    {", forms.type_name(item.name))
  for i, member in ipairs(item.members) do
    forms.summary(out, "        ", member.doc)
    out('        [NativeName("%s")] %s = %d,', member.c, forms.pascal(member.name), item.flags and 1 << i - 1 or i - 1)
  end
  out "    }\n"
end

---@param out api.Writer
---@param item api.Item
local function write_plain_struct(out, item)
  local name, parameters, fields, arguments = forms.type_name(item.name), {}, {}, {}
  forms.summary(out, "    ", item.doc)
  out('    [NativeName("wits_%s")]\n    public partial struct %s : IEquatable<%s>\n    {', item.name, name, name)
  for i, member in ipairs(item.members) do
    fields[i], arguments[i] = forms.pascal(member.name), forms.camel(member.name)
    parameters[i] = native.type(member) .. " " .. arguments[i]
    forms.summary(out, "        ", member.doc)
    out('        [NativeName("%s")] public %s %s;', member.name, native.type(member), fields[i])
  end
  local list = table.concat(fields, ", ")
  out("\n        public %s(%s) => (%s) = (%s);", name, table.concat(parameters, ", "), list,
    table.concat(arguments, ", "))
  out("        public readonly bool Equals(%s other) => (%s) == (%s);", name, list, (list:gsub("%w+", "other.%0")))
  out("        public override readonly bool Equals(object? obj) => obj is %s other && Equals(other);", name)
  out("        public override readonly int GetHashCode() => (%s).GetHashCode();", list)
  out('        public override readonly string ToString() => FormattableString.Invariant($"(%s)");',
    (list:gsub("%w+", "{%0}")))
  out("        public static bool operator ==(%s a, %s b) => a.Equals(b);", name, name)
  out("        public static bool operator !=(%s a, %s b) => !a.Equals(b);\n    }\n", name, name)
end

---@param out api.Writer
function native.write(out)
  out "namespace Wits\n{\n    /// <summary>The constants of the C headers.</summary>"
  out "    public static class Constants\n    {"
  for _, item in ipairs(model.items) do
    if item.constant then
      local kind = math.type(item.value)
      local type = kind == "float" and "double" or not kind and "string" or item.value < 1 << 31 and "int" or "long"
      forms.summary(out, "        ", item.doc)
      out('        [NativeName("WITS_%s")] public const %s %s = %s;', item.name, type, forms.pascal(item.name),
        (kind == "float" and "%.17g" or "%q"):format(item.value))
    end
  end
  out "    }\n"
  for _, item in ipairs(model.items) do
    if item.enum then write_enum(out, item) end
    if item.struct and forms.is_plain(item) then write_plain_struct(out, item) end
  end
  out "}\n\nnamespace Wits.Native\n{"
  for _, item in ipairs(model.items) do
    if item.handle or item.callback then forms.summary(out, "    ", item.doc) end
    if item.handle then out("    public struct wits_%s { }\n", item.name) end
    if item.callback then write_delegate(out, "wits_" .. item.name, item.signature) end
    if item.struct and not forms.is_plain(item) then write_struct(out, item) end
  end
  out "    /// <summary>Every function of the C API. A bool is a byte, and a string is UTF-8.</summary>"
  out "    public static unsafe class Api\n    {"
  for _, item in ipairs(model.items) do
    if item.call or item.query or item.sized then write_import(out, item) end
  end
  out "    }\n}"
end

return native
