-- search: pairs sweep the rooms outward from where the enemy was last known to be. One of each pair goes in while the
-- other guards a chokepoint. The game offers places of the kinds "room", "chokepoint" and "cover".
local wits = require "wits"
local moving = require "wits.common.moving"
local squad = require "wits.tactics.squad"

wits.tuning {
  squad_search_priority = 0.5, -- priority; of the tactic `search`
  squad_search_delay = 6, -- seconds; without perceiving the enemy, before the search begins
  squad_search_time = 25, -- seconds; after which the squad gives up
  squad_search_cooldown = 5, -- seconds; before the tactic may start again
  squad_search_radius = 25, -- metres; from the last known position, within which rooms are searched
  squad_search_rooms = 6, -- count; the most rooms that are searched
  room_corner_radius = 5, -- metres; from the middle of a room, within which a sweeper looks behind cover
  chokepoint_look_interval = 2, -- seconds; between looks, while guarding
  chokepoint_radius = 12, -- metres; from a room, within which a chokepoint is worth guarding
  room_guard_distance = 4, -- metres; from the room, at which the guard stands if there is none
  order_priority = squad.ORDER_PRIORITY,
}

-- Sweepers take rooms by their number in this list, so it has no test whose answer differs from one to another.
wits.query "rooms" {
  from = { places = "room", around = "subject", within = "squad_search_radius" },
  limit = "squad_search_rooms",
}

wits.query "room_corner" {
  from = { places = "cover", around = "subject", within = "room_corner_radius" },
  require = { "reachable" },
  score = { { input = "subject_distance", to = "room_corner_radius", floor = 0.01 } },
}

wits.query "chokepoint" {
  from = { places = "chokepoint", around = "subject", within = "chokepoint_radius" },
  require = { "reachable" },
}

---Gives a sweeper the next room that nobody has taken. The first is the last known position itself.
---@param sweeper wits.Agent
---@return wits.Vector?
local function next_room(sweeper)
  local search = sweeper.squad.vars.search
  local rooms = sweeper:query("rooms", search.centre)
  local room = search.taken == 0 and search.centre or rooms[search.taken] and rooms[search.taken].position
  search.taken = search.taken + 1
  search.rooms[sweeper.rank] = room
  return room
end

---The room that a guard's partner is sweeping.
---@param guard wits.Agent
---@return wits.Vector?
local function partners_room(guard)
  return guard.role == "guard" and guard.squad.vars.search.rooms[guard.rank] or nil
end

wits.facts { room_swept = wits.outcome, room_guarded = wits.outcome }

wits.action "sweep_room" {
  effects = { room_swept = true },
  retry_after = 0,
  run = {
    function(agent) agent:move_to(agent.subject, { pace = "run", within = 1.5 }) end,
    moving.look_behind,
    function(agent)
      local corner = agent:query("room_corner")[1]
      if corner then agent:move_to(corner, { pace = "walk", within = 1.5 }) end
    end,
    moving.look_behind,
    function(agent) agent:say("room_clear") end,
  },
}

wits.action "guard_chokepoint" {
  effects = { room_guarded = true },
  retry_after = 0,
  run = {
    function(agent)
      local post = agent:query("chokepoint")[1]
      agent:move_to(post or agent.subject, { pace = "run", within = post and 1 or agent.tuning.room_guard_distance })
    end,
    function(agent) agent:say("guarding") end,
    function(agent)
      agent:animate("look", { aim = agent.subject })
      agent:wait(agent.tuning.chokepoint_look_interval)
      return "again"
    end,
  },
  update = function(agent)
    if partners_room(agent) ~= agent.subject then return "done" end
  end,
}

wits.goal "clear_room" { ordered = true, priority = "order_priority", wants = { room_swept = true } }
wits.goal "guard_room" { ordered = true, priority = "order_priority", wants = { room_guarded = true } }

---@param member wits.Agent
---@return boolean, string?
local function can_search(member)
  if not squad.can_fight(member) then return squad.can_fight(member) end
  return squad.can_go(member, squad.latest_enemy)
end

---@param member wits.Agent
local function write_off_the_enemy(member)
  member:forget("contact")
end

wits.tactic "search" {
  priority = "squad_search_priority",
  check = function(leader)
    local delay = leader.tuning.squad_search_delay
    if leader.target and leader.target.age < delay then return false, "the trail is still warm" end
    local enemy = squad.latest_enemy(leader)
    if not enemy then return false, "no enemy has been lost" end
    if leader:marked("blast", enemy) then return false, "a grenade is about to go off there" end
    return enemy.age >= delay and not squad.sees_enemy(leader), "the trail is still warm"
  end,
  keep = function(leader)
    local enemy = squad.latest_enemy(leader)
    local is_fresh = enemy and enemy.age < leader.tuning.squad_search_delay
    return not squad.sees_enemy(leader) and not is_fresh, "there is news of the enemy"
  end,
  roles = {
    { name = "sweeper", max = 3, suits = can_search },
    { name = "guard", max = 3, suits = can_search },
  },
  stages = {
    {
      name = "sweep", timeout = "squad_search_time",
      start = function(leader)
        leader.squad.vars.search = { centre = squad.latest_enemy(leader).position, taken = 0, rooms = {} }
        leader:say("start_search")
      end,
      orders = {
        { role = "sweeper", goal = "clear_room", subject = next_room, again = true },
        { role = "guard", goal = "guard_room", subject = partners_room, again = true, wait = false },
      },
      finish = function(leader)
        leader:say("search_over")
        for _, member in ipairs(leader.squad.members) do leader.squad:ask(member, write_off_the_enemy) end
      end,
    },
  },
  cooldown = "squad_search_cooldown",
}
