-- Loads before a scenario's scripts, and changes them by EDITION, which a first line sets anew for each reload.
local wits = require "wits"

local edition = EDITION -- luacheck: read globals EDITION
local whim = "whim_" .. edition % 16 -- a name that comes and goes

wits.facts {
  [whim] = wits.outcome,
  temper = edition % 2 == 0 and wits.int(0, 1 + edition % 5) or wits.enum { "cool", "hot" },
}

wits.action(whim) {
  effects = { [whim] = true },
  run = function(agent)
    agent.vars.whim = { edition = edition, at = agent.position, words = "whim number " .. edition }
    agent:say("muttering")
    if edition % 7 == 3 then error("a slip in edition " .. edition) end
  end,
}
wits.goal "whim" { wants = { [whim] = true }, priority = 0.3, cooldown = 20 }
wits.barks "whims" { { on = "muttering", cooldown = 30, say = { "Hm.", "Edition " .. edition .. "." } } }

local function amend(kind, change)
  local declare = wits[kind]
  wits[kind] = function(name)
    return function(definition)
      change(definition)
      declare(name, definition)
    end
  end
end

local function append(list, item)
  return table.move(list or {}, 1, #(list or {}), 2, { item })
end

amend("character", function(character)
  if character.extends then return end
  character.goals = append(character.goals, "whim")
  character.actions = append(character.actions, whim)
  character.barks = append(character.barks, "whims")
end)

-- An action whose number of stages changes is stopped by the reload.
amend("action", function(action)
  if type(action.cost) == "number" then action.cost = action.cost + edition % 3 / 100 end
  if edition % 4 == 1 and type(action.run) == "function" then action.run = { function() end, action.run } end
end)
