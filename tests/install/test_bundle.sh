#!/usr/bin/env bash
# Compiles the source bundle without Meson, and holds each build to the trace of the library that Meson built.
set -uo pipefail
# shellcheck source=tests/install/installed.sh
source "$(dirname "${BASH_SOURCE[0]}")/installed.sh"
given=$1
library=$2
manual=$PWD/docs/programmers/source_bundle.md
bundle=$scratch/wits

the_library_gives_a_trace() {
    cp -R "$given" "$bundle"
    "${CC:-cc}" -c -std=c11 -ffp-contract=off -I "$bundle" "$game_source/trace.c" -o "$scratch/trace.o"
    "${CC:-cc}" "$scratch/trace.o" "$library" -Wl,-rpath,"$(dirname "$library")" -lm -o "$scratch/linked"
    "$scratch/linked" >"$scratch/expected"
}

# shellcheck disable=SC2046 # pkg-config gives several words
a_bare_compiler_builds_it_with_no_file_access() {
    mkdir "$scratch/objects" && cd "$scratch/objects"
    "${CC:-cc}" -c -Wall -Wextra -Werror -DWITS_NO_FILES -I "$bundle" $(pkg-config --cflags lua5.4) "$bundle"/*.c
    "${CC:-cc}" ../trace.o ./*.o $(pkg-config --libs lua5.4) -lm -o game
    ./game | diff - ../expected
    ./game refused.sav | grep 'no file access'
    nm -u ./*.o | fails grep -E ' (__)?(f?open|f?close|f?read|f?write|pwrite|[fl]?x?stat|opendir|mkdir|rename|unlink|std(in|out|err)|luaL_loadfilex)(64)?$'
}

# For this processor, so that the compiler could use fused multiply-add. The game's own code must not use it either.
cmake_builds_it_optimised() {
    needs cmake
    cd "$scratch"
    awk '/^```$/ { inside = 0 } inside; /^```cmake$/ { inside = 1 }' "$manual" >CMakeLists.txt
    cat "$bundle/wits_prelude.h" "$game_source/trace.c" >game.c
    cmake -B cmake -G Ninja -DCMAKE_C_FLAGS='-O2 -march=native'
    cmake --build cmake
    cmake/game | diff - expected
    cmake/game game.sav | grep saved
}

fast_math_is_refused() {
    fails "${CC:-cc}" -fsyntax-only -ffast-math -I "$bundle" "$bundle/wits_support_map.c" 2>"$scratch/said"
    grep 'without -ffast-math' "$scratch/said"
}

checks the_library_gives_a_trace a_bare_compiler_builds_it_with_no_file_access cmake_builds_it_optimised \
    fast_math_is_refused
