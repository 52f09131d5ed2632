-- Enough of JSON to read what the command prints. A string keeps its escapes, and null is left out.
local WORDS = { ["true"] = true, ["false"] = false }

local function read_string(text, at)
  local stop = at
  repeat
    stop = assert(text:find('["\\]', stop + 1), "a string does not end")
    local is_escape = text:sub(stop, stop) == "\\"
    stop = is_escape and stop + 1 or stop
  until not is_escape
  return text:sub(at + 1, stop - 1), stop + 1
end

local function read(text, from)
  local at, first = text:match("^[%s,:]*()(.)", from)
  if first == '"' then return read_string(text, at) end
  if first ~= "{" and first ~= "[" then
    local word, after = text:match("^([%w.+-]+)()", at)
    assert(word == "null" or WORDS[word] ~= nil or tonumber(word), "this is not JSON: " .. text:sub(at, at + 60))
    return tonumber(word) or WORDS[word], after
  end
  local whole = {}
  at = at + 1
  while not text:find("^%s*[]}]", at) do
    local key = #whole + 1
    if first == "{" then key, at = read(text, at) end
    whole[key], at = read(text, at)
  end
  return whole, text:match("[]}]()", at)
end

-- Gives a list of the values in a text, such as one of JSON Lines.
return function(text)
  local values, at = {}, 1
  while text:find("%S", at) do values[#values + 1], at = read(text, at) end
  return values
end
