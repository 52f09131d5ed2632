---@meta _
-- The part of `wits.host` that stands for wits/runtime.h.

---@class wits.host.Config
---@field scripts string A .lua file, or a folder of them.
---@field world? wits.host.World|wits.host.Grid
---@field seed? integer
---@field watch? boolean Reload during a tick when a script is saved.
---@field turn_based? boolean Time is counted in turns, and an agent thinks only in ai:think.
---@field up? "z"|"y"
---@field log? fun(level: "print"|"error", message: string)
---@field read_scripts? fun(root: string): table<string, string>?, string?
---@field rays_per_tick? integer
---@field paths_per_tick? integer
---@field script_rays_per_tick? integer
---@field places_per_tick? integer
---@field thinks_per_tick? integer
---@field expansions_per_tick? integer
---@field expansions_per_plan? integer
---@field instructions_per_callback? integer
---@field instructions_per_load? integer
---@field history_length? integer
---@field script_memory? integer Bytes.
---@field reserved_memory? integer Bytes.

---@class wits.host.Runtime
local ai = {}

---@return true?, string? message
function ai:close() end

---@param seconds number
---@return true?, string? message
function ai:tick(seconds) end

--- Seconds ticked so far.
---@return number
function ai:time() end

--- On failure the old rules go on running.
---@return true?, string? message
function ai:reload() end

--- With `watch`, reloads if a script has been saved, as a tick does. A paused game calls it every frame.
---@return true?, string? message
function ai:reload_if_changed() end

--- Scripts call it as wits.game.NAME(...). Nil removes it.
---@param name string
---@param body? fun(agent: wits.host.Id, ...: any): wits.host.Value
---@return true?, string? message
function ai:register(name, body) end

---@param message string
---@return true
function ai:report_error(message) end

---@param file string As messages name it.
---@return string? text, string? message
function ai:script_text(file) end
