@tool
@icon("../icons/weapon.svg")
class_name WitsWeapon
extends Resource
## How a [WitsBody] shoots and strikes. The defaults are a rifle. Many bodies can share one.

## Health that a round takes. With 0, the game can do its own damage from [signal WitsBody.shot_fired].
@export_range(0, 100, 1, "or_greater") var damage := 10.0
## How far a round flies.
@export_range(1, 200, 1, "or_greater", "suffix:m") var reach := 40.0
## By how much an agent's round may miss to each side.
@export_range(0, 45, 0.1, "suffix:°") var spread := 4.0
## Rounds before an agent has to reload.
@export_range(1, 100, 1, "or_greater") var magazine := 15
## Rounds in an agent's burst. Suppressing fire has twice as many.
@export_range(1, 10, 1, "or_greater") var burst := 3
## The time between the rounds of a burst.
@export_range(0.01, 1, 0.01, "suffix:s") var interval := 0.1
## How far a shot is heard. 0 is silent.
@export_range(0, 100, 1, "or_greater", "suffix:m") var noise_radius := 45.0
## Whether rounds hurt the shooter's own team. If not, they pass through.
@export var friendly_fire := false
## Health that a blow takes.
@export_range(0, 100, 1, "or_greater") var melee_damage := 20.0
