-- Holds that the LuaCATS types have all that the runtime offers, and that docs/designers/reference.md has all that they
-- have.
--
-- The module is asked for its members. The rest cannot be listed from a script, so the lists by which the runtime
-- checks keys and finds members are read from its source.
local host = require "wits.host"
local support = require "support"
local tools = dofile "tests/docs/tools.lua"
local types = dofile "tests/docs/types.lua"

local function members_of(...)
  local names = {}
  for _, name in ipairs { ... } do
    while name do
      for member in pairs(types.classes[name].members) do names[member] = true end
      name = types.classes[name].parent
    end
  end
  return names
end

local function words_of(set)
  local list = {}
  for name in pairs(set) do list[#list + 1] = name end
  table.sort(list)
  return table.concat(list, " ")
end

local function strings_in(text, pattern)
  local names = {}
  for name in text:gmatch(pattern or '"([^"]+)"') do names[name] = true end
  return names
end

local function source_of(pattern)
  local text = tools.shell("cat " .. pattern)
  for macro, keys in text:gmatch("#define (%u+_KEYS)[%s\\]+([^\n]+)") do text = text:gsub(macro, keys) end
  return text
end

local function is_some_class(names, prefix)
  for class in pairs(types.classes) do
    local members = members_of(class)
    members.extends, names.extends = nil, nil -- every definition takes it
    if class:find("^" .. prefix) and words_of(members) == words_of(names) then return true end
  end
end

support.test("the types have each member of the module, and no other", function()
  local scratch <close> = tools.scratch()
  tools.write(scratch.path .. "/list.lua",
    'local all = {} for name in pairs(require "wits") do all[#all + 1] = name end error(table.concat(all, " "))')
  local _, message = host.new { scripts = scratch.path }
  support.same(words_of(strings_in(message:match(":1: ([^\n]*)"), "%S+")), words_of(members_of("wits")))
end)

support.test("each table that the runtime reads has a class with just its keys", function()
  local source, count = source_of("src/script/definitions/*.c src/script/bindings/*.c"), 0
  for name, list in source:gmatch("const (%S*keys)%[%] = (%b{})") do
    local is_part_of_a_zone = name == "cone_keys" or name == "coffin_keys"
    local keys = strings_in(list)
    local is_the_squad = keys.members
    assert(is_part_of_a_zone or is_the_squad or is_some_class(keys, "wits"), "no class has: " .. words_of(keys))
    count = count + 1
  end
  assert(count >= 40, "the lists of keys were not found")
end)

support.test("the types have each member of an agent, a belief, a squad and a vector, and no other", function()
  local source, offered = source_of("src/script/bindings/*.c"), { x = true, y = true, z = true }
  for list in source:gmatch("luaL_Reg [%w_]+%[%] = (%b{})") do
    for name in list:gmatch('{"(%l[%w_]*)",') do offered[name] = true end
  end
  for name in source:gmatch('wits_bind_%l+_field%(lua, "(%l+)"') do offered[name] = true end
  for name in source:match('keys%[%] = ({"id", "size"[^}]*})'):gmatch('"([^"]+)"') do offered[name] = true end
  support.same(words_of(offered), words_of(members_of("wits.Agent", "wits.Squad", "wits.Vector")))
end)

support.test("the types have each member of the director and its players", function()
  local source = source_of("src/script/bindings/bind_director.c")
  local offered = strings_in(source:match("others%[%] = (%b{})") .. source:match("numbers%[%] = (%b{})"))
  support.same(words_of(offered), words_of(members_of("wits.Director")))
  offered = strings_in(source, 'lua_setfield%(lua, %-2, "(%l[%w_]*)"')
  support.same(words_of(offered), words_of(members_of("wits.DirectedPlayer")))
end)

support.test("each table of scenario.lua has a class with just its keys", function()
  local count = 0
  for list in source_of("src/tools/playground/schema.c"):gmatch("field [%w_]+_fields%[%] = (%b{})") do
    local keys = strings_in(list)
    for key in list:gmatch("{[%u_]+%((%l[%w_]*)") do keys[key] = true end
    assert(is_some_class(keys, "game"), "no class has: " .. words_of(keys))
    count = count + 1
  end
  assert(count >= 20, "the lists of fields were not found")
end)

support.test("the types and the manual have the whole vocabulary of tests", function()
  local source, manual = source_of("src/tools/cli/authoring/harness/*.lua"), support.read "docs/tools/testing.md"
  local methods = strings_in(source:gsub("function changing:", "function Scene:"), "function Scene:([%w_]+)")
  local functions = strings_in(source, "function test%.([%w_]+)")
  local keys = strings_in(source:match("EVENTS = (%b{})"):gsub("= %b{}", "=") .. source:match("EVENT_KEYS = (%b{})")
    .. source:match("STATE_KEYS = (%b{})") .. source:match("ALL_KEYS = (%b{})"), "([%l_]+) =")
  for name in pairs(methods) do support.contains(manual, "scene:" .. name) end
  for name in pairs(functions) do support.contains(manual, "test." .. name) end
  for name in pairs(keys) do support.contains(manual, "`" .. name) end
  methods.time, methods.log = true, true
  support.same(words_of(methods), words_of(members_of("test.Scene")))
  support.same(words_of(functions), words_of(members_of("test")))
  support.same(words_of(keys), words_of(members_of("test.Pattern")))
end)

support.test("the reference is what the types make", function()
  assert(support.read "docs/designers/reference.md" == dofile "tests/docs/reference.lua",
    "it is out of date; run: lua5.4 tests/docs/reference.lua write")
end)

support.run()
