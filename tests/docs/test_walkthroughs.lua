-- Follows each page that walks through a project, block by block, as its reader would.
--
-- A Lua block is saved as the file that its first line names. Each line of a shell block is run, and has to succeed
-- unless the text block after it shows a failure. Each line of that block, apart from "...", has to be in what was
-- printed. `wits play` waits for a person, so `wits run` stands in for it.
local support = require "support"
local tools = dofile "tests/docs/tools.lua"

local wits_program = ...
if wits_program:sub(1, 1) ~= "/" then wits_program = tools.shell("pwd"):gsub("\n", "/") .. wits_program end

local function follow(text, folder)
  local blocks = {}
  for tag, body in text:gmatch("\n```(%a+)\n(.-\n)```") do blocks[#blocks + 1] = { tag = tag, body = body } end
  local printed = ""
  for number, block in ipairs(blocks) do
    if block.tag == "lua" then
      tools.write(folder .. "/" .. assert(block.body:match("^%-%- (%S+%.lua)\n"), "a block names no file"), block.body)
    elseif block.tag == "sh" then
      local shown = blocks[number + 1] and blocks[number + 1].tag == "text" and blocks[number + 1].body or ""
      printed = ""
      for line in block.body:gmatch("[^\n]+") do
        if line:find("^cd ") then
          folder = folder .. "/" .. line:sub(4)
        else
          local output, status = tools.attempt(("cd %s && wits() { %s \"$@\"; } && %s"):format(
            tools.quoted(folder), tools.quoted(wits_program), line:gsub("^wits play", "wits run")))
          assert(status == ((shown:find("FAIL") or shown:find(" error: ")) and 1 or 0), line .. "\n" .. output)
          assert(shown:find("warning") or not output:find("warning"), output)
          printed = printed .. output
        end
      end
    else
      for part in block.body:gsub("%.%.%.", "\n"):gmatch("%S[^\n]*") do
        support.contains(printed, (part:gsub("%s+$", "")))
      end
    end
  end
end

for _, page in ipairs { "docs/designers/tutorial.md", "docs/designers/debugging.md", "docs/tools/testing.md" } do
  support.test(page .. " can be followed to the letter", function()
    local text = support.read(page)
    assert(tools.is_walkthrough(text))
    local scratch <close> = tools.scratch()
    follow(text, scratch.path)
  end)
end

support.run()
