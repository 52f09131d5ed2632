#!/usr/bin/env bash
# Plays the SDL game on the X display that it is given, with real key presses. Each case goes on from the one before.
set -uo pipefail
heist=$(realpath "$1")
wits=$(realpath "$2")
inspect=${3:-} # the flag, if the game has the inspector
scratch=$(mktemp -d)
cp -r examples/hosts/sdl/ai "$scratch/"
cd "$scratch" || exit 1

# SDL and Xlib keep memory until the process ends. The test of the game's rules looks for leaks.
ASAN_OPTIONS=${ASAN_OPTIONS:-}:detect_leaks=0 SDL_VIDEODRIVER=x11 SDL_RENDER_DRIVER=software \
    SDL_FRAMEBUFFER_ACCELERATION=0 "$heist" --record play.witsrec ${inspect:+"$inspect"} >log 2>&1 &
game=$!
trap 'kill "$game" 2>/dev/null; rm -rf "$scratch"' EXIT

number=0
check() {
    number=$((number + 1))
    if "$1" >output 2>&1; then
        echo "ok $number - $1"
    else
        echo "not ok $number - $1"
        tail -n 20 output log | sed 's/^/# /'
    fi
}

# Runs a command, waits until the game prints one more line that matches, and prints that line.
after() {
    local pattern=$1 before
    shift
    before=$(grep -c -- "$pattern" log)
    "$@" || return 1
    for _ in $(seq 600); do
        if [ "$(grep -c -- "$pattern" log)" -gt "$before" ]; then
            grep -- "$pattern" log | tail -n 1
            return 0
        fi
        kill -0 "$game" || return 1
        sleep 0.05
    done
    echo "never came: $pattern" >&2
    return 1
}

# Holds keys down until a quick-save shows the thief at a spot.
walk_until() {
    local spot=$1
    shift
    xdotool keydown "$@"
    for _ in $(seq 200); do
        moment=$(after Saved xdotool key F5) || break
        [[ $moment != *"at $spot"* ]] || break
    done
    xdotool keyup "$@"
    [[ $moment == *"at $spot"* ]]
}

picture() {
    after Wrote xdotool key F12 && mv heist.bmp "$1"
}

edit() {
    sed "$1" ai/guards.lua >edited && mv edited ai/guards.lua
}

the_window_opens_and_there_is_no_save_to_load() {
    local window
    window=$(timeout 60 xdotool search --sync --onlyvisible --name '^Heist$') &&
        timeout 60 xdotool windowfocus --sync "$window" mousemove --window "$window" 300 375 &&
        after 'Could not read heist.save' xdotool key F9
}

the_keys_walk_the_thief_into_a_corner() {
    walk_until '1.30, 20.70' a s
}

quick_load_goes_back_to_the_moment_of_the_save() {
    after 'Loaded: 0.00 s in, at 2.50, 19.50' xdotool key r && after "Loaded${moment#Saved}" xdotool key F9
}

debug_drawing_comes_and_goes() {
    xdotool key p && picture plain.bmp && xdotool key F1 && picture debug.bmp && xdotool key F1 && picture again.bmp &&
        xdotool key p && cmp plain.bmp again.bmp && [ "$(cmp -l plain.bmp debug.bmp | wc -l)" -gt 100000 ]
}

a_broken_script_is_reported_and_the_game_goes_on() {
    after 'guards.lua:[0-9]*: .*did you mean "sentry"' edit 's/"sentry"/"sentri"/'
}

a_saved_script_changes_what_the_guards_say_about_a_shot() {
    after 'Scripts reloaded' edit 's/"sentri"/"sentry"/; s/"coin"/"shot"/; s/money about/lead about/' &&
        after "throwing lead about" xdotool click 1
}

# Asks the game's own inspector for a path.
get() {
    local port
    port=$(sed -n 's|^http://127.0.0.1:\([0-9]*\)/.*|\1|p' log)
    exec 3<>"/dev/tcp/127.0.0.1/${port:?the game printed no address}" || return 1
    printf 'GET %s HTTP/1.0\r\nHost: 127.0.0.1:%s\r\n\r\n' "$1" "$port" >&3
    timeout 60 cat <&3
}

the_inspector_shows_the_guards_and_the_reload() {
    get /frame | grep -a Dunn && get /notices | grep -a 'guards.lua'
}

escape_quits_and_the_recording_replays() {
    xdotool key Escape && timeout 60 tail --pid="$game" -s 0.05 -f /dev/null && wait "$game" &&
        "$wits" replay play.witsrec
}

check the_window_opens_and_there_is_no_save_to_load
check the_keys_walk_the_thief_into_a_corner
check quick_load_goes_back_to_the_moment_of_the_save
check debug_drawing_comes_and_goes
check a_broken_script_is_reported_and_the_game_goes_on
check a_saved_script_changes_what_the_guards_say_about_a_shot
[ -z "$inspect" ] || check the_inspector_shows_the_guards_and_the_reload
check escape_quits_and_the_recording_replays
echo "1..$number"
