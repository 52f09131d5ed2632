-- Generates a C# type for each struct: a class for what the game fills in, and a struct for what the library does.
local model, forms, callbacks = require "model", require "dotnet.forms", require "dotnet.callbacks"

---@param item api.Item
---@return fun(): api.Parameter?, string, string A member, its name in C#, and its native name.
local function members_of(item)
  local i = 0
  return function()
    repeat i = i + 1 until not item.members[i] or model.is_key(item, item.members[i])
    local member = item.members[i]
    return member, member and forms.pascal(member.name), member and forms.escaped(member.name)
  end
end

--- Its defaults are what wits_init_* gives, so they are always those of the library.
---@param out api.Writer
---@param item api.Item
local function write_input(out, item)
  local class, c_type, takes, passes = forms.type_name(item.name), "wits_" .. item.name, {}, {}
  forms.summary(out, "    ", item.doc)
  out("    %s sealed unsafe partial class %s\n    {", item.name == "world" and "internal" or "public", class)
  for member, name, field in members_of(item) do
    local form, type, pass = forms.of(member), nil, nil
    local delegate, thunk = callbacks.of(member, item)
    if delegate then
      type, pass = delegate .. "?", ("call.Function(%s, Thunks.%s, ref native.user)"):format(name, thunk)
    elseif member.type.name == "bytes" or form and member.length then
      type, pass = ("ReadOnlyMemory<%s>"):format(form and form.name or "byte"), ("call.Copy(%s.Span)"):format(name)
      passes[#passes + 1] = ("native.%s = (nuint)%s.Length;"):format(member.length or "length", name)
    elseif form then
      type, pass = forms.declared(form, true), model.fill(form.pass, name)
      takes[#takes + 1] = form.take and not form.take:find "loan" and
        ("%s = %s;"):format(name, model.fill(form.take, "native->" .. field)) or nil
    end
    if type then
      forms.summary(out, "        ", member.doc)
      out("        public %s %s { get; set; }", type, name)
      passes[#passes + 1] = ("native.%s = %s;"):format(field, pass)
    end
  end
  local defaults = ("%s native;\n            Api.wits_init_%s(&native, (nuint)sizeof(%s));")
    :format(c_type, item.name, c_type)
  out("\n        public %s()\n        {\n            %s\n            Read(&native);\n        }\n", class, defaults)
  out("        internal %s(%s* native) => Read(native);\n", class, c_type)
  out("        void Read(%s* native)\n        {\n            %s\n        }\n", c_type,
    table.concat(takes, "\n            "))
  out("        internal %s ToNative(ref Call call)\n        {\n            %s\n            %s", c_type, defaults,
    table.concat(passes, "\n            "))
  out "            return native;\n        }\n    }\n"
end

--- A struct that holds a table is a view, whose strings and tables are read on demand. Any other is a whole copy.
---@param out api.Writer
---@param item api.Item
local function write_output(out, item)
  local class, c_type, copies, is_view = forms.type_name(item.name), "wits_" .. item.name, {}, false
  for member in members_of(item) do is_view = is_view or member.type.name == "table" end
  forms.summary(out, "    ", item.doc)
  out("    public readonly unsafe partial struct %s\n    {", class)
  if is_view then
    out("        readonly %s* source;\n        readonly Loan loan;\n", c_type)
    out("        internal %s* Pointer => (%s*)loan.Check(source);", c_type, c_type)
    copies[1] = "source = native;\n            this.loan = loan;"
  end
  for member, name, field in members_of(item) do
    local form = assert(forms.of(member), ("C# has no form for %s.%s"):format(item.name, member.name))
    local type = forms.declared(form, member.optional)
    forms.summary(out, "        ", member.doc)
    if member.length then
      local element = (member.type.kind == "struct" and form.take ~= "$" and "&" or "") .. "native->" .. field .. "[i]"
      out("        public %s[] %s { get; }", type, name)
      copies[#copies + 1] = ("%s = new %s[(int)native->%s];\n            for (int i = 0; i < %s.Length; i++)\n" ..
        "                %s[i] = %s;"):format(name, type, member.length, name, name, model.fill(form.take, element))
    elseif is_view and (form.is_class or form.take:find "loan") then
      out("        public %s %s => %s;", type, name, model.fill(form.take, "Pointer->" .. field))
    else
      out("        public %s %s { get; }", type, name)
      copies[#copies + 1] = ("%s = %s;"):format(name, model.fill(form.take, "native->" .. field))
    end
  end
  out("\n        internal %s(%s* native, Loan loan)\n        {\n            %s\n        }\n    }\n", class, c_type,
    table.concat(copies, "\n            "))
end

local batch = [[
    /// <summary>The queries of one callback, to answer in place.</summary>
    public readonly unsafe ref struct CLASSBatch
    {
        internal readonly NATIVE* First;
        internal readonly nuint Stride;

        internal CLASSBatch(NATIVE* first, nuint count, nuint stride)
        {
            First = first;
            Count = (int)count;
            Stride = stride;
        }

        public int Count { get; }
        public CLASS this[int index] => new CLASS((NATIVE*)((byte*)First + Call.Index(index, Count) * Stride));
        public Enumerator GetEnumerator() => new Enumerator(this);

        public ref struct Enumerator
        {
            readonly CLASSBatch batch;
            int index;

            internal Enumerator(CLASSBatch batch)
            {
                this.batch = batch;
                index = -1;
            }

            public readonly CLASS Current => batch[index];
            public bool MoveNext() => ++index < batch.Count;
        }
    }
]]

--- As a ref struct, a query cannot outlive its callback.
---@param out api.Writer
---@param item api.Item
local function write_batched(out, item)
  local class, c_type = forms.type_name(item.name), "wits_" .. item.name
  forms.summary(out, "    ", item.doc)
  out("    public readonly unsafe ref struct %s\n    {\n        readonly %s* native;\n", class, c_type)
  out("        internal %s(%s* native) => this.native = native;\n", class, c_type)
  for member, name, field in members_of(item) do
    local form, place = assert(forms.of(member)), "native->" .. field
    forms.summary(out, "        ", member.doc)
    if member.length then
      out("        public ReadOnlySpan<%s> %s => new ReadOnlySpan<%s>(%s, (int)native->%s);", form.name, name,
        form.name, place, member.length)
    else
      local setter = (member.doc or ""):find "^The game writes" and
        ("set => %s = %s; "):format(place, model.fill(form.pass, "value"))
      out("        public %s %s { get => %s; %s}", forms.declared(form, member.optional), name,
        model.fill(form.take, place), setter or "")
    end
  end
  out("    }\n\n%s", (batch:gsub("CLASS", class):gsub("NATIVE", c_type)))
end

---@param out api.Writer
return function(out)
  out "namespace Wits\n{"
  for _, item in ipairs(model.items) do
    if item.struct and not item.by_value then
      local write = callbacks.batched[item.name] and write_batched or
        forms.is_input(item) and write_input or write_output
      write(out, item)
    end
  end
  out "}"
end
