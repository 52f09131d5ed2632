std = "lua54"
max_line_length = 120

-- Scripts have math.pow, which gives the same result on every platform.
read_globals = { math = { fields = { "pow" } } }

-- What a release wrote is never changed.
exclude_files = { "tests/record/released", "tests/surface/1" }

-- The stock cast runs in the sandbox, which has none of these.
files["lua"] = {
  not_globals = { "collectgarbage", "debug", "dofile", "io", "load", "loadfile", "os", "package", "warn" },
}

-- Declarations for editors have no bodies.
files["lua/wits/types"] = { unused = false, unused_args = false, ignore = { "241" } }
