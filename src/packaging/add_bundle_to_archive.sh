#!/bin/sh
# Run by `meson dist`. The release archive gains the source bundle, so that using it needs no Meson.
set -eu
ninja -C "$MESON_BUILD_ROOT" src/packaging/source
cp -R "$MESON_BUILD_ROOT/src/packaging/source" "$MESON_DIST_ROOT/src/bundle"
