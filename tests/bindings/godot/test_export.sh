#!/usr/bin/env bash
# Exports a game, and plays it away from its project.
# Exports need the release template, as a program beside Godot's with "-template-release" after its name.
set -euo pipefail
# shellcheck source=tests/bindings/godot/project.sh
source "$(dirname "${BASH_SOURCE[0]}")/project.sh"

project=$scratch/project
template=$godot-template-release
mkdir -p "$project"/{ai/data,drafts}
make_project "$project"
cd "$project"

cat >ai/guard.lua <<'END'
local wits = require "wits"
local poses = wits.data("data/poses.csv", { name = "string" })
local paces = wits.data("data/paces.tsv", { name = "string" })
wits.facts { greeted = wits.outcome }
wits.action "greet" {
  effects = { greeted = true },
  run = function(agent) agent:animate(poses[1].name .. " " .. paces[1].name) end,
}
wits.goal "greet" { wants = { greeted = true }, priority = 1 }
wits.character "guard" { goals = { "greet" }, actions = { "greet" } }
END
printf 'name,en\nsalute,hello\n' >ai/data/poses.csv
printf 'name\tspeed\nslowly\t1\n' >ai/data/paces.tsv
echo 'return 1' >drafts/secret.lua
cat >game.gd <<'END'
extends Node

func _ready() -> void:
	var ai := WitsRuntime.create({scripts = "res://ai"})
	if ai:
		ai.add_agent({character = "guard"})
		ai.tick(0)
		print("animation: ", ai.events(1 << WitsRuntime.EVENT_ANIMATE)[0].name)
	print("inspector: ", WitsInspector.is_available())
	print("draft: ", FileAccess.file_exists("res://drafts/secret.lua"))
	get_tree().quit()
END
cat >game.tscn <<'END'
[gd_scene format=3]
[ext_resource type="Script" path="res://game.gd" id="1"]
[node name="Game" type="Node"]
script = ExtResource("1")
END
sed -i.old 's|^config/name.*|run/main_scene="res://game.tscn"|' project.godot
cat >export_presets.cfg <<END
[preset.0]
name="Linux"
runnable=true
platform="Linux"
export_filter="all_resources"
include_filter=""
exclude_filter="drafts/*"
[preset.0.options]
custom_template/release="$template"
custom_template/debug="$template"
binary_format/architecture="$(uname -m | sed s/aarch64/arm64/)"
END

# export_and_play release|debug. The debug export runs on the release template too, so it is told apart by its files.
export_and_play() {
    mkdir "$scratch/$1"
    in_project "$project" "--export-$1" Linux "$scratch/$1/game" >"$scratch/$1.export" 2>&1
    (cd / && "$scratch/$1/game" --headless --quit-after 100) >"$scratch/$1.play" 2>&1
}

a_release_export_plays_its_scripts_and_sheets() {
    export_and_play release
    cat "$scratch"/release.{export,play}
    grep -qx 'animation: salute slowly' "$scratch/release.play"
    grep -qx 'draft: false' "$scratch/release.play"
    [ "$(cat "$scratch"/release.{export,play} | grep -c ERROR)" = 0 ]
}

a_release_export_has_no_inspector() {
    grep -qx 'inspector: false' "$scratch/release.play"
    [ "$(find "$scratch/release" -name '*inspector*' | wc -l)" = 0 ]
    [ "$(cat "$scratch"/release/* | grep -acE 'MHD_start_daemon|Wits-Token')" = 0 ]
}

a_debug_export_has_the_inspector_if_it_was_built() {
    export_and_play debug
    cat "$scratch"/debug.{export,play}
    local expected=false
    if compgen -G "$addon/bin/*inspector*"; then expected=true; fi
    grep -qx "inspector: $expected" "$scratch/debug.play"
}

the_extension_exports_only_its_entry_point() {
    [ "$(nm -D --defined-only "$addon"/bin/wits_godot.*.so | awk '{ print $3 }')" = wits_godot_init ]
}

cases=(a_release_export_plays_its_scripts_and_sheets a_release_export_has_no_inspector
    a_debug_export_has_the_inspector_if_it_was_built the_extension_exports_only_its_entry_point)
echo "1..${#cases[@]}"
for i in "${!cases[@]}"; do
    if [ "$(uname)" != Linux ] || [ ! -x "$template" ]; then
        echo "ok $((i + 1)) - ${cases[i]} # SKIP this needs Linux and $template"
        continue
    fi
    # Not in an `if`, where bash would ignore the failure of all but the last command.
    set +e
    (
        set -e
        "${cases[i]}"
    ) >"$scratch/log" 2>&1
    status=$?
    set -e
    if [ "$status" -eq 0 ]; then echo "ok $((i + 1)) - ${cases[i]}"; else
        echo "not ok $((i + 1)) - ${cases[i]}"
        sed 's/^/# /' "$scratch/log"
    fi
done
