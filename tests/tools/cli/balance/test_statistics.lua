-- The intervals and verdicts of the balance report, held against simulations whose truth is known.
local support = require "support"
local statistics = dofile "src/tools/cli/reports/statistics.lua"

local TRIALS = 4000

local function holds(truth, low, high) return low <= truth and truth <= high and 1 or 0 end
local function happens(chance) return math.random() < chance and 1 or 0 end

-- Near enough normal, about 10.
local function bell()
  local sum = 4
  for _ = 1, 12 do sum = sum + math.random() end
  return sum
end

support.test("an interval holds the truth nineteen times in twenty", function()
  math.randomseed(1)
  for _, size in ipairs { 2, 3, 4, 10, 100 } do
    local means, shares = 0, 0
    for _ = 1, TRIALS do
      local values, wins, chance = statistics.sample(), 0, math.random()
      for _ = 1, size do
        statistics.add(values, bell())
        wins = wins + happens(chance)
      end
      means = means + holds(10, statistics.of_mean(values, size))
      shares = shares + holds(chance, statistics.of_share(wins, size))
    end
    assert(math.abs(means / TRIALS - 0.95) < 0.015 and math.abs(shares / TRIALS - 0.95) < 0.02, size)
  end
end)

-- Two sets of scripts whose fights are won independently, with these chances. Gives shares of the trials.
local function compare(before, after, seeds)
  math.randomseed(2, seeds)
  local flagged, clear, held = 0, 0, 0
  for _ = 1, TRIALS do
    local differences = statistics.sample()
    for _ = 1, seeds do statistics.add(differences, happens(after) - happens(before)) end
    local low, high, verdict = statistics.of_difference(differences, seeds)
    support.same(verdict == "maybe" or verdict == "CLEAR", holds(0, low, high) == 0)
    flagged = flagged + 1 - holds(0, low, high)
    clear = clear + (verdict == "CLEAR" and 1 or 0)
    held = held + holds(after - before, low, high)
  end
  return { flagged = flagged / TRIALS, clear = clear / TRIALS, held = held / TRIALS }
end

support.test("chance is seldom taken for a difference, however few the seeds", function()
  for _, size in ipairs { 1, 2, 4, 8, 20, 200 } do
    for _, found in ipairs { compare(0.5, 0.5, size), compare(0.03, 0.03, size) } do
      assert(found.flagged < 0.06 and found.clear < 0.002, size)
    end
  end
end)

support.test("two hundred seeds find a win rate that moves fifteen points", function()
  local found = compare(0.5, 0.65, 200)
  assert(found.flagged > 0.8 and found.held > 0.94)
  assert(compare(0.5, 0.8, 200).clear > 0.95)
end)

support.run()
