-- How far a figure from some seeds may be from the truth. Every interval is a 95% one, given as its two ends.
-- Only arithmetic and square roots are used, which every machine rounds alike.
local NORMAL_95, CLEAR_SCORE = 1.959964, 3.5 -- standard errors

local statistics = {}

---Of a number that each seed has. Seeds in which it is zero need not be added.
---@class reports.Sample
---@field sum number
---@field squares number
---@field nonzero integer

---@return reports.Sample
function statistics.sample()
  return { sum = 0.0, squares = 0.0, nonzero = 0 }
end

---@param sample reports.Sample
---@param value number
function statistics.add(sample, value)
  sample.sum, sample.squares = sample.sum + value, sample.squares + 1.0 * value * value
  if value ~= 0 then sample.nonzero = sample.nonzero + 1 end
end

---From three degrees of freedom on, the Cornish-Fisher expansion is within 0.2%.
---@param n integer degrees of freedom
---@return number
local function student_95(n)
  if n <= 2 then return n == 2 and 4.3027 or 12.7062 end
  return NORMAL_95 + (2.37227 + (2.82250 + (2.55585 + 1.58953 / n) / n) / n) / n
end

---Wilson's interval, for something that happened in `hits` of `n` seeds.
---@param hits integer
---@param n integer
---@return number, number
function statistics.of_share(hits, n)
  local z_squared = NORMAL_95 * NORMAL_95
  local middle, reach = hits + z_squared / 2, NORMAL_95 * math.sqrt(hits * (n - hits) / n + z_squared / 4)
  return math.max(0, (middle - reach) / (n + z_squared)), math.min((middle + reach) / (n + z_squared), 1)
end

---Student's interval, for what is never negative.
---@param sample reports.Sample
---@param n integer at least two seeds
---@return number, number
function statistics.of_mean(sample, n)
  local mean = sample.sum / n
  local reach = student_95(n - 1) * math.sqrt(math.max(sample.squares - mean * sample.sum, 0) / (n - 1) / n)
  return math.max(0, mean - reach), mean + reach
end

---For the mean difference between two fights of one seed. If the scripts make no difference, each seed's difference is
---as likely to have the other sign, and their sum has the sum of their squares as its variance. Unlike the spread about
---their mean, that is not zero when a few seeds happen to agree. For outcomes this is McNemar's test. Only the seeds
---that differ are evidence, so they set the degrees of freedom.
---@param differences reports.Sample
---@param n integer
---@return number, number, "same"|"noise"|"maybe"|"CLEAR"
function statistics.of_difference(differences, n)
  local sum, spread = differences.sum, math.sqrt(differences.squares)
  local reach = student_95(differences.nonzero) * spread
  return (sum - reach) / n, (sum + reach) / n, differences.nonzero == 0 and "same"
    or math.abs(sum) <= reach and "noise" or math.abs(sum) < CLEAR_SCORE * spread and "maybe" or "CLEAR"
end

return statistics
