-- Compares the description with the public headers, which are written by hand, so that neither can fall behind.
local model = require "model"

---@param signature api.Signature
---@param name string
---@return string
local function prototype(signature, name)
  local list = model.c_list(signature.parameters, "$type")
  return ("%s %s(%s)"):format(model.c_type(signature.result), name, list == "" and "void" or list)
end

--- Puts what an item says into `found`, in the form that `declared` gives.
---@param item api.Item
---@param found table<string, string>
local function describe(item, found)
  local name, parts = "wits_" .. item.name, { item.sized and "size_t size;" or nil }
  for i, member in ipairs(item.members) do
    if item.enum then
      parts[i] = item.flags and ("%s = 1 << %d,"):format(member.c, i - 1) or member.c .. (i == 1 and " = 0," or ",")
    elseif member.signature then
      parts[#parts + 1] = prototype(member.signature, "(*" .. member.name .. ")") .. ";"
    elseif tonumber(member.length or "") then
      parts[#parts + 1] = ("%s %s[%s];"):format(member.type.c, member.name, member.length)
    else
      parts[#parts + 1] = model.c_list({ member }, "$type $name;"):gsub(",", "")
    end
  end
  if item.sized then found["wits_init_" .. item.name] = ("void wits_init_%s(%s *, size_t)"):format(item.name, name) end
  if item.constant then found["WITS_" .. item.name] = tostring(item.value) end
  if item.handle or item.struct or item.enum then found[name] = table.concat(parts, " ") end
  if item.callback then found[name] = prototype(item.signature, "(*" .. name .. ")") end
  if item.call or item.query then found[name] = prototype(item.signature, name) end
end

--- The declarations of a header by name, without the names of parameters.
---@param source string
---@return table<string, string>
local function declared(source)
  local found = {}
  local function unnamed(text) return (text:gsub("([%w_][ *]+)[%w_]+([,)])", "%1%2"):gsub("%(%)", "(void)")) end
  source = source:gsub("\r", ""):gsub("/%*.-%*/", ""):gsub("union %b{}", "union")
  for name, value in source:gmatch "\n#define (WITS_[%u%d_]+) +([^\n]+)" do
    local expression = value:gsub("%([%l%d_]+%)", ""):gsub("UINT64_MAX", "-1")
    if not name:find "_API$" then found[name] = tostring(assert(load("return " .. expression))()) end
  end
  for text, name in source:gmatch "\nWITS_[%u_]*API ([^(;]-(wits_[%w_]+)%b());" do found[name] = unnamed(text) end
  for text, name in source:gmatch "\ntypedef ([^(;{]-%(%*(wits_[%w_]+)%)%b());" do found[name] = unnamed(text) end
  for name in source:gmatch "\ntypedef struct (wits_[%w_]+) [%w_]+;" do found[name] = "" end
  for name, body in source:gmatch "\ntypedef enum (wits_[%w_]+) {(.-),?%s*}" do found[name] = body .. "," end
  for name, body in source:gmatch "\ntypedef struct (wits_[%w_]+) {(.-)}" do
    found[name] = body:gsub("[^;]+", function(member)
      return member:find "%(" and unnamed(member) or member:gsub(",", "; " .. (member:match "[%w_]+" or ""))
    end)
  end
  return found
end

--- A line for each difference.
---@param read fun(path: string): string Reads a file under src.
---@return string[]
return function(read)
  local sections, faults = {}, {}
  for name in read "include/wits/wits.h":gmatch '#include "(.-)"' do sections["include/wits/" .. name] = {} end
  for _, item in ipairs(model.items) do
    local path = item.section.path or ("include/wits/" .. item.section.header)
    sections[path] = sections[path] or {}
    describe(item, sections[path])
  end
  for path, described in pairs(sections) do
    for name, text in pairs(declared(read(path))) do
      if not described[name] then
        faults[#faults + 1] = ("src/%s: %s is not in src/api/description"):format(path, name)
      elseif text:gsub("%s", "") ~= described[name]:gsub("%s", "") then
        faults[#faults + 1] = ("src/%s: %s is\n    %s\n  but src/api/description says\n    %s"):format(path, name,
          text:gsub("%s+", " "):gsub("^ ", ""), described[name])
      end
      described[name] = nil
    end
    for name in pairs(described) do faults[#faults + 1] = ("src/%s: lacks the described %s"):format(path, name) end
  end
  table.sort(faults)
  return faults
end
