#!/usr/bin/env bash
# Installs the build into a scratch folder, and uses each part from there.
set -uo pipefail
# shellcheck source=tests/install/installed.sh
source "$(dirname "${BASH_SOURCE[0]}")/installed.sh"
build=$1
lua=$3
prefix=$scratch/root$2

everything_installs() {
    meson install -C "$build" --no-rebuild --destdir "$scratch/root"
}

the_command_makes_and_runs_a_scenario_outside_the_checkout() {
    use_the_command
}

each_stock_module_loads_alone() {
    local module
    mkdir "$scratch/alone" || return 1
    for module in lua/wits/*.lua lua/wits/*/*.lua; do
        [[ $module != lua/wits/types/* ]] || continue
        module=${module#lua/}
        echo "require '${module%.lua}'" >"$scratch/alone/only.lua"
        "$prefix/bin/wits" check "$scratch/alone" || return 1
    done
}

each_header_compiles_alone_as_c99_and_as_cpp() {
    local header
    for header in "$prefix"/include/wits/*.h; do
        "${CC:-cc}" -std=c99 -Wall -Wextra -Wpedantic -Werror -fsyntax-only -x c "$header" &&
            "${CXX:-c++}" -std=c++11 -Wall -Wextra -Wpedantic -Werror -fsyntax-only -x c++ "$header" || return 1
    done
    fails grep -r 'lua_State\|lua\.h' "$prefix/include/wits"
}

a_game_links_either_library_through_pkg_config() {
    link_through_pkg_config
}

a_game_links_either_library_through_cmake() {
    needs cmake
    link_through_cmake
}

the_libraries_keep_to_their_own_names() {
    check_names
}

the_library_needs_only_libc_and_lua() {
    test -z "$(needed_by "$(libraries)/libwits.so" | grep -v 'lib\(c\|m\|lua[-.0-9]*\)\.so\|ld-linux')"
}

a_luajit_host_is_refused_unless_the_lua_is_private() {
    needs luajit
    local library host='local native = require "native"
        native.create(native.C.wits_create, native.default("config", { scripts = "ai" }))'
    library=$(libraries)/libwits.so
    cd examples/hosts/love
    if needed_by "$library" | grep lua; then
        WITS_LIBRARY=$library fails luajit -e "$host" 2>"$scratch/said"
        grep 'another Lua, such as LuaJIT.*--force-fallback-for=wits-lua' "$scratch/said"
    else
        WITS_LIBRARY=$library luajit -e "$host"
    fi
}

the_source_bundle_is_installed_whole() {
    diff -r "$build/src/packaging/source" "$prefix/share/wits/source"
    diff -r src/include/wits "$prefix/share/wits/source/wits"
}

the_godot_addon_is_installed_as_it_was_tested() {
    diff -r --exclude=bin "$build/src/bindings/godot/addons/wits" "$prefix/share/wits/godot/addons/wits"
    diff <(ls "$build/src/bindings/godot/addons/wits/bin") <(ls "$prefix/share/wits/godot/addons/wits/bin")
}

the_csharp_example_builds_from_the_installed_package() {
    local package=$prefix/share/wits/dotnet dotnet=${WITS_DOTNET:-dotnet}
    grep -F "\"version\": \"$("$prefix/bin/wits" --version | grep -o '[0-9.]*$')\"" "$package/package.json"
    test -f "$package/Runtime/Wits.Managed.asmdef"
    needs "$dotnet"
    # shellcheck source=tests/bindings/dotnet/environment.sh
    source tests/bindings/dotnet/environment.sh
    cp -R examples/hosts/dotnet "$scratch/csharp"
    cd "$scratch/csharp"
    "$dotnet" build -p:Wits="$package" --source . --output bin --disable-build-servers -warnaserror
    LD_LIBRARY_PATH=$(libraries) "$dotnet" bin/Skirmish.dll | grep '^[1-9][0-9]* shots, '
}

the_stock_cast_is_installed_for_reading() {
    cmp lua/wits/common/cover.lua "$prefix/share/wits/lua/wits/common/cover.lua"
}

# The page is made from the same help, so this holds how it is laid out: nothing may be lost or garbled on the way.
the_man_page_has_every_word_of_every_commands_help() {
    needs mandoc
    local page=$prefix/share/man/man1/wits.1 command commands
    mandoc -T lint -W warning "$page"
    mandoc -T ascii -O width=1000 "$page" | sed 's/.\x08//g' | tr -s ' \n' ' ' >"$scratch/page"
    commands=$(sed -n 's/^extern const command \(.*\)_command;/\1/p' src/tools/cli/commands.h)
    for command in $commands; do
        # A command whose libraries are missing is not built.
        "$prefix/bin/wits" --help | grep "^  $command " || continue
        "$prefix/bin/wits" "$command" --help | sed 's/^Usage: //; /^Options:$/d; /^$/d; /^  --help /d; s/  */ /g' |
            while IFS= read -r line; do grep -qF -- "$line" "$scratch/page" || { echo "lacks: $line" && exit 1; }; done
    done
    grep -qF 'wits run SCENARIO' "$scratch/page"
}

the_lua_module_loads() {
    local module
    module=$(find "$prefix" -path '*/lua/5.4/wits/host.so')
    cd "$scratch" && LUA_CPATH_5_4="${module%/wits/host.so}/?.so" \
        "$lua" -e 'assert(require("wits.host").new { scripts = "starter/ai" })'
}

checks everything_installs the_command_makes_and_runs_a_scenario_outside_the_checkout each_stock_module_loads_alone \
    each_header_compiles_alone_as_c99_and_as_cpp a_game_links_either_library_through_pkg_config \
    a_game_links_either_library_through_cmake the_libraries_keep_to_their_own_names \
    the_library_needs_only_libc_and_lua the_man_page_has_every_word_of_every_commands_help \
    a_luajit_host_is_refused_unless_the_lua_is_private the_stock_cast_is_installed_for_reading \
    the_source_bundle_is_installed_whole the_godot_addon_is_installed_as_it_was_tested the_lua_module_loads \
    the_csharp_example_builds_from_the_installed_package
