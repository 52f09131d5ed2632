-- search: pairs sweep the rooms outward from where the enemy was last known to be. One of each pair goes in while the
-- other guards a chokepoint. The game offers places of the kinds "room", "chokepoint" and "cover".
local wits = require "wits"
local moving = require "wits.common.moving"
local squad = require "wits.tactics.squad"

local PRIORITY = 0.5
local LOST_SECONDS = 6 -- without perceiving the enemy, before the search begins
local GIVE_UP_SECONDS = 25
local RADIUS = 25 -- metres from the last known position
local MOST_ROOMS = 6
local CORNER_RADIUS = 5 -- metres from the middle of a room within which a sweeper looks behind cover
local LOOK_EVERY = 2 -- seconds, while guarding
local POST_RADIUS = 12 -- metres from a room within which a chokepoint is worth guarding
local BACKUP_DISTANCE = 4 -- metres from the room at which a guard stands if there is none

---Gives a sweeper the next room that nobody has taken. The first is the last known position itself.
---@param sweeper wits.Agent
---@return wits.Vector?
local function next_room(sweeper)
  local search = sweeper.squad.vars.search
  local rooms = sweeper:places("room", { around = search.centre, within = RADIUS, limit = MOST_ROOMS })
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
      local corners = agent:places("cover", { around = agent.subject, within = CORNER_RADIUS })
      if #corners > 0 then agent:move_to(corners[#corners], { pace = "walk", within = 1.5 }) end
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
      local post = agent:places("chokepoint", { around = agent.subject, within = POST_RADIUS, limit = 1 })[1]
      agent:move_to(post or agent.subject, { pace = "run", within = post and 1 or BACKUP_DISTANCE })
    end,
    function(agent) agent:say("guarding") end,
    function(agent)
      agent:animate("look", { aim = agent.subject })
      agent:wait(LOOK_EVERY)
      return "again"
    end,
  },
  update = function(agent)
    if partners_room(agent) ~= agent.subject then return "done" end
  end,
}

wits.goal "clear_room" { ordered = true, priority = squad.ORDER_PRIORITY, wants = { room_swept = true } }
wits.goal "guard_room" { ordered = true, priority = squad.ORDER_PRIORITY, wants = { room_guarded = true } }

---@param member wits.Agent
local function write_off_the_enemy(member)
  member:forget("contact")
end

wits.tactic "search" {
  priority = function(leader)
    if leader.target and leader.target.age < LOST_SECONDS then return 0, "the trail is still warm" end
    local enemy = squad.latest_enemy(leader)
    if not enemy then return 0, "no enemy has been lost" end
    if leader:marked("blast", enemy) then return 0, "a grenade is about to go off there" end
    return enemy.age >= LOST_SECONDS and not squad.sees_enemy(leader) and PRIORITY, "the trail is still warm"
  end,
  keep = function(leader)
    local enemy = squad.latest_enemy(leader)
    return not squad.sees_enemy(leader) and not (enemy and enemy.age < LOST_SECONDS), "there is news of the enemy"
  end,
  roles = {
    { name = "sweeper", max = 3, suits = squad.can_fight },
    { name = "guard", max = 3, suits = squad.can_fight },
  },
  stages = {
    {
      name = "sweep", timeout = GIVE_UP_SECONDS,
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
  cooldown = 5,
}
