# shellcheck shell=bash
# Tests in shell: a scratch folder, and functions run as the cases of a TAP report.

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# `! COMMAND` would not end a case.
fails() {
    ! "$@"
}

# Ends a case as skipped unless all of these programs are there.
needs() {
    local program
    for program in "$@"; do
        command -v "$program" >/dev/null || { echo "needs $program" && exit 77; }
    done
}

# checks FUNCTIONS: each runs in a shell of its own, and fails with the first of its commands that does.
checks() {
    local name number=0 status=0
    echo "1..$#"
    for name in "$@"; do
        number=$((number + 1))
        (
            set -eE
            trap 'echo "failed: $BASH_COMMAND" >&2' ERR
            "$name"
        ) >"$scratch/.output" 2>&1
        case $? in
        0) echo "ok $number - $name" ;;
        77) echo "ok $number - $name # SKIP $(tail -n 1 "$scratch/.output")" ;;
        *)
            echo "not ok $number - $name"
            tail -n 60 "$scratch/.output" | sed 's/^/# /'
            status=1
            ;;
        esac
    done
    return "$status"
}
