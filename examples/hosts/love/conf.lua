local love = require "love"

---@param settings table
function love.conf(settings)
  settings.window.title = "Night shift"
  settings.window.width, settings.window.height = 960, 640
  settings.modules.audio, settings.modules.sound = false, false
end
