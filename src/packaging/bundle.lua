-- bundle.lua library|lua FOLDER DEPFILE FILE...: copies C files into FOLDER, so that any build system can compile them.
--
-- `library` takes libwits, with the headers that it includes. Each private file gets a name of its own, such as
-- wits_core_agent_saving.c, since many build systems name an object after its source, and a game may have a "core"
-- folder too. `lua` takes the private Lua, whose files keep their names.
local kind, folder, depfile = arg[1], arg[2], arg[3]
local source_root = arg[0]:gsub("\\", "/"):match "^(.*)/packaging/[^/]*$"
local list_path = folder .. "/files.txt"

---@type table<string, string> Each file's text, by its name in the folder.
local copies = {}
---@type string[]
local inputs = {}

---@param path string
---@return string
local function read(path)
  inputs[#inputs + 1] = path:gsub("[ #]", "\\%0"):gsub("%$", "$$")
  local file <close> = assert(io.open(path, "rb"))
  return file:read "a"
end

---@param path string
---@param text string
local function write(path, text)
  assert(assert(assert(io.open(path, "wb")):write(text)):close())
end

---@param path string
local function make_folder(path)
  local probe = path .. "/.probe"
  local file = io.open(probe, "wb")
  if file then
    file:close()
    os.remove(probe)
  else
    assert(os.execute(('mkdir "%s"'):format(path)))
  end
end

---@param path string Under src, such as "core/agent/saving.h".
---@return string
local function flat_name(path) return "wits_" .. path:gsub("/", "_") end

---@param name string Such as "types.h".
local function add_public_header(name)
  if copies["wits/" .. name] then return end
  copies["wits/" .. name] = read(source_root .. "/include/wits/" .. name)
  for included in copies["wits/" .. name]:gmatch '\n#include "(.-)"' do add_public_header(included) end
end

---@type table<string, string> Where each given file is, by its path under src.
local given = {}

---@param path string Under src.
local function add_private_file(path)
  local name = flat_name(path)
  if copies[name] then return end
  copies[name] = ""
  local text = read(given[path] or source_root .. "/" .. path)
  for header in text:gmatch "#include <wits/(.-)>" do add_public_header(header) end
  copies[name] = text:gsub('#include "(.-)"', function(header)
    add_private_file(header)
    return ('#include "%s"'):format(flat_name(header))
  end)
end

local function gather_library()
  for i = 4, #arg do
    local path = arg[i]:gsub("\\", "/")
    given[path:match "^.*src/(.*)$"] = path
  end
  for path in pairs(given) do add_private_file(path) end
  add_public_header "wits.h"
end

-- The options that the private Lua is built with go into its luaconf.h, which every user of it includes.
local function gather_lua()
  for i = 4, #arg do copies[arg[i]:match "[^/\\]*$"] = read(arg[i]) end
  copies["luaconf.h"] = '#define LUA_COMPAT_5_3\n#define LUA_USER_H "wits_lua.h"\n' .. copies["luaconf.h"]
end

if kind == "library" then gather_library() else gather_lua() end
copies["wits_prelude.h"] = read(source_root .. "/packaging/prelude.h")

make_folder(folder)
if kind == "library" then make_folder(folder .. "/wits") end
local old_list <close> = io.open(list_path)
for name in (old_list and old_list:read "a" or ""):gmatch "[^\n]+" do os.remove(folder .. "/" .. name) end

---@type string[]
local names = {}
for name, text in pairs(copies) do
  names[#names + 1] = name
  write(folder .. "/" .. name, name:find "%.c$" and '#include "wits_prelude.h"\n' .. text or text)
end
table.sort(names)
write(list_path, table.concat(names, "\n") .. "\n")
write(depfile, ("%s: %s\n"):format(folder:gsub(" ", "\\ "), table.concat(inputs, " ")))
