# shellcheck shell=bash
# Makes temporary Godot projects that have the add-on. Without Godot 4, the test that sources this is skipped.
#   WITS_GODOT   Godot's program, instead of the one on PATH
#   WITS_ADDON   the add-on, instead of the one in build/
#   WITS_LUA     a Lua 5.4 interpreter, instead of lua5.4

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
root=$(cd "$here/../../.." && pwd)
addon=${WITS_ADDON:-$root/build/src/bindings/godot/addons/wits}
godot=${WITS_GODOT:-$(command -v godot || command -v godot4 || true)}

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export HOME=$scratch XDG_CONFIG_HOME=$scratch/config XDG_DATA_HOME=$scratch/data XDG_CACHE_HOME=$scratch/cache
export GODOT_SILENCE_ROOT_WARNING=1 WITS_SOURCE=$root WITS_LUA=${WITS_LUA:-lua5.4}

skip() {
    printf '1..1\nok 1 # SKIP %s\n' "$1"
    exit 0
}

# The tests listen to Godot's errors with a Logger, which came in 4.5. A Godot that was asked for by name has to work.
if [ -z "${WITS_GODOT:-}" ] && ! "$godot" --version 2>/dev/null | grep -qE '^4\.([5-9]|[1-9][0-9])'; then
    skip "there is no Godot 4.5 or later on PATH, and WITS_GODOT is not set"
fi
if grep -qE '__[at]san_init' "$addon"/bin/*; then
    skip "Godot loads extensions with RTLD_DEEPBIND, which the sanitizers refuse"
fi

# make_project FOLDER: adds the add-on, and a project.godot if there is none.
make_project() {
    mkdir -p "$1/addons" "$1/.godot"
    rm -rf "$1/addons/wits"
    cp -R "$addon" "$1/addons/wits"
    [ -f "$1/project.godot" ] || printf '%s\n' config_version=5 '[application]' 'config/name="Test"' \
        '[editor_plugins]' 'enabled=PackedStringArray("res://addons/wits/plugin.cfg")' >"$1/project.godot"
    echo res://addons/wits/wits.gdextension >"$1/.godot/extension_list.cfg"
    list_classes "$1" >"$1/.godot/global_script_class_cache.cfg"
}

# What the editor would write on opening the project, which takes it many seconds.
list_classes() (
    cd "$1" || exit
    echo 'list=['
    # shellcheck disable=SC2016 # for awk
    find . -name '*.gd' -exec awk '
        FNR == 1 { name = base = ""; tool = "false" }
        /^@tool/ { tool = "true" }
        /^(@abstract )?(class_name|extends) / {
            for (i = 1; i < NF; i++) if ($i == "class_name") name = $(i + 1); else if ($i == "extends") base = $(i + 1)
            if (base ~ /"/) base = "Object"
            if (name && base) printf "{\"base\": &\"%s\", \"class\": &\"%s\", \"icon\": \"\", \"is_abstract\": false, " \
                "\"is_tool\": %s, \"language\": &\"GDScript\", \"path\": \"res://%s\"},\n", base, name, tool, substr(FILENAME, 3)
        }' {} +
    echo ']'
)

# in_project FOLDER ARGUMENTS
in_project() {
    "$godot" --headless --no-header --path "$1" "${@:2}"
}
