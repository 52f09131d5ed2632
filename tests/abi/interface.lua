-- Reading the public headers of libwits and of the inspector, with GCC on x86-64.
local tools = ...

local interface = {}

-- Freestanding, so that the integer types are the compiler's and not those of one C library.
local GCC = "gcc -std=c99 -ffreestanding -Isrc/include/wits -include src/include/wits/wits.h "
  .. "-include src/tools/inspector/wits/inspector.h -xc "

local function preprocessed(flag)
  return tools.shell(GCC .. "-E " .. flag .. " /dev/null")
end

-- abidw's description of a library that has every function of the headers, with an empty body. So the record needs no
-- build with debugging information, and holds no private type.
function interface.types(scratch)
  local source = preprocessed("-P"):gsub('(__attribute__%(%(visibility%("default"%)%)%)[^;]*);', "%1 {}")
  local major = preprocessed("-dM"):match "#define WITS_VERSION_MAJOR (%d+)"
  tools.write(scratch .. "/wits.i", source)
  return tools.shell(([[cd %s && gcc -w -g -shared -fPIC -nostdlib -Wl,-soname,libwits.so.%s wits.i -o libwits.so &&
    abidw --no-corpus-path --no-comp-dir-path --no-show-locs --no-parameter-names --type-id-style hash libwits.so]])
    :format(tools.quoted(scratch), major))
end

-- What is compiled into a game, and so is not seen by abidw: each macro and inline function, on a line.
function interface.definitions()
  local lines = {}
  for name, value in preprocessed("-dM"):gmatch "#define (WITS_[%w_]+)([^\n]*)" do
    if value:find "%S" and not name:find "^WITS_VERSION" then lines[#lines + 1] = "#define " .. name .. value end
  end
  for definition in preprocessed("-P"):gmatch "static inline [^{]*%b{}" do
    lines[#lines + 1] = definition:gsub("%s+", " ")
  end
  table.sort(lines)
  return table.concat(lines, "\n") .. "\n"
end

-- A new field must not land in bytes that an old game counted in its `size`. Given the last field of each struct, this
-- says which of them end in padding with 64-bit pointers, or with 32-bit ones and doubles on either alignment; or nil.
function interface.padding(scratch, last_fields)
  local source = {}
  for struct, field in pairs(last_fields) do
    source[#source + 1] = ([[_Static_assert(offsetof(S, F) + sizeof ((S *)0)->F == sizeof(S), "S ends in padding");]])
      :gsub("%f[%w][SF]%f[%W]", { S = struct, F = field })
  end
  tools.write(scratch .. "/padding.c", table.concat(source, "\n"))
  for _, target in ipairs { "-m64", "-m32", "-m32 -malign-double" } do
    local report, status = tools.attempt(GCC .. target .. " -fsyntax-only " .. tools.quoted(scratch .. "/padding.c"))
    if status ~= 0 then return "With " .. target .. ":\n" .. report end
  end
end

return interface
