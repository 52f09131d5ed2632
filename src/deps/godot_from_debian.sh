#!/usr/bin/env bash
# godot_from_debian.sh FOLDER: makes FOLDER/godot and FOLDER/godot-template-release, unless they are there.
#
# Debian 12 and 13 have only Godot 3. This unpacks Godot 4 and all that it needs from a later suite, on the mirror that
# apt already uses, and points the two programs at that C library. So they run like any other, with no chroot.
set -euo pipefail
# shellcheck source=src/deps/debian.sh
source "$(dirname "${BASH_SOURCE[0]}")/debian.sh"

suite=forky
mkdir -p "$1"
folder=$(cd "$1" && pwd)
[ ! -x "$folder/godot" ] || exit 0

need_packages patchelf
say "Unpacking Godot from Debian's $suite, into $folder"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir -p "$scratch"/{sources,lists/partial,cache/archives/partial}
architecture=$(dpkg --print-architecture)
# shellcheck disable=SC2016 # for apt
mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' "Release: $(release)" 'Component: main' |
    sed -n 1p)
echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main" >"$scratch/sources/godot.list"
apt_in "$scratch" "$architecture" -o Acquire::Retries=3 -o Acquire::Check-Valid-Until=false update
apt_in "$scratch" "$architecture" -o Acquire::Retries=3 install --download-only --yes --no-install-recommends \
    godot godot-template-release

rm -rf "$folder/root"
for package in "$scratch"/cache/archives/*.deb; do
    dpkg-deb --extract "$package" "$folder/root"
done

libraries=$folder/root/usr/lib/$(dpkg-architecture --query DEB_HOST_MULTIARCH)
# A library's own search path would lead back to this machine's libraries.
while read -r library; do
    [ -z "$(patchelf --print-rpath "$library" 2>/dev/null)" ] || patchelf --remove-rpath "$library"
done < <(find "$libraries" -type f -name 'lib*.so*')
for name in godot-template-release godot; do
    program=$folder/root/usr/bin/$name
    loader=$(basename "$(patchelf --print-interpreter "$program")")
    # Unlike a RUNPATH, an RPATH also serves the libraries that the program loads.
    patchelf --set-interpreter "$libraries/$loader" --force-rpath --set-rpath "$libraries:$libraries/pulseaudio" \
        "$program"
    quietly "$program" --version
    ln -sf "$program" "$folder/$name"
done
