-- Plays the crypt in a terminal: lua5.4 main.lua [SCRIPTS]
local folder = arg[0]:match "^(.*[/\\])" or ""
package.path = folder .. "?.lua;" .. package.path
local crypt = require "crypt"

local HELP = "Reach the >. Keys, then Enter: wasd move or strike, . waits, k keeps, b goes back, ? asks why, q quits."
local MOVES = { w = { 0, -1 }, a = { -1, 0 }, s = { 0, 1 }, d = { 1, 0 }, ["."] = { 0, 0 } }

local game, fault = crypt.new(arg[1] or folder .. "ai", print)
if not game then
  io.stderr:write(fault, "\n")
  os.exit(1)
end
local go_back = game:checkpoint()

---@param key string
local function press(key)
  if MOVES[key] then
    game:play_turn(table.unpack(MOVES[key]))
  elseif key == "k" then
    go_back = game:checkpoint()
  elseif key == "b" then
    local done, why = go_back()
    if not done then print(why) end
  elseif key == "?" then
    for i = 2, #game.creatures do print(assert(game.ai:why(game.creatures[i].id)):match "[^\n]*") end
  else
    print(HELP)
  end
end

print(HELP)
print(game:picture())
for line in io.lines() do
  for key in line:gmatch "%S" do
    if key == "q" then return end
    if not game:ending() then press(key) end
  end
  print(game:picture())
  if game:ending() then return print(game:ending()) end
end
