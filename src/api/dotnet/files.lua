-- Generates the C# files that src/bindings/dotnet adds to those written by hand.
local files = {} ---@type table<string, fun(out: api.Writer)>

for name, write in pairs { Native = require "dotnet.native".write, Callbacks = require "dotnet.callbacks".write,
  Structs = require "dotnet.structs", Methods = require "dotnet.methods" } do
  files[name .. ".g.cs"] = function(out)
    out "#nullable enable\nusing System;\nusing System.Runtime.InteropServices;\nusing Wits.Native;\n"
    write(out)
  end
end

return files
