#!/usr/bin/env bash
# test_dll.sh OBJDUMP DLL: the extension for Windows exports only its entry point, and needs no DLL that Windows lacks.
set -euo pipefail

tables=$("$1" --private-headers "$2")
exports=$(sed -n '/Ordinal\/Name Pointer/,/^$/p' <<<"$tables" | awk '/^\t\[/ { print $NF }')
imports=$(sed -n 's/^\tDLL Name: //p' <<<"$tables")
printf 'exports: %s\nimports: %s\n' "$exports" "$imports"
[ "$exports" = wits_godot_init ]
[ "$(grep -vicE '^(kernel32|msvcrt|api-ms-win-.*)\.dll$' <<<"$imports")" = 0 ]
