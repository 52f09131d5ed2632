---@meta _
-- The part of `wits.host` that stands for wits/recording.h.

---@class wits.host.Recorder
---@field path? string Left out, the recording is kept in memory.
---@field keep_seconds? number A ring of the last so many.
---@field snapshot_every? number Seconds.
---@field most_bytes? integer

---@class wits.host.Runtime
local ai = {}

---@param recorder? wits.host.Recorder
---@return integer? recorder, string? message
function ai:record(recorder) end

---@param recorder integer
---@return string? bytes, string? message
function ai:recorder_bytes(recorder) end

---@param recorder integer
---@return true?, string? message
function ai:recorder_stop(recorder) end

---@param name string
---@param bytes? string
---@return true?, string? message
function ai:attach(name, bytes) end
