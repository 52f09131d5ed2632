-- Random domains with every kind of fact, written as a designer would write them, against an exhaustive forward search
-- that shares nothing with the planner.
local host = require "wits.host"
local support = require "support"

local PLACES = { "p1", "p2" }
local FACTS = {
  { name = "a", declared = "false", values = { false, true } },
  { name = "b", declared = "true", values = { false, true } },
  { name = "done", declared = "wits.outcome", values = { false, true } },
  { name = "sensed", declared = "function(agent) return agent.vars.sensed end", values = { false, true } },
  { name = "mode", declared = "wits.enum { 'x', 'y', 'z' }", values = { "x", "y", "z" } },
  { name = "n", declared = "wits.int(-1, 3)", values = { -1, 0, 1, 2, 3 } },
  { name = "held", declared = "wits.ref", values = { false, "p1", "p2" }, refers = true },
  { name = "at", declared = "wits.location", values = { false, "p1", "p2" }, refers = true },
}

local function pick(list)
  return list[math.random(#list)]
end

-- A clause is { fact, operation, value }, in which the value "arg" is the action's argument.
local function random_clause(fact, is_effect, has_argument)
  if fact.name == "n" then
    local operation = pick(is_effect and { "is", "add", "add" } or { "is", "at_least", "at_most" })
    return { "n", operation, operation == "add" and pick { -2, -1, 1, 2 } or pick(fact.values) }
  elseif not fact.refers then
    return { fact.name, "is", pick(fact.values) }
  elseif has_argument and math.random(4) > 1 then
    return { fact.name, "is", "arg" }
  end
  return (is_effect or fact.name == "held") and { fact.name, "is", false } or nil
end

local function random_clauses(share, is_effect, has_argument)
  local clauses = {}
  for _, fact in ipairs(FACTS) do
    clauses[#clauses + 1] = math.random() < share and random_clause(fact, is_effect, has_argument) or nil
  end
  return clauses
end

local function random_action(number)
  local choices = pick { false, false, { "p1" }, PLACES }
  return {
    is_lazy = number % 3 > 0, has_min_cost = number % 2 > 0,
    name = "act" .. number, choices = choices, cost = math.random(0, 6) / 2, asks = math.random(2) == 1,
    refuses = math.random(8) == 1 and pick { "p1", "all" },
    requires = random_clauses(0.15, false, choices), effects = random_clauses(0.3, true, choices),
  }
end

local function write_clauses(clauses)
  local parts = {}
  for _, clause in ipairs(clauses) do
    local value = clause[3] == "arg" and "wits.arg" or ("%q"):format(clause[3])
    parts[#parts + 1] = clause[1] .. " = " .. (clause[2] == "is" and value or ("wits.%s(%s)"):format(clause[2], value))
  end
  return "{ " .. table.concat(parts, ", ") .. " }"
end

local function write_script(actions)
  local lines, names = { "local wits = require 'wits'" }, { "'go'" }
  for _, fact in ipairs(FACTS) do
    lines[#lines + 1] = ("wits.facts { %s = %s }"):format(fact.name, fact.declared)
  end
  lines[#lines + 1] = "wits.action 'go' { effects = { at = wits.arg }, cost = function() return 1 end }"
  for _, action in ipairs(actions) do
    names[#names + 1] = ("%q"):format(action.name)
    lines[#lines + 1] = ("wits.action %q { requires = %s, effects = %s, cost = %s, %s %s %s }"):format(
      action.name, write_clauses(action.requires), write_clauses(action.effects),
      action.asks and ("function(_, arg) return %s + (arg and arg.name == 'p2' and 1 or 0) end"):format(action.cost)
        or action.cost,
      (action.choices and action.is_lazy and "lazy = true, " or "")
        .. (action.asks and action.has_min_cost and ("min_cost = %s,"):format(action.cost) or ""),
      action.choices and ("choose = function(a) return a:places(nil, { around = wits.vector(0, 0), limit = %d }) end,")
        :format(#action.choices) or "",
      action.refuses and ("check = function(_, arg) return %q ~= 'all' and not (arg and arg.name == 'p1') end")
        :format(action.refuses) or "")
  end
  lines[#lines + 1] = ("wits.character 'man' { actions = { %s } }"):format(table.concat(names, ", "))
  return table.concat(lines, "\n")
end

local function holds(state, clauses, argument)
  for _, clause in ipairs(clauses) do
    local actual, operation, value = state[clause[1]], clause[2], clause[3] == "arg" and argument or clause[3]
    if operation == "at_least" and actual < value or operation == "at_most" and actual > value
      or operation == "is" and actual ~= value then return false end
  end
  return true
end

-- The state after a step and the step's cost, or nil if it cannot be taken.
local function take(state, action, argument)
  if action.refuses == "all" or action.refuses and argument == "p1" or not holds(state, action.requires, argument) then
    return nil
  end
  local after = {}
  for name, value in pairs(state) do after[name] = value end
  for _, effect in ipairs(action.effects) do
    local value = effect[3] == "arg" and argument or effect[3]
    after[effect[1]] = effect[2] == "add" and math.max(-1, math.min(3, state.n + value)) or value
  end
  return after, action.cost + (action.asks and argument == "p2" and 1 or 0)
end

local function key_of(state)
  local parts = {}
  for index, fact in ipairs(FACTS) do parts[index] = tostring(state[fact.name]) end
  return table.concat(parts, " ")
end

-- Relaxes every reachable state until nothing improves.
local function cheapest(actions, start, wants)
  local costs, queue, best, next_in_queue = { [key_of(start)] = 0 }, { start }, math.huge, 1
  while queue[next_in_queue] do
    local state = queue[next_in_queue]
    local so_far = costs[key_of(state)]
    next_in_queue = next_in_queue + 1
    if holds(state, wants) then best = math.min(best, so_far) end
    for _, action in ipairs(so_far < best and actions or {}) do
      for _, argument in ipairs(action.choices or { false }) do
        local after, cost = take(state, action, argument)
        if after and so_far + cost < (costs[key_of(after)] or math.huge) then
          costs[key_of(after)] = so_far + cost
          queue[#queue + 1] = after
        end
      end
    end
  end
  return best
end

local function check_case(ai, man, places, actions)
  local problem <close> = assert(ai:problem(man))
  local state, wants = {}, {}
  for _, fact in ipairs(FACTS) do
    state[fact.name] = pick(fact.values)
    if fact.name == "sensed" then
      ai:set_var(man, "sensed", state.sensed)
    else
      assert(problem:assume(fact.name, places[state[fact.name]] or state[fact.name]))
    end
    local want = math.random() < 0.3 and (fact.refers and { fact.name, "is", pick(PLACES) } or random_clause(fact))
    if want then
      wants[#wants + 1] = want
      assert(problem:want(want[1], places[want[3]] or want[3], want[2] ~= "is" and want[2] or nil))
    end
  end
  local answer, expected = assert(problem:explain()), cheapest(actions, state, wants)
  support.same(answer.status, expected < math.huge and "found" or "impossible")
  local total = 0
  for _, step in ipairs(answer.steps or {}) do
    local cost
    state, cost = take(state, actions[step.name], step.arg and ai:describe(step.arg).name)
    total = total + assert(cost, "a step of the plan cannot be taken")
  end
  assert(not answer.steps or holds(state, wants) and total == expected and answer.cost == expected, answer.text)
  return answer
end

support.test("random domains with every kind of fact agree with an exhaustive search", function()
  local impossible, long = 0, 0
  for seed = 1, 100 do
    math.randomseed(seed)
    local actions = {}
    for number = 1, 9 do actions[number] = random_action(number) end
    local script = write_script(actions)
    actions[#actions + 1] = {
      name = "go", choices = PLACES, cost = 1, requires = {}, effects = { { "at", "is", "arg" } },
    }
    for _, action in ipairs(actions) do actions[action.name] = action end
    local ai <close> = assert(host.new { scripts = "ai", read_scripts = function() return { ["a.lua"] = script } end })
    local man, places = assert(ai:add_agent { character = "man" }), {}
    for index, name in ipairs(PLACES) do
      places[name] = assert(ai:add_place { kind = "spot", name = name, position = { 10 * index, 0, 0 } })
    end
    for _ = 1, 10 do
      local answer = check_case(ai, man, places, actions)
      impossible = impossible + (answer.steps and 0 or 1)
      long = long + (answer.steps and #answer.steps >= 4 and 1 or 0)
    end
  end
  assert(impossible > 100 and long > 10, impossible .. " impossible, " .. long .. " long")
end)

support.run()
