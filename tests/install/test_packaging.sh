#!/usr/bin/env bash
# Builds Wits from nothing in each way that it is handed out: as an archive, a clone, and a game's subproject.
# The archive is built with the private Lua, whose source is fetched from Debian if it is not there yet.
set -uo pipefail
# shellcheck source=tests/install/installed.sh
source "$(dirname "${BASH_SOURCE[0]}")/installed.sh"
prefix=$scratch/prefix
private_build=$scratch/archive/build

# A repository of the files as they are now, whether committed or not.
the_checkout_makes_a_repository() {
    mkdir "$scratch/origin"
    git ls-files -z --cached --others --exclude-standard |
        tar -c --null -T - --ignore-failed-read | tar -xC "$scratch/origin"
    cd "$scratch/origin"
    git init --quiet
    git add --all
    git -c user.name=test -c user.email=test@localhost -c commit.gpgsign=false commit --quiet --message snapshot
}

# install_from SOURCE [OPTIONS]: unoptimised, and without the tests, for speed.
install_from() {
    local targets
    rm -rf "$prefix"
    [ -d "$1/build" ] || meson setup "$1/build" "$1" --prefix "$prefix" --buildtype plain "${@:2}"
    mapfile -t targets < <(meson introspect "$1/build" --targets --indent | awk -F '"' '
        $2 == "filename" { getline; file = $2 }
        /"installed": true/ { sub(/.*\/build\//, "", file); print file }')
    ninja -C "$1/build" "${targets[@]}"
    meson install -C "$1/build" --no-rebuild
}

a_clone_installs_and_makes_an_archive() {
    git clone --quiet "file://$scratch/origin" "$scratch/clone"
    install_from "$scratch/clone"
    meson dist -C "$scratch/clone/build" --no-tests --formats gztar
    mkdir "$scratch/archive"
    tar -xf "$scratch"/clone/build/meson-dist/wits-*.tar.gz -C "$scratch/archive" --strip-components 1
    rm -rf "$scratch/clone"
    use_the_command
}

a_game_has_wits_as_a_subproject_and_builds_the_library_alone() {
    cp -r "$game_source" "$scratch/game"
    cd "$scratch/game"
    mkdir subprojects
    printf '[wrap-git]\nurl = file://%s\nrevision = HEAD\n\n[provide]\ndependency_names = wits\n' "$scratch/origin" \
        >subprojects/wits.wrap
    meson setup build --buildtype plain --force-fallback-for=wits
    diff <(meson introspect build --targets --indent | sed -n 's/^        "name": "\(.*\)",/\1/p' | sort -u) \
        <(printf '%s\n' bodies.h call_numbers.h embed entries.c game host_methods.{c,h} replay_calls.c run_lua stock \
            support wits)
    ninja -C build game
    test -z "$(needed_by build/game | grep wits)"
    play build/game
}

the_archive_installs_with_the_private_lua() {
    test -z "$(find "$scratch/archive" -name lua.h)"
    src/deps/lua_from_debian.sh
    cp -r src/deps/wits-lua "$scratch/archive/src/deps/"
    install_from "$scratch/archive" --force-fallback-for=wits-lua --wrap-mode=nodownload
    use_the_command
}

the_private_lua_is_neither_needed_nor_seen_from_outside() {
    test -z "$(needed_by "$(libraries)/libwits.so" | grep -v 'lib[cm]\.so\|ld-linux')"
    check_names
    link_through_pkg_config
    link_through_cmake
    fails grep -i lua <(flags --static; needed_by "$scratch/static"; needed_by "$scratch/cmake/static")
}

the_private_lua_gives_the_same_hashes_in_any_locale() {
    local suite suites=(determinism numerals private_lua sandbox_library sandbox_limits)
    ninja -C "$private_build" "${suites[@]/#/tests/test_}"
    mkdir "$scratch/locales"
    localedef -i tr_TR -f ISO-8859-9 "$scratch/locales/tr_TR.ISO-8859-9"
    for suite in "${suites[@]}"; do
        LOCPATH=$scratch/locales "$private_build/tests/test_$suite" 2>&1 | tee "$scratch/said"
        fails grep SKIPPED "$scratch/said"
    done
}

the_archives_bundle_compiles_with_the_private_lua_and_gives_the_same_trace() {
    local lua=$prefix/share/wits/private-lua
    diff -r "$scratch/archive/src/bundle" "$prefix/share/wits/source"
    "${CC:-cc}" -I "$scratch/archive/src/bundle" -I "$lua" "$game_source/trace.c" "$scratch"/archive/src/bundle/*.c "$lua"/*.c \
        -lm -o "$scratch/bundled"
    "${CC:-cc}" "$game_source/trace.c" -I "$prefix/include" "$(libraries)/libwits.a" -lm -o "$scratch/linked"
    diff <("$scratch/bundled" || echo failed) <("$scratch/linked")
    nm -g --defined-only "$scratch/bundled" | fails grep ' lua'
}

# Here there are two of Lua 5.4 in one process.
the_lua_module_runs_scripts_on_the_private_lua() {
    rm -rf "$scratch/archive"
    cd "$scratch"
    LUA_CPATH_5_4="$prefix/lib/lua/5.4/?.so" lua5.4 -e '
        local ai = assert(require("wits.host").new { scripts = "starter/ai" })
        local guard = ai:add_agent { character = "guard", name = "Ada" }
        ai:tick(0)
        assert(ai:why(guard):find "Ada")'
}

the_love_game_plays_on_it() {
    needs love Xvfb xdotool
    tests/install/test_love.sh "$(libraries)/libwits.so"
}

checks the_checkout_makes_a_repository a_clone_installs_and_makes_an_archive \
    a_game_has_wits_as_a_subproject_and_builds_the_library_alone the_archive_installs_with_the_private_lua \
    the_private_lua_is_neither_needed_nor_seen_from_outside the_private_lua_gives_the_same_hashes_in_any_locale \
    the_archives_bundle_compiles_with_the_private_lua_and_gives_the_same_trace \
    the_lua_module_runs_scripts_on_the_private_lua the_love_game_plays_on_it
