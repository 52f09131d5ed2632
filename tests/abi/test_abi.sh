#!/usr/bin/env bash
# test_abi.sh LIBWITS [LIBWITS_INSPECTOR]: the headers and the libraries keep to the record, and a break would be seen.
set -uo pipefail
# shellcheck source=tests/helpers/tap.sh
source "$(dirname "${BASH_SOURCE[0]}")/../helpers/tap.sh"
root=$PWD
libraries=("$@")
headers=(src/include/wits/*.h)
[ $# -lt 2 ] || headers+=(src/tools/inspector/wits/inspector.h)

abi() {
    lua5.4 "$root/tests/abi/abi.lua" "$@"
}

the_headers_keep_to_the_record() {
    abi check
}

the_libraries_have_the_functions_and_the_version_of_the_headers() {
    local version
    diff <(nm -D --defined-only "${libraries[@]}" | awk 'NF == 3 { print $3 }' | sort) \
        <(grep -h '^WITS_[A-Z_]*API' "${headers[@]}" | grep -o 'wits_[a-z_0-9]*(' | tr -d '(' | sort)
    version=$(sed -n 's/^#define WITS_VERSION_[A-Z]* //p' src/include/wits/version.h | paste -sd .)
    grep -Fx "#define WITS_VERSION \"$version\"" src/include/wits/version.h
    [[ $(realpath "${libraries[0]}") == */libwits.so.$version ]]
    readelf -d "${libraries[0]}" | grep -F "soname: [$(sed -n "s/.* soname='\([^']*\)'.*/\1/p" tests/abi/wits.abi)]"
}

# edit SCRIPT: goes to a fresh copy of the headers and the record, in which sed has changed something.
edit() {
    local copy
    copy=$(mktemp -d -p "$scratch")
    cd "$root"
    cp -r --parents src/include src/tools/inspector/wits tests/abi "$copy"
    cd "$copy"
    sed -E -i "$1" src/include/wits/*.h src/tools/inspector/wits/*.h
    [ "$(cat src/include/wits/*.h src/tools/inspector/wits/*.h)" != \
        "$(cat "$root"/src/include/wits/*.h "$root"/src/tools/inspector/wits/*.h)" ]
}

# breaks NAME SCRIPT: after that edit the check fails, and names what has changed.
breaks() {
    edit "$2"
    fails abi check 2>report
    grep -F -- "$1" report
}

a_function_may_not_go_or_change() {
    breaks wits_think '/^WITS_API.* wits_think\(/d'
    breaks wits_tick '/ wits_tick\(/s/double/float/'
    breaks wits_inspector_poll '/ wits_inspector_poll\(/s/API double/API int/'
    breaks wits_log_fn '/\*wits_log_fn/s/message\)/message, int line)/'
}

a_field_may_not_move_or_change() {
    breaks room_a 's/room_a, room_b;/room_b, room_a;/'
    breaks confidence 's/double confidence;/int64_t confidence;/'
    breaks history_length 's/uint32_t history_length;/uint32_t history;/'
    breaks wits_config '/uint64_t seed;/d'
}

a_field_may_not_come_before_the_end() {
    breaks wits_noise_def 's/wits_id source; .*which does not hear/double pitch; &/'
    breaks wits_config 's/bool turn_based;/& bool in_the_padding;/'
}

a_field_at_the_end_hides_no_other_change() {
    breaks confidence 's/double confidence;/int64_t confidence;/; s/^} wits_memory_def;/double more; &/'
}

a_struct_that_goes_by_value_may_not_grow() {
    breaks wits_cell 's/^} wits_cell;/int32_t z; &/'
    breaks wits_error 's/^} wits_error;/int32_t line; &/'
}

an_enumerator_may_not_be_renumbered() {
    breaks WITS_EVENT_USE 's/^    WITS_EVENT_USE,/WITS_EVENT_JUMP, &/'
    breaks WITS_LAYER_SPEECH 's/1 << 12/1 << 13/'
}

a_macro_or_an_inline_function_may_not_change() {
    breaks WITS_MAX_SQUAD 's/WITS_MAX_SQUAD 16/WITS_MAX_SQUAD 8/'
    breaks wits_to_id 's/value.as.id : WITS_NONE/value.as.id : 1/'
}

a_struct_with_a_size_may_not_end_in_padding_on_any_platform() {
    breaks 'wits_light ends in padding' 's/^} wits_light;/bool on; &/'
    breaks '-m32 -malign-double' 's/^} wits_light;/const char *name; &/'
}

additions_pass_and_are_held_once_recorded() {
    edit 's/^} (wits_config|wits_event|wits_ray);/double more; &/; s/^} wits_status;/, WITS_TIRED &/
        s/^WITS_API .* wits_time\(/#define WITS_MAX_NAPS 3\nWITS_API void wits_nap(void);\n&/'
    abi check
    abi record
    cp "$root"/src/include/wits/*.h src/include/wits
    fails abi record 2>report
    grep wits_nap report
    grep WITS_TIRED report
    grep WITS_MAX_NAPS report
    grep more report
}

checks the_headers_keep_to_the_record the_libraries_have_the_functions_and_the_version_of_the_headers \
    a_function_may_not_go_or_change a_field_may_not_move_or_change a_field_may_not_come_before_the_end \
    a_field_at_the_end_hides_no_other_change a_struct_that_goes_by_value_may_not_grow \
    an_enumerator_may_not_be_renumbered a_macro_or_an_inline_function_may_not_change \
    a_struct_with_a_size_may_not_end_in_padding_on_any_platform additions_pass_and_are_held_once_recorded
