-- How each name and type of the description appears in C#, and the code that converts it.
local model = require "model"

--- In `pass` and `take`, `$` is the value. `pass` may use `call`, and `take` may use `loan`.
---@class dotnet.Form
---@field name string Its type in the namespace Wits.
---@field pass? string Makes the native value.
---@field take? string Makes the C# value from the native one.
---@field is_class? boolean

local forms = {}

--- Names that System or UnityEngine would make ambiguous, or that say too little without C's prefix.
local renamed = { runtime = "WitsRuntime", grid = "WitsGrid", event = "WitsEvent", ray = "RayQuery", path = "GridPath",
  light = "GridLight", terrain = "GridTerrain", input = "InspectorInput", value_type = "ValueKind",
  game_fn = "GameFunction", read_scripts_fn = "ScriptReader" }

local keywords = [[ abstract as base bool break byte case catch char checked class const continue decimal default
  delegate do double else enum event explicit extern false finally fixed float for foreach goto if implicit in int
  interface internal is lock long namespace new null object operator out override params private protected public
  readonly ref return sbyte sealed short sizeof stackalloc static string struct switch this throw true try typeof uint
  ulong unchecked unsafe ushort using virtual void volatile while ]]

---@param name string Such as "event_type" or "MAX_STEPS".
---@return string
function forms.pascal(name)
  return (name:lower():gsub("_?(%w)(%w*)", function(first, rest) return first:upper() .. rest end))
end

---@param name string
---@return string
function forms.escaped(name) return keywords:find("%s" .. name .. "%s") and "@" .. name or name end

---@param name string
---@return string
function forms.camel(name) return forms.escaped((forms.pascal(name):gsub("^%u", string.lower))) end

---@param name string Of a type that the description declares.
---@return string
function forms.type_name(name) return renamed[name] or forms.pascal((name:gsub("_fn$", "_callback"))) end

--- Writes a documentation comment, from those of its sentences that are given.
---@param out api.Writer
---@param indent string
---@param ... string|false|nil
function forms.summary(out, indent, ...)
  local sentences = {}
  for i = 1, select("#", ...) do sentences[#sentences + 1] = select(i, ...) or nil end
  local text = table.concat(sentences, " "):gsub("[&<>]", { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;" })
  if text ~= "" then out("%s/// <summary>%s</summary>", indent, (text:gsub("`(.-)`", "<c>%1</c>"))) end
end

--- Whether a struct is only numbers that never grow, so that both layers use one type for it.
---@param item api.Item
---@return boolean
function forms.is_plain(item)
  for _, member in ipairs(item.members) do
    if member.length or not (member.type.c == "double" or (member.type.c or ""):find "^u?int%d+_t$" or
      member.type.c == "wits_vec3") then return false end
  end
  return item.by_value == true
end

local primitives = { bool = "byte", char = "byte", int32_t = "int", uint32_t = "uint", uint64_t = "ulong",
  size_t = "nuint", wits_id = "Id" }

--- The type in Wits.Native for one in C. Each is blittable, so nothing is marshalled.
---@param c_type string
---@return string
function forms.native(c_type)
  local name, stars = c_type:gsub("const ", ""):match "^([%w_]+) ?(%**)$"
  local item = (model.types[name:match "^wits_(.*)"] or {}).item or {}
  local is_shared = item.enum or item.struct and forms.is_plain(item)
  return (item.callback and "IntPtr" or is_shared and forms.type_name(item.name) or primitives[name] or name) .. stars
end

---@param name string
---@return dotnet.Form
local function same(name) return { name = name, pass = "$", take = "$" } end

---@type table<string, dotnet.Form>
local basic = {
  void = same "void", number = same "double", int = same "int", count = same "uint", bits = same "ulong",
  id = same "Id",
  boolean = { name = "bool", pass = "($ ? (byte)1 : (byte)0)", take = "$ != 0" },
  size = { name = "int", pass = "Call.Size($)", take = "checked((int)$)" },
  layers = { name = "Layer", pass = "(ulong)$", take = "(Layer)$" },
  name = { name = "string", pass = "call.Text($)", take = "Utf8.Read($)!", is_class = true },
  point_pointer = { name = "Vec3?", pass = "call.Copy($)", take = "$ == null ? (Vec3?)null : *$" },
  value = { name = "Value", pass = "$.ToNative(ref call)", take = "new Value($, loan)" },
  table = { name = "TableView", pass = "$.Pointer", take = "new TableView($, loan)" },
  world = { name = "IWorld", pass = "Wits.World.ToNative($, ref call)", is_class = true },
}

--- Whether the game makes a struct, rather than the library.
---@param item api.Item
---@return boolean
function forms.is_input(item) return item.sized and not item.output or false end

--- The form of a parameter, a member or a result, or of each element if it is an array. Nil if only Wits.Native has it.
---@param parameter api.Parameter
---@return dotnet.Form?
function forms.of(parameter)
  local type = parameter.type
  while type.base and not basic[type.name] do type = model.types[type.base] end
  local item, name = type.item, forms.type_name(type.name)
  if basic[type.name] and not (type.name == "table" and parameter.mode) then
    return basic[type.name]
  elseif type.kind == "enum" or item and item.struct and forms.is_plain(item) then
    return same(name)
  elseif type.kind == "handle" then
    return { name = name, pass = ("(%s*)call.Use($)"):format(type.c), is_class = true }
  elseif item and forms.is_input(item) then
    return { name = name, pass = "call.Copy($?.ToNative(ref call))", take = "new " .. name .. "($)", is_class = true }
  elseif type.kind == "struct" then
    return { name = name, pass = "$.Pointer", take = "new " .. name .. "($, loan)" }
  end
end

--- A form's type as a declaration has it.
---@param form dotnet.Form
---@param may_be_null? boolean
---@return string
function forms.declared(form, may_be_null) return form.name .. (form.is_class and may_be_null and "?" or "") end

return forms
