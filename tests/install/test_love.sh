#!/usr/bin/env bash
# Plays examples/hosts/love by its keys, on a display of its own. The argument is a libwits with the private Lua.
#   WITS_SCREENSHOT   a file for ImageMagick to keep the last picture in
set -uo pipefail
# shellcheck source=tests/helpers/tap.sh
source "$(dirname "${BASH_SOURCE[0]}")/../helpers/tap.sh"
export WITS_LIBRARY=$1

# await PATTERN [COUNT]: until the game has printed that many such lines.
await() {
    for _ in {1..900}; do
        [ "$(grep -c -- "$1" "$scratch/said")" -lt "${2:-1}" ] || return 0
        sleep 0.1
    done
    cat "$scratch/said"
    return 1
}

start_game() {
    local display
    cp -r examples/hosts/love "$scratch/game"
    mkfifo "$scratch/display"
    Xvfb -displayfd 3 -screen 0 960x640x24 -nolisten tcp 3>"$scratch/display" &
    screen=$!
    trap 'kill "$screen" "${game:-$screen}" 2>/dev/null || true' EXIT
    read -r -t 60 display <"$scratch/display"
    export DISPLAY=:$display
    : >"$scratch/said"
    XDG_DATA_HOME=$scratch SDL_VIDEODRIVER=x11 love "$scratch/game" >>"$scratch/said" 2>&1 &
    game=$!
    await 'Gems left: 4'
    xdotool mousemove 480 320
}

the_thief_takes_a_gem_and_is_caught_by_a_guard_whose_script_has_just_changed() {
    needs love Xvfb xdotool
    start_game
    xdotool keydown Right
    await 'Gems left: 3'

    echo 'wits.goal "nap" { want = {} }' >"$scratch/game/ai/nap.lua"
    await 'nap.lua:1:'
    sed -i "s/Who's there?/Halt!/" "$scratch/game/ai/watchman.lua"
    rm "$scratch/game/ai/nap.lua"
    await 'Scripts reloaded'

    xdotool key Tab
    for _ in {1..90}; do
        grep -q 'Caught by' "$scratch/said" && break
        xdotool key space sleep 1
    done
    cat "$scratch/said"
    grep -q ': Halt!' "$scratch/said"
    grep -q 'Caught by' "$scratch/said"
    [ -z "${WITS_SCREENSHOT:-}" ] || import -window root "$WITS_SCREENSHOT"
    xdotool keyup Right key r
    await 'Gems left: 4' 2
    xdotool key Escape
    wait "$game"
    fails grep 'watchman.lua:' "$scratch/said"
}

checks the_thief_takes_a_gem_and_is_caught_by_a_guard_whose_script_has_just_changed
