# shellcheck shell=bash
# Unpacking Debian's source packages, and its packages for other processors, from wherever this machine's apt is set to
# get them. apt is given lists of its own for this, so the machine's settings and packages stay as they are.

# shellcheck source=src/tools/bootstrap.sh
source "$(dirname "${BASH_SOURCE[0]}")/../tools/bootstrap.sh"

# apt_in FOLDER ARCHITECTURE ARGUMENTS: apt-get, with its state and its downloads in FOLDER.
apt_in() (
    cd "$1" && quietly apt-get -o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$PWD/sources" \
        -o Dir::State::Lists="$PWD/lists" -o Dir::State::Status=/dev/null -o Dir::Cache="$PWD/cache" \
        -o APT::Architecture="$2" -o APT::Architectures::="$2" --quiet "${@:3}"
)

# start_apt FOLDER deb|deb-src ARCHITECTURE
start_apt() {
    local file
    mkdir -p "$1"/{sources,lists/partial,cache}
    for file in /etc/apt/sources.list /etc/apt/sources.list.d/*.{list,sources}; do
        [ ! -f "$file" ] || sed -E "s/^deb /$2 /; s/^Types:.*/Types: $2/" "$file" \
            >"$1/sources/${file##*/}"
    done
    apt_in "$1" "$3" update || say "apt-get update failed; trying with the lists that it did get."
}

# Packages are those of the release itself, which stay on the mirrors longer than its updates do.
release() {
    sed -n 's/^VERSION_CODENAME=//p' /etc/os-release
}

# unpack_debian_sources FOLDER PACKAGES: each goes to FOLDER/PACKAGE, with Debian's patches applied.
unpack_debian_sources() (
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    architecture=$(dpkg --print-architecture)
    start_apt "$scratch" deb-src "$architecture"
    mkdir -p "$1"
    for package in "${@:2}"; do
        say "Unpacking Debian's source of $package"
        apt_in "$scratch" "$architecture" source --download-only "$package/$(release)"
        quietly dpkg-source --no-copy --extract "$scratch/$package"_*.dsc "$scratch/$package"
        rm -rf "${1:?}/$package"
        mv "$scratch/$package" "$1/"
    done
)

# unpack_debian_binaries FOLDER ARCHITECTURE PACKAGES: they go under FOLDER as they would under /.
unpack_debian_binaries() (
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    say "Unpacking Debian's packages for $2: ${*:3}"
    start_apt "$scratch" deb "$2"
    mkdir -p "$1"
    for package in "${@:3}"; do
        apt_in "$scratch" "$2" download "$package/$(release)"
        dpkg-deb --extract "$scratch/$package"_*.deb "$1"
    done
)
