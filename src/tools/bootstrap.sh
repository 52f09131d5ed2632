# shellcheck shell=bash
# What examples/run, tests/run and .ci/run share: installing what is missing, and building.
# Progress goes to standard error, so that standard output is only that of what is run.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

say() {
    printf '%s\n' "$*" >&2
}

compiles() {
    printf '#include <%s>\n' "$3" | $1 -x "$2" -fsyntax-only -
}

has_lua_library() {
    local name
    for name in lua5.4 lua-5.4 lua54 lua; do
        pkg-config --exists "$name >= 5.4" "$name < 5.5" && return
    done
    return 1
}

# Whether this machine has what a Debian package provides, however it was installed.
has() {
    case $1 in
    gcc | libc6-dev) compiles "${CC:-cc}" c stdio.h ;;
    g++) compiles "${CXX:-c++}" c++ cstdio ;;
    ninja-build) command -v ninja ;;
    liblua5.4-dev) has_lua_library ;;
    libjansson-dev) pkg-config --exists jansson ;;
    libexpat1-dev) pkg-config --exists expat ;;
    zlib1g-dev) pkg-config --exists zlib ;;
    libzstd-dev) pkg-config --exists libzstd ;;
    libmicrohttpd-dev) pkg-config --exists libmicrohttpd ;;
    libcmocka-dev) pkg-config --exists cmocka ;;
    lua5.4) command -v lua5.4 || lua -v | grep 'Lua 5\.4' ;;
    nodejs) command -v node ;;
    chromium) command -v chromium || command -v chromium-browser || command -v google-chrome ;;
    xvfb) command -v xvfb-run ;;
    mono-runtime) command -v mono ;;
    lua-check) command -v luacheck ;;
    abigail-tools) command -v abidiff ;;
    # Without it Meson installs into lib64, where Debian's linker, pkg-config and CMake do not look.
    dpkg-dev) command -v dpkg-architecture || ! has apt-get ;;
    locales) [ -e /usr/share/i18n/locales/de_DE ] || ! has apt-get ;;
    *-dev | *-cil | ca-certificates) dpkg-query --status "$1" | grep 'ok installed' ;;
    *) command -v "$1" ;;
    esac >/dev/null 2>&1
}

as_root() {
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

apt_install() {
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install --yes --quiet --no-install-recommends "$@" >&2
}

# Installs those that are missing of the packages that every build needs, and of the arguments.
need_packages() {
    local package missing=()
    for package in gcc libc6-dev dpkg-dev meson ninja-build pkg-config liblua5.4-dev libjansson-dev libexpat1-dev \
        zlib1g-dev libzstd-dev libmicrohttpd-dev "$@"; do
        has "$package" || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0

    if ! has apt-get; then
        say "Install your system's equivalents of these Debian packages, then run this again: ${missing[*]}"
        exit 1
    fi
    if [ "$(id -u)" -ne 0 ] && ! has sudo; then
        say "There is no sudo here. Run this as root, then try again: apt-get update && apt-get install ${missing[*]}"
        exit 1
    fi
    say "Installing with apt-get: ${missing[*]}"
    # A new machine has no package lists, and an old one's may name versions that are gone.
    as_root apt-get update --quiet >&2 || say "apt-get update failed; trying with the lists that are here."
    apt_install "${missing[@]}"
}

# Runs a command, and shows its output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) && return
    say "$output"
    return 1
}

# Installs Chromium, and into tests/node_modules what drives it and what checks the page's JavaScript.
need_browser() {
    local installed=$root/tests/node_modules/.package-lock.json
    need_packages nodejs npm chromium ca-certificates || return
    [ ! "$installed" -nt "$root/tests/package-lock.json" ] || return 0
    say "Installing with npm, into $root/tests/node_modules"
    (cd "$root/tests" && quietly npm ci --ignore-scripts --no-audit --no-fund)
}

# configure FOLDER [MESON OPTIONS]. Always afresh, because the optional parts follow the packages that are installed.
configure() {
    local folder=$1
    shift
    if [ -f "$folder/build.ninja" ]; then set -- --reconfigure "$@"; fi
    quietly meson setup "$@" "$folder" "$root"
}

# build FOLDER [TARGETS]
build() {
    say "Building in $1"
    if [ -t 2 ]; then ninja -C "$@" >&2; else quietly ninja -C "$@"; fi
}
