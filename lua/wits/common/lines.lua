-- Conditions that keep a bark rule from contradicting what its speaker believes when the line is said.
local IN_SIGHT = { visible = true }

local lines = {}

---@param conditions table|boolean|nil
---@return integer
local function count(conditions)
  if type(conditions) ~= "table" then return conditions == nil and 0 or 1 end
  local total = 0
  for _ in pairs(conditions) do total = total + 1 end
  return total
end

---Makes a rule hold only while `is_true` does. The rule keeps its specificity, so that a character's own rule for the
---same concept still outranks it.
---@param is_true fun(agent: wits.Agent, about: wits.Belief?): any
---@return fun(rule: wits.BarkRule): wits.BarkRule
function lines.only_if(is_true)
  return function(rule)
    local check = rule.check
    rule.specificity = rule.specificity
      or count(rule.when) + count(rule.context) + count(rule.about) + count(rule.target) + (check and 1 or 0)
    rule.check = function(agent, about, context)
      return is_true(agent, about) and (not check or check(agent, about, context))
    end
    return rule
  end
end

-- For a line about an enemy, such as "Keep him pinned!"
lines.with_target = lines.only_if(function(agent) return agent.target ~= nil end)

-- For a line that says nobody is in sight, such as "Nothing here."
lines.with_nobody_in_sight = lines.only_if(function(agent) return not agent:recall("contact", IN_SIGHT) end)

return lines
