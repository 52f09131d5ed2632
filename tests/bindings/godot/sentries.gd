extends "res://tests/suite.gd"
## A small game for the tests of the extension's classes.

const RULES := """local wits = require "wits"
wits.facts { at = wits.location, patrolled = wits.outcome, ammo = wits.int(0, 9), asks = false, asked = wits.outcome }
wits.action "go_to" {
  effects = { at = wits.arg },
  cost = function(agent, place) return 1 + agent:path_cost(place) end,
  run = function(agent, place) agent:move_to(place, { pace = "walk" }) end,
}
wits.action "watch" {
  choose = function(agent) return agent:places("post")[1] end,
  requires = { at = wits.arg },
  effects = { patrolled = true },
  run = function(agent) agent:animate("look") end,
}
wits.action "ask" {
  requires = { asks = true },
  effects = { asked = true },
  run = function(agent)
    agent.vars.answer = wits.game.ask(7, "seven", { 1, 2 })
    agent:animate("nod")
  end,
}
wits.goal "patrol" { wants = { patrolled = true }, priority = 0.1 }
wits.goal "ask" { wants = { asked = true }, priority = 0.5 }
wits.character "sentry" { goals = { "patrol", "ask" }, actions = { "go_to", "watch", "ask" } }
"""
const POST := Vector3(0, 0, -6)

var sentry: int
var intruder: int


## A sentry at the origin, who faces an intruder and has a post to walk to.
func new_game(config := {}) -> WitsRuntime:
	write("res://ai/rules.lua", RULES)
	var ai := WitsRuntime.create(config.merged({scripts = "res://ai"}))
	sentry = ai.add_agent({character = "sentry", team = "guards", facing = Vector3.FORWARD, key = 41})
	intruder = ai.add_entity({team = "thieves", position = Vector3(0, 0, -3)})
	ai.add_place({kind = "post", position = POST})
	return ai


## Ticks, and returns the events of one type.
func play(ai: WitsRuntime, seconds: float, type := WitsRuntime.EVENT_MOVE) -> Array:
	var events := []
	for i in roundi(seconds * 20):
		ai.tick(0.05)
		events.append_array(ai.events(1 << type))
	return events


func all_rays(rays: Dictionary, answer: int) -> PackedByteArray:
	var answers := PackedByteArray()
	answers.resize(rays.from.size())
	answers.fill(answer)
	return answers
