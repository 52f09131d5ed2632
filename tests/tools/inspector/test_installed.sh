#!/usr/bin/env bash
# Installs the build into a scratch folder, and builds and runs the manual's game against it, as its text says to.
set -uo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
prefix=$scratch/root$2

with_cmake() {
    command -v cmake >/dev/null || return 0
    printf '%s\n' 'cmake_minimum_required(VERSION 3.13)' 'project(game C)' 'find_package(wits 1.0 REQUIRED)' \
        'add_executable(game game.c)' 'target_link_libraries(game wits::inspector)' >CMakeLists.txt
    cmake -B cmake -G Ninja -DCMAKE_PREFIX_PATH="$prefix" && cmake --build cmake && cmake/game | grep '^http://'
}

# shellcheck disable=SC2046 # pkg-config gives several words
sample_runs() {
    local libraries
    meson install -C "$1" --no-rebuild --quiet --destdir "$scratch/root" || return 1
    libraries=$(dirname "$(find "$prefix" -name libwits-inspector.so)")
    awk '/^```$/ { inside = 0 } inside; /^```c with-inspector$/ { inside = 1 }' \
        docs/tools/inspector.md >"$scratch/game.c"
    cp -r examples/warehouse/ai "$scratch/" && cd "$scratch" || return 1
    "${CC:-cc}" -std=c99 -Wall -Wextra -Wpedantic -Werror game.c -o game $(PKG_CONFIG_PATH=$libraries/pkgconfig \
        pkg-config --define-variable="prefix=$prefix" --cflags --libs wits-inspector) &&
        LD_LIBRARY_PATH=$libraries ./game | grep '^http://127\.0\.0\.1:[0-9]*/#[0-9a-f]\{32\}$' &&
        with_cmake &&
        ! nm -D --defined-only "$libraries/libwits-inspector.so" | grep -v ' wits_.*inspector'
}

echo 1..1
if output=$(sample_runs "$1" 2>&1); then
    echo "ok 1 - the manual's game links the installed inspector, which exports only its own names"
else
    echo "not ok 1 - the manual's game links the installed inspector, which exports only its own names"
    printf '%s\n' "$output" | sed 's/^/# /'
fi
