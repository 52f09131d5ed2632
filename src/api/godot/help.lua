-- Generates the pages of the classes in Godot's editor help, as XML.
local model, forms, structs = require "model", require "godot.forms", require "godot.structs"

---@param text string
---@return string
local function markup(text)
  return (text:gsub("[&<>]", { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;" }):gsub("`wits_", "`")
    :gsub("`(.-)`", "[code]%1[/code]"))
end

---@param argument godot.Argument
---@return string
local function type_attributes(argument)
  local enum = argument.type == "int" and argument.class and (' enum="%s"'):format(argument.class) or ""
  return ('type="%s"%s'):format(argument.type, enum)
end

local empty = { int = "0", float = "0.0", bool = "false", String = "&quot;&quot;", Dictionary = "{}", Array = "[]" }

---@param argument godot.Argument
---@return string
local function default_text(argument)
  if argument.default ~= "" then return (argument.default:gsub("^WITS_", ""):gsub("INFINITY", "INF")) end
  return empty[argument.type] or forms.constant(argument.type):find "OBJECT" and "null" or
    argument.type == "Variant" and "null" or argument.type .. "()"
end

--- Lists the keys of a parameter that is a struct.
---@param add fun(line: string)
---@param parameter? api.Parameter
---@param heading string
local function add_keys(add, parameter, heading)
  local item = parameter and parameter.type.item
  if not (item and forms.is_dictionary(item)) then return end
  add(("[b]Keys of %s:[/b]"):format(heading))
  for _, member in ipairs(item.members) do
    local type = structs.key_type(item, member)
    local default = member.default and not member.default:find "WITS_" and " = " .. member.default or ""
    if type then add(markup(("- `%s: %s%s` %s"):format(member.name, type, default, member.doc or ""))) end
  end
  for _, member in ipairs(item.members) do add_keys(add, member, "[code]" .. member.name .. "[/code]") end
end

---@param add fun(line: string)
---@param method godot.Method
local function add_method(add, method)
  add(('<method name="%s"%s>'):format(method.name, method.is_static and ' qualifiers="static"' or ""))
  add(("<return %s />"):format(type_attributes(method.result)))
  for i, argument in ipairs(method.arguments) do
    add(('<param index="%d" name="%s" %s%s />'):format(i - 1, argument.name, type_attributes(argument),
      argument.default and (' default="%s"'):format(default_text(argument)) or ""))
  end
  add("<description>" .. markup(method.doc))
  for _, argument in ipairs(method.arguments) do
    add_keys(add, argument.parameter, "[param " .. argument.name .. "]")
  end
  add_keys(add, method.result.parameter, "the result")
  add "</description></method>"
end

---@param add fun(line: string)
local function add_constants(add)
  add "<constants>"
  for _, item in ipairs(model.items) do
    if item.constant and math.type(item.value) then
      add(('<constant name="%s" value="%d">%s</constant>'):format(item.name, item.value, markup(item.doc)))
    end
    for i, member in ipairs(item.enum and item.members or {}) do
      add(('<constant name="%s" value="%d" enum="%s">%s</constant>'):format(member.c:sub(#"WITS_" + 1),
        item.flags and 1 << i - 1 or i - 1, forms.pascal(item.name), markup(member.doc or item.doc)))
    end
  end
  add "</constants>"
end

---@param class godot.Class
---@return string[] lines
return function(class)
  local lines = {}
  local function add(line) lines[#lines + 1] = line end
  add(('<?xml version="1.0" encoding="UTF-8" ?><class name="%s" inherits="RefCounted">'):format(class.name))
  add(("<brief_description>%s</brief_description>"):format(markup(class.item.doc)))
  add("<description>" .. markup(class.item.doc))
  add("Each method is the C function of the same name. A call that fails prints an error, and returns a status or " ..
    "an empty value. The constants are those of [WitsRuntime].</description>")
  add "<methods>"
  for _, method in ipairs(class.methods) do add_method(add, method) end
  add "</methods>"
  if class.item.name == "runtime" then add_constants(add) end
  add "</class>"
  return lines
end
