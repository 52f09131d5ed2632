#!/usr/bin/env bash
# Installs the build into a scratch folder, and uses each part from there.
set -uo pipefail
build=$1
lua=$3
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
prefix=$scratch/root$2

number=0
check() {
    local output
    number=$((number + 1))
    if output=$("$1" 2>&1); then
        echo "ok $number - $1"
    else
        echo "not ok $number - $1"
        printf '%s\n' "$output" | sed 's/^/# /'
    fi
}

flags() {
    PKG_CONFIG_PATH=$libraries/pkgconfig pkg-config --define-variable="prefix=$prefix" "$@" wits
}

everything_installs() {
    meson install -C "$build" --no-rebuild --destdir "$scratch/root"
}

the_command_runs_a_scenario_outside_the_checkout() {
    cp -r examples/warehouse "$scratch/" && cd "$scratch" && "$prefix/bin/wits" run warehouse --seconds 1 | grep patrol
}

each_stock_module_loads_alone() {
    local module
    mkdir "$scratch/alone" || return 1
    for module in lua/wits/*.lua; do
        echo "require 'wits.$(basename "$module" .lua)'" >"$scratch/alone/only.lua"
        "$prefix/bin/wits" check "$scratch/alone" || return 1
    done
}

each_header_compiles_alone_as_c99_and_as_cpp() {
    local header
    for header in "$prefix"/include/wits/*.h; do
        "${CC:-cc}" -std=c99 -Wall -Wextra -Wpedantic -Werror -fsyntax-only -x c "$header" &&
            "${CXX:-c++}" -std=c++11 -Wall -Wextra -Wpedantic -Werror -fsyntax-only -x c++ "$header" || return 1
    done
    ! grep -r 'lua_State\|lua\.h' "$prefix/include/wits"
}

# shellcheck disable=SC2046 # pkg-config gives several words
a_game_links_the_shared_and_the_static_library() {
    cd "$scratch" || return 1
    printf '#include <wits/wits.h>\nint main(void) { wits_config c = wits_default_config(); %s }\n' \
        'c.scripts = "warehouse/ai"; return !wits_create(&c, 0);' >game.c
    "${CC:-cc}" game.c -o shared $(flags --cflags --libs) && LD_LIBRARY_PATH=$libraries ./shared &&
        "${CC:-cc}" game.c -o static $(flags --cflags --libs --static | sed "s|-lwits|$libraries/libwits.a|") && ./static
}

the_shared_library_exports_just_what_the_headers_declare() {
    diff <(nm -D --defined-only "$libraries/libwits.so" | awk '{ print $3 }' | sort) \
        <(cat "$prefix"/include/wits/*.h | grep '^WITS_API' | grep -o 'wits_[a-z_0-9]*(' | tr -d '(' | sort)
}

the_static_library_takes_no_name_outside_its_prefix() {
    ! nm -g --defined-only "$libraries/libwits.a" | awk 'NF == 3 { print $3 }' | grep -v '^wits_'
}

the_library_needs_only_libc_and_lua() {
    ! readelf -d "$libraries/libwits.so" | grep NEEDED | grep -v 'lib\(c\|m\|lua[-.0-9]*\)\.so\|ld-linux'
}

the_lua_module_loads() {
    local module
    module=$(find "$prefix" -path '*/lua/5.4/wits/host.so')
    cd "$scratch" && LUA_CPATH_5_4="${module%/wits/host.so}/?.so" \
        "$lua" -e 'assert(require("wits.host").new { scripts = "warehouse/ai" })'
}

echo 1..9
check everything_installs
libraries=$(dirname "$(find "$prefix" -name libwits.a)")
check the_command_runs_a_scenario_outside_the_checkout
check each_stock_module_loads_alone
check each_header_compiles_alone_as_c99_and_as_cpp
check a_game_links_the_shared_and_the_static_library
check the_shared_library_exports_just_what_the_headers_declare
check the_static_library_takes_no_name_outside_its_prefix
check the_library_needs_only_libc_and_lua
check the_lua_module_loads
