#!/usr/bin/env bash
# Lays out the private Lua from Debian's source package, for a machine that cannot download the wrap's. Where there is
# already a source, it only brings the overlay up to date.
set -euo pipefail
# shellcheck source=src/deps/debian.sh
source "$(dirname "${BASH_SOURCE[0]}")/debian.sh"

folder=$root/src/deps/wits-lua
if ! compgen -G "$folder/*/src/lua.h" >/dev/null; then
    need_packages dpkg-dev
    unpack_debian_sources "$folder" lua5.4
    # Debian's own build writes this, for package.cpath.
    echo '#define DEB_HOST_MULTIARCH "none"' >"$folder/lua5.4/src/lua5.4-deb-multiarch.h"
    mv "$folder/lua5.4" "$folder/debian"
fi
cp -p "$root"/src/deps/packagefiles/wits-lua/* "$folder/"
