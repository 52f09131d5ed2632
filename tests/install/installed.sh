# shellcheck shell=bash
# Ways of using a Wits that is installed under $prefix, from outside the checkout.

# shellcheck source=tests/helpers/tap.sh
source "$(dirname "${BASH_SOURCE[0]}")/../helpers/tap.sh"
game_source=$(cd "$(dirname "${BASH_SOURCE[0]}")/game" && pwd)
prefix=

libraries() {
    dirname "$(find "$prefix" -name libwits.a)"
}

needed_by() {
    readelf -d "$1" | sed -n 's/.*NEEDED.*\[\(.*\)\]/\1/p'
}

# Leaves the scenario in $scratch/starter, for the games below.
use_the_command() (
    cd "$scratch" || exit
    rm -rf starter
    "$prefix/bin/wits" new starter
    "$prefix/bin/wits" run starter --seconds 2 | grep patrol
    "$prefix/bin/wits" test starter
)

play() {
    "$1" "$scratch/starter/ai" | grep Ada
}

# play_both FOLDER: one of its games needs libwits by its soname, and the other not at all.
play_both() {
    needed_by "$1/shared" | grep -x 'libwits\.so\.1'
    LD_LIBRARY_PATH=$(libraries) play "$1/shared"
    test -z "$(needed_by "$1/static" | grep wits)"
    play "$1/static"
}

flags() {
    PKG_CONFIG_PATH=$(libraries)/pkgconfig pkg-config --define-variable="prefix=$prefix" --cflags --libs "$@" wits
}

# shellcheck disable=SC2046 # pkg-config gives several words
link_through_pkg_config() {
    "${CC:-cc}" "$game_source/game.c" -o "$scratch/shared" $(flags)
    "${CC:-cc}" "$game_source/game.c" -o "$scratch/static" $(flags --static | sed 's/-lwits/-l:libwits.a/')
    play_both "$scratch"
}

link_through_cmake() {
    rm -rf "$scratch/cmake"
    cmake -S "$game_source" -B "$scratch/cmake" -G Ninja -DCMAKE_PREFIX_PATH="$prefix"
    cmake --build "$scratch/cmake"
    play_both "$scratch/cmake"
}

# The shared library exports just what the headers declare, and the static one takes no name outside its prefix.
check_names() {
    diff <(nm -D --defined-only "$(libraries)/libwits.so" | awk '{ print $3 }' | sort) \
        <(cat "$prefix"/include/wits/*.h | grep '^WITS_API' | grep -o 'wits_[a-z_0-9]*(' | tr -d '(' | sort)
    nm -g --defined-only "$(libraries)/libwits.a" | awk 'NF == 3 && $3 !~ /^wits_/ { print; n++ } END { exit n > 0 }'
}
