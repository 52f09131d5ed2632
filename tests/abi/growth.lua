-- How types may grow, in abidw's XML. What is allowed is taken out before abidiff compares, since its own suppression
-- of a field at the end would hide every other change to that struct as well.
local growth = {}

-- These come by pointer or with a stride. They and those that start with `size` may grow; no other struct may.
local lent = {
  wits_area = true, wits_cover_info = true, wits_event = true, wits_input = true, wits_path = true,
  wits_path_query = true, wits_portal_info = true, wits_ray = true, wits_room_info = true, wits_solution = true,
}

local STRUCT = "(<class%-decl name='([%w_]+)' size%-in%-bits=')(%d+)('[^>]*[^/]>.-</class%-decl>)"
local FIELD = "(<data%-member [^>]*layout%-offset%-in%-bits='(%d+)'>%s*<var%-decl name='([%w_]+)'.-</data%-member>)"
local ENUM = "(<enum%-decl name='([%w_]+)'.-</enum%-decl>)"
local ENUMERATOR = "(<enumerator name='[%w_]+' value='(%-?%d+)'/>)"

local function structs_of(xml)
  local structs = {}
  for _, name, bits, body in xml:gmatch(STRUCT) do
    local struct = { bits = bits }
    for _, offset, field in body:gmatch(FIELD) do
      struct.first, struct.last, struct.last_offset = struct.first or field, field, tonumber(offset)
    end
    structs[name] = struct
  end
  return structs
end

local function highest_values(xml)
  local highest = {}
  for body, name in xml:gmatch(ENUM) do
    for _, value in body:gmatch(ENUMERATOR) do highest[name] = math.max(highest[name] or 0, tonumber(value)) end
  end
  return highest
end

local function drop_past(text, pattern, most)
  return (text:gsub(pattern, function(whole, number) return tonumber(number) > most and "" or whole end))
end

-- `now` without the fields and enumerators that come after the last of those in `recorded`.
function growth.undo(now, recorded)
  local structs, highest = structs_of(recorded), highest_values(recorded)
  local shrunk = now:gsub(STRUCT, function(start, name, _, body)
    local old = structs[name]
    if not old or not (old.first == "size" or lent[name]) then return nil end
    local kept = drop_past(body, FIELD, old.last_offset)
    return kept ~= body and start .. old.bits .. kept
  end)
  return (shrunk:gsub(ENUM, function(body, name)
    return highest[name] and drop_past(body, ENUMERATOR, highest[name])
  end))
end

-- The last field of each struct that starts with `size`, by the struct's name.
function growth.sized_structs(xml)
  local last_fields = {}
  for name, struct in pairs(structs_of(xml)) do
    if struct.first == "size" then last_fields[name] = struct.last end
  end
  return last_fields
end

return growth
