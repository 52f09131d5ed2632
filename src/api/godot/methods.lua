-- Sorts the calls of the description into Godot's classes, and generates the C of each method.
local model, forms = require "model", require "godot.forms"
local fill = model.fill

---@class godot.Argument
---@field name string
---@field type string In GDScript.
---@field class? string
---@field default? string Set if it may be left out: a number in C, or "" for the type's empty value.
---@field parameter? api.Parameter

---@class godot.Method
---@field item api.Item
---@field class godot.Class
---@field name string
---@field doc string
---@field is_static boolean
---@field arguments godot.Argument[]
---@field result godot.Argument
---@field answers api.Parameter[] The arguments that the call fills.
---@field body string Its function in C.
---@field by_hand boolean

---@class godot.Class
---@field item api.Item Its handle.
---@field name string
---@field methods godot.Method[]
---@field close? api.Item The call that frees it.

local methods = {}
methods.classes = {} ---@type godot.Class[]

--- Calls that Godot has no need of, besides those of values.h: it has its own containers, a WitsGrid is a world, an
--- event is a Dictionary already, and a runtime hands its events to its inspectors.
local left_out = { grid_world = true, describe_event = true, inspector_note = true }

--- Methods in src/bindings/godot/extension. Those with a `signature` are not as the description has them.
local by_hand = {
  { name = "create", doc = "`up` is UP_Y, or that of a WitsGrid that is the world. `scripts` may start with res://." },
  { name = "next_event", doc = "The Dictionary is empty if there is none." },
  { name = "replay_runtime" },
  { name = "inspector_watch" },
  { name = "register", signature = "(name: String, body: Callable) -> Status",
    doc = "`body` is func(agent: int, args: Array) -> Variant. An empty Callable removes it." },
  { name = "set_clock", signature = "(on: bool) -> Status" },
  { name = "events", signature = "(types: int = -1) -> Array", changes = true,
    doc = "Takes every unread event. Only those whose bit, 1 << type, is set in `types` are returned." },
  { name = "draw_lines", signature = "(options: Dictionary = ) -> Dictionary",
    doc = "What `draw` draws, ready for a mesh: `points` in pairs, `colors` for each point, and `labels`." },
  { name = "id", signature = "(id: int) -> RID", is_static = true,
    doc = "Marks an id, so that it is not taken for a plain integer when it is passed as a value." },
  { name = "open_error", signature = "() -> String", is_static = true,
    doc = "Why the latest call that makes an object returned null." },
  { name = "inspector_is_available", signature = "() -> bool", is_static = true,
    doc = "Whether the inspector's library is there. A release export does not have it." },
}

local classes = {} ---@type table<string, godot.Class>
for _, item in ipairs(model.items) do
  if item.handle and item.name ~= "table" then
    classes[item.name] = { item = item, name = "Wits" .. forms.pascal(item.name), methods = {} }
    table.insert(methods.classes, classes[item.name])
  end
end

---@param parameter api.Parameter
---@param item api.Item
---@return godot.Argument
local function argument_of(parameter, item)
  local form = assert(forms.of(parameter, item), ("Godot has no type for `%s` of wits_%s. Add one to " ..
    "godot/forms.lua, or name the call in godot/methods.lua"):format(parameter.name, item.name))
  local default = parameter.default and not parameter.default:find "^{" and parameter.default or
    (parameter.default or parameter.optional) and "" or nil
  return { name = parameter.name, type = forms.type_name(parameter, item), parameter = parameter, default = default,
    class = not parameter.length and form.class or nil }
end

---@param method godot.Method
local function derive_signature(method)
  local item = method.item
  local parameters = item.signature.parameters
  method.is_static = not (parameters[1] and parameters[1].type.item == method.class.item)
  for i = method.is_static and 1 or 2, #parameters do
    local parameter = parameters[i]
    if parameter.mode ~= "out" then table.insert(method.arguments, argument_of(parameter, item))
    elseif parameter.type.name ~= "error" then table.insert(method.answers, parameter) end
  end
  for i = #method.arguments - 1, 1, -1 do
    if not method.arguments[i + 1].default then method.arguments[i].default = nil end
  end
  method.result = #method.answers > 1 and { name = "result", type = "Dictionary" } or
    argument_of(method.answers[1] or item.signature.result, item)
end

---@param method godot.Method
---@param signature string
local function parse_signature(method, signature)
  local list, result = signature:match "^%((.*)%) %-> (.*)$"
  for each in list:gmatch " ?([^,]+)" do
    local name, type = each:match "^(%S+): (%S+)"
    table.insert(method.arguments, { name = name, type = type, default = each:match " = (.*)" })
  end
  method.result = result == "Status" and { type = "int", class = "WitsRuntime.Status" } or { type = result }
end

