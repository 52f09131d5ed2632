-- One character for each row of trades.csv. It fetches its input from the store, works, and delivers its output.
local wits = require "wits"
local common = require "common"

wits.facts { supplied = false, laden = false, delivered = wits.outcome }

local columns = {
  trade = "string", workplace = "string", slots = "number", seconds = "number",
  input = "string", takes = "number", output = "string", makes = "number", stock = "number", enough = "number",
}

for _, row in ipairs(wits.data("trades.csv", columns)) do
  local make, deliver, goal = "make_" .. row.output, "deliver_" .. row.output, "supply_" .. row.output
  local actions = { make, deliver }

  wits.facts { [row.output] = wits.shared(wits.int(0, 999, row.stock)) }
  wits.place_kind(row.workplace) { capacity = row.slots }

  if row.input then
    actions[3] = "fetch_for_" .. row.output
    wits.action(actions[3])(common.use("store", "fetch", {
      requires = { [row.input] = wits.at_least(row.takes) },
      effects  = { [row.input] = wits.add(-row.takes), supplied = true },
    }))
  end

  wits.action(make)(common.use(row.workplace, make, {
    cost     = row.seconds,
    requires = { supplied = row.input and true },
    effects  = { supplied = false, laden = true },
  }))

  wits.action(deliver)(common.use("store", "deliver", {
    requires = { laden = true },
    effects  = { [row.output] = wits.add(row.makes), laden = false, delivered = true },
  }))

  -- The goal is one batch, and matters less as the store fills.
  wits.goal(goal) {
    priority = { weight = 0.3, common.during "work", { input = "facts." .. row.output, from = row.enough, to = 0 } },
    wants    = { delivered = true },
    save_up  = row.input and { [row.input] = row.takes }, -- or a brewer gets wheat only when no miller wants any
  }

  wits.character(row.trade) { extends = "villager", goals = { goal }, actions = actions }
end
