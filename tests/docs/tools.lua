-- What the tests of the docs share.
local tools = {}

function tools.quoted(text)
  return "'" .. text:gsub("'", [['\'']]) .. "'"
end

-- Gives what a command printed, and its status. The interpreter's sanitizer is for itself alone.
function tools.attempt(command)
  local pipe = assert(io.popen("unset LD_PRELOAD; (" .. command .. "\n) 2>&1"))
  local output = pipe:read "a"
  return output, select(3, pipe:close())
end

function tools.shell(command)
  local output, status = tools.attempt(command)
  if status ~= 0 then error(command .. "\n" .. output, 0) end
  return output
end

function tools.write(path, text)
  local file <close> = assert(io.open(path, "wb"))
  assert(file:write(text))
end

-- A folder that is deleted when it is closed.
function tools.scratch()
  local path = tools.shell("mktemp -d"):gsub("\n", "")
  return setmetatable({ path = path }, { __close = function() tools.shell("rm -r " .. tools.quoted(path)) end })
end

function tools.is_walkthrough(text)
  return (text:match("\n```sh\n(.-\n)```") or ""):find("^wits new %S+\ncd ") ~= nil
end

return tools