---@param item api.Item
---@param hand? table
local function add_method(item, hand)
  local prefix = item.name:match "^(%l+)_"
  local class = classes[prefix] or classes.runtime
  local method = { item = item, class = class, name = classes[prefix] and item.name:sub(#prefix + 2) or item.name,
    doc = ((item.doc or "") .. " " .. (hand and hand.doc or "")):match "^ ?(.-) ?$", arguments = {}, answers = {},
    is_static = hand and hand.is_static or false, by_hand = hand ~= nil or item.frees == true,
    body = item.frees and "gd_method_close" or "gd_method_" .. item.name }
  if hand and hand.signature then parse_signature(method, hand.signature) else derive_signature(method) end
  if item.frees then class.close = item end
  table.insert(class.methods, method)
end

for _, hand in ipairs(by_hand) do by_hand[hand.name] = hand end
for _, item in ipairs(model.calls) do
  if not left_out[item.name] and item.section.header ~= "values.h" then add_method(item, by_hand[item.name]) end
end
for _, hand in ipairs(by_hand) do
  local item = { name = hand.name, call = hand.changes } ---@type table
  if not model.calls[hand.name] then add_method(item, hand) end
end

--- Declares a variable for an argument, and reads it. Returns what the C function is passed.
---@param out api.Writer
---@param method godot.Method
---@param index integer
---@param is_first_array boolean
---@return string
local function write_argument(out, method, index, is_first_array)
  local parameter, source = assert(method.arguments[index].parameter), ("gd_argument(call, %d)"):format(index - 1)
  local name, type = parameter.name, parameter.type
  local may_be_null = parameter.optional or parameter.default
  local if_given = may_be_null and ("if (!gd_is_null(%s)) "):format(source) or ""
  if parameter.length then
    if parameter.optional then if_given = ("if (!gd_is_null(%s) && !gd_is_empty_list(%s)) "):format(source, source) end
    out("    %s *%s = NULL;\n    %s{", type.c, name, if_given)
    forms.write_list_reader(out, parameter, source, name)
    out "    }"
    return fill(is_first_array and "$, count == SIZE_MAX ? 0 : count, sizeof *$" or "$, sizeof *$", name)
  end
  local is_pointer = type.kind == "struct" and not type.item.by_value
  out("    %s %s = %s;", model.c_type(parameter), name, is_pointer and type.item.sized and
    ("(%s[]){wits_default_%s()}"):format(type.c, type.name) or parameter.default or "{0}")
  out("    %s%s = %s;", if_given, name, fill(forms.of(parameter, method.item).read, source, name))
  return type.name == "bytes" and name .. ", length" or name
end

--- Writes the C that turns what the call gave into the method's result.
---@param out api.Writer
---@param method godot.Method
---@param made table<api.Parameter, string> The C of each answer's Variant.
local function write_result(out, method, made)
  local result, answers = method.item.signature.result, method.answers
  local form = assert(forms.of(result, method.item))
  if #answers > 0 then
    local succeeded = ({ status = "gd_check(call, returned)", void = "true" })[result.type.name] or "returned"
    out("    if (!%s)\n        return;", succeeded)
    if #answers == 1 then return out("    call->result = %s;", made[answers[1]]) end
    out "    call->result = gd_empty(GD_DICTIONARY);"
    for _, answer in ipairs(answers) do out('    gd_put(&call->result, "%s", %s);', answer.name, made[answer]) end
  elseif result.type.name == "status" and method.item.name ~= "last_status" then
    out "    gd_check(call, returned);"
  elseif result.type.name == "table" and result.mode == "new" then
    out("    if (gd_hold_table(call, returned))\n        call->result = %s;", fill(form.make, "returned"))
  elseif form.make then
    local fails_with_zero = result.type.none == "!$" and not result.optional and not method.item.none
    if fails_with_zero then out "    if (gd_check_result(call, returned != 0))" end
    out("    call->result = %s;", fill(form.make, "returned"))
  end
end

---@param out api.Writer
---@param method godot.Method
function methods.write_body(out, method)
  local item, passed, made, has_array = method.item, {}, {}, false
  local result = item.signature.result
  out("\nvoid %s(gd_call *call)\n{", method.body)
  out "    size_t count = SIZE_MAX, length = 0;\n    (void)count, (void)length;"
  local makes_object = result.type.kind == "handle" and result.type.name ~= "table"
  if makes_object then out("    gd_begin_object(call, &gd_%s_class);", result.type.name) end
  if item.section.library and method.is_static then out "    if (!gd_load_inspector(call))\n        return;" end
  for i, argument in ipairs(method.arguments) do
    passed[argument.parameter] = write_argument(out, method, i, not has_array)
    has_array = has_array or argument.parameter.length ~= nil
  end
  for _, answer in ipairs(method.answers) do
    local type, name = answer.type, answer.name
    local is_sized = type.kind == "struct" and type.item.sized
    out("    %s %s = %s;", model.c_type(answer):sub(1, -2), name,
      is_sized and "wits_default_" .. type.name .. "()" or "{0}")
    passed[answer] = type.name == "bytes" and "&" .. name .. ", &length" or "&" .. name
    made[answer] = fill(forms.of(answer, item).make, is_sized and "&" .. name or name)
  end
  local arguments, has_error = {}, false
  for i, parameter in ipairs(item.signature.parameters) do
    has_error = has_error or parameter.type.name == "error"
    arguments[i] = passed[parameter] or parameter.type.name == "error" and "&error" or "call->self->handle"
  end
  out("    if (!gd_ready(call))\n        return;%s", has_error and "\n    wits_error error = {0};" or "")
  out("    %swits_%s(%s);", result.type.name == "void" and "" or model.c_type(result) .. " returned = ", item.name,
    table.concat(arguments, ", "))
  if makes_object then out("    gd_finish_object(call, returned, %s);", has_error and "&error" or "NULL")
  else write_result(out, method, made) end
  out "}"
end

return methods
