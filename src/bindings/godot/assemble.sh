#!/bin/sh
# assemble.sh SOURCE ADDON STAMP DEPFILE LIBRARY...: copies the add-on into the build folder, as it will be installed.
set -eu
source=$1 addon=$2 stamp=$3 depfile=$4
shift 4
rm -rf "$addon"
mkdir -p "$addon/bin"
cp -R "$source/." "$addon"
cp "$@" "$addon/bin"

# A folder counts as an input, so that a new file in it is noticed.
{
    printf '%s: ' "$stamp"
    find "$source" | sed 's/[ #]/\\&/g; s/\$/$$/g' | tr '\n' ' '
    echo
} >"$depfile"
touch "$stamp"
