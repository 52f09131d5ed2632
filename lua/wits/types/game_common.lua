---@meta game.common
-- The rules that scenarios share: bodies, weapons, doors, lights and the player's controls.

return require "game"
