-- The basic types of the description, and the C that moves each between the API, a recording and Lua.

---@class api.Type
---@field name? string
---@field kind? "handle"|"struct"|"enum"|"callback" Unset for a basic type.
---@field item? api.Item What the description says of it.
---@field base? string The basic type that this one is, with another check or another way in from Lua.
---@field c? string Its C type.
---@field lua? string Its LuaCATS type. Without one, `wits.host` hides a struct's member of this type.
---@field check? string Refuses a bad argument: see runtime/checks.h. `$` is the value, and `@` its name as a string.
---@field write? string Makes the `wits_value` that a recording holds.
---@field replay? string Makes the argument again from that value.
---@field read? string A function of `wits.host` that reads it from Lua.
---@field push? string Pushes it for Lua.
---@field none? string True when a result stands for nothing.

---@type table<string, api.Type>
return {
  void = { c = "void" },
  pointer = { c = "void *" },
  user = { c = "void *" }, -- goes with a callback
  char = { c = "char" },
  union = { c = "union" },
  boolean = { c = "bool", lua = "boolean", write = "wits_boolean($)", replay = "value_is_true($)",
    read = "host_boolean", push = "lua_pushboolean(call->lua, $)" },
  number = { c = "double", lua = "number", write = "wits_number($)", replay = "wits_to_number($, 0)",
    read = "host_number", push = "lua_pushnumber(call->lua, $)" },
  path_cost = { base = "number", lua = "number|false", read = "host_path_cost" },

  int = { c = "int32_t", lua = "integer", write = "wits_integer($)", replay = "(int32_t)recorded_integer($)",
    read = "host_int", push = "lua_pushinteger(call->lua, (lua_Integer)$)" },
  count = { base = "int", c = "uint32_t", replay = "(uint32_t)recorded_integer($)", read = "host_count" },
  size = { base = "int", c = "size_t", write = "wits_integer((int64_t)$)", replay = "(size_t)recorded_integer($)",
    read = "host_size" },
  bits = { base = "int", c = "uint64_t", write = "wits_reference($)", replay = "wits_to_id($)", read = "host_id" },
  layers = { base = "bits", lua = "wits.host.Layer[]", read = "host_layers" },

  id = { base = "bits", c = "wits_id", lua = "wits.host.Id", push = "host_push_id(call->lua, $)", none = "!$" },
  object = { base = "id", check = "check_object(&checks, @, $)" },
  agent = { base = "id", check = "check_agent(&checks, $)" },
  agent_or_entity = { base = "id", check = "check_agent_or_entity(&checks, @, $)" },
  object_or_memory = { base = "id", check = "check_object_or_memory(&checks, @, $)" },

  -- A name is required too, but the call's body says what NULL is: an unknown name, as a rule.
  name = { c = "const char *", lua = "string", write = "value_from_string($)", replay = "wits_to_string($, NULL)",
    read = "host_string", push = "lua_pushstring(call->lua, $)", none = "!$" },
  string = { base = "name", check = "check_given(&checks, @, $)" },
  message = { base = "name", write = "wits_string($ ? $ : UNSTATED_ERROR)" },
  -- In C, a pointer and then a length.
  bytes = { c = "const void *", lua = "string" },

  vec3 = { c = "wits_vec3", lua = "wits.host.Point", write = "wits_vector($)",
    replay = "wits_to_vector($, wits_vec(0, 0, 0))", read = "host_point", push = "host_push_point(call->lua, $)" },
  point = { base = "vec3", check = "check_point(&checks, @, $)" }, -- finite, and within WITS_MAX_COORDINATE
  point_pointer = { c = "const wits_vec3 *", lua = "wits.host.Point", check = "check_point(&checks, @, *$)",
    write = "$ ? wits_vector(*$) : wits_nil()", replay = "recorded_point(&$)", read = "host_point_pointer" },
  cell = { lua = "wits.host.Cell", read = "host_cell", push = "host_push_cell(call->lua, $)", none = "$.x < 0" },
  hazard = { lua = "wits.host.Hazard", read = "host_hazard" },

  value = { c = "wits_value", lua = "wits.host.Value", write = "$", replay = "$", read = "host_value",
    push = "host_push_lent_value(call, $)" },
  fact_value = { base = "value", read = "host_fact_value" }, -- a Lua list is a point
  labelled_value = { base = "value", read = "host_labelled_value" }, -- a Lua integer is an id
  table = { lua = "table", write = "$ ? wits_nested($) : wits_nil()", replay = "wits_to_table($)", read = "host_table",
    push = "host_push_value(call->lua, wits_nested(host_hold_table(call, $)))", none = "!$" },
  runtime = { read = "host_other_runtime" },
  -- A recording holds only whether there is one.
  game_fn = { write = "wits_boolean($ != NULL)", replay = "value_is_true($) ? recorded_function : NULL" },
}
