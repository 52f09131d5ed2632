-- Generates the delegates that a game gives, and the static functions through which the library calls them.
local model, forms, native = require "model", require "dotnet.forms", require "dotnet.native"

local callbacks = {}

--- Those in Callbacks.cs. Only Wits.Native has the allocator, which may not fail by an exception.
local by_hand = { game_fn = true, read_scripts_fn = true, add_script_fn = true, allocate_fn = true }

--- What the library gets when a callback throws, where that is not zero: the answer of a world without the function.
local recovery = {
  world_cast_rays_fn = "World.AnswerTheRest(new RayQueryBatch(rays, count, rays_stride));",
  world_find_path_costs_fn = "World.AnswerTheRest(new PathQueryBatch(queries, count, queries_stride));",
  world_light_at_fn = "return 1;",
}

--- The structs that a callback gets an array of, to answer in place.
callbacks.batched = {} ---@type table<string, boolean>

--- Every function that a game may give: { name, type (of its delegate), signature, doc, owner (a struct) }.
local list = {}
for _, item in ipairs(model.items) do
  if item.callback and not by_hand[item.name] then
    list[#list + 1] = { name = item.name, type = forms.type_name(item.name), signature = item.signature,
      doc = item.doc }
  end
  for _, member in ipairs(item.struct and item.members or {}) do
    local name = ("%s_%s_fn"):format(item.name, member.name)
    list[#list + 1] = member.signature and
      { name = name, type = forms.type_name(name), signature = member.signature, doc = member.doc, owner = item }
  end
end
for _, each in ipairs(list) do
  for _, parameter in ipairs(each.signature.parameters) do
    if parameter.length == "" and parameter.mode == "mutable" then callbacks.batched[parameter.type.name] = true end
  end
end

--- The type of a member's or a parameter's delegate, and its name in `Thunks`. Nil if it has none.
---@param parameter api.Parameter
---@param owner api.Item
---@return string?, string?
function callbacks.of(parameter, owner)
  local name = parameter.signature and ("%s_%s_fn"):format(owner.name, parameter.name) or
    parameter.type.kind == "callback" and parameter.type.name ~= "allocate_fn" and parameter.type.name or nil
  return name and forms.type_name(name), name
end

--- A callback's parameters in C#, and the expressions that make them from the native ones.
---@param signature api.Signature
---@return string, string
local function parameters_of(signature)
  local declared, made = {}, {}
  for _, parameter in ipairs(signature.parameters) do
    local name, form, type, make = forms.escaped(parameter.name), forms.of(parameter), nil, nil
    if not form or not model.is_key({ members = signature.parameters }, parameter) then
      assert(form or parameter.type.name == "user", "C# has no form for a callback's " .. parameter.name)
    elseif parameter.length == "" then
      type = form.name .. "Batch"
      make = ("new %s(%s, count, %s_stride)"):format(type, name, parameter.name)
    elseif parameter.length then
      type = ("%sSpan<%s>"):format(parameter.mode == "mutable" and "" or "ReadOnly", form.name)
      make = ("new %s(%s, (int)%s)"):format(type, name, parameter.length)
    elseif parameter.mode == "out" then
      type, make = "out " .. form.name, "out *" .. name
    elseif parameter.type.name == "drawer" then
      type, make = "Canvas", "new Canvas(" .. name .. ")"
    elseif form.name == "Table" then
      type, make = "Table", "visit.Lend(" .. name .. ")"
    else
      type, make = forms.declared(form, parameter.optional), model.fill(form.take:gsub("loan", "visit.Loan"), name)
    end
    declared[#declared + 1], made[#made + 1] = type and type .. " " .. forms.camel(parameter.name), make
  end
  return table.concat(declared, ", "), table.concat(made, ", ")
end

---@param signature api.Signature
---@return string
local function result_of(signature)
  return forms.declared(assert(forms.of(signature.result)), signature.result.optional)
end

---@param out api.Writer
---@param each table From `list`.
local function write_thunk(out, each)
  local name, signature = each.name, each.signature
  local result, form = native.type(signature.result), assert(forms.of(signature.result))
  local invoke = ("visit.Find<%s>()(%s)"):format(each.type, select(2, parameters_of(signature)))
  out("        static readonly wits_%s %s_delegate = On_%s;", name, name, name)
  out("        internal static readonly IntPtr %s = Marshal.GetFunctionPointerForDelegate(%s_delegate);\n", name, name)
  out("        [MonoPInvokeCallback(typeof(wits_%s))]\n        static %s On_%s(%s)\n        {", name, result, name,
    native.parameters(signature.parameters))
  out "            using var visit = new Visit(user);\n            try\n            {"
  out("                %s%s;", result == "void" and "" or "return ",
    (model.fill(form.pass:gsub("call%.Text", "Visit.Keep"), invoke)))
  out "            }\n            catch (Exception exception)\n            {"
  out('                visit.Fail("%s", exception);',
    each.owner and forms.type_name(each.owner.name) .. "." .. forms.pascal(signature.name) or each.type)
  local recover = recovery[name] or result ~= "void" and "return default;"
  if recover then out("                %s", recover) end
  out "            }\n        }\n"
end

--- The methods of `Canvas`, which call the functions of a drawer that the library made.
---@param out api.Writer
local function write_canvas(out)
  out "    /// <summary>Draws on the inspector's page, during its callback.</summary>"
  out "    public readonly unsafe ref struct Canvas\n    {\n        readonly wits_drawer* drawer;\n"
  out "        internal Canvas(wits_drawer* drawer) => this.drawer = drawer;"
  for _, member in ipairs(model.types.drawer.item.members) do
    if member.signature then
      local arguments = { "drawer->user" }
      for i, each in ipairs(member.signature.parameters) do
        local name, previous = forms.camel(each.name), member.signature.parameters[i - 1]
        arguments[i] = arguments[i] or each.length and ("call.Copy(%s)"):format(name) or
          previous.length and ("(nuint)%s.Length"):format(forms.camel(previous.name)) or
          model.fill(assert(forms.of(each)).pass, name)
      end
      out ""
      forms.summary(out, "        ", member.doc)
      out("        public void %s(%s)\n        {", forms.pascal(member.name), (parameters_of(member.signature)))
      out "            if (pen == null)\n                throw new ArgumentNullException(nameof(pen));"
      out "            var call = new Call(null);\n            try\n            {"
      out("                Marshal.GetDelegateForFunctionPointer<wits_drawer_%s_fn>(drawer->%s)(%s);", member.name,
        member.name, table.concat(arguments, ", "))
      out "            }\n            finally\n            {\n                call.End();\n            }\n        }"
    end
  end
  out "    }\n"
end

---@param out api.Writer
function callbacks.write(out)
  local adopted = {}
  out "namespace Wits\n{"
  for _, each in ipairs(list) do
    local result, parameters = result_of(each.signature), parameters_of(each.signature)
    local is_world, method = each.owner and each.owner.name == "world", forms.pascal(each.signature.name)
    forms.summary(out, "    ", each.doc)
    out("    %s delegate %s %s(%s);\n", is_world and "internal" or "public", result, each.type, parameters)
    if is_world then
      forms.summary(out, "    ", ("A world that has `%s`."):format(method))
      out("    public interface I%s : IWorld\n    {", method)
      forms.summary(out, "        ", each.doc)
      out("        %s %s(%s);\n    }\n", result, method, parameters)
      adopted[#adopted + 1] = ("            if (world is I$ has$)\n                $ = has$.$;"):gsub("%$", method)
    end
  end
  out "    internal partial class World\n    {\n        World(IWorld world) : this()\n        {"
  out("%s\n        }\n    }\n", table.concat(adopted, "\n"))
  write_canvas(out)
  out "    internal static unsafe partial class Thunks\n    {"
  for _, each in ipairs(list) do write_thunk(out, each) end
  out "    }\n}"
end

return callbacks
