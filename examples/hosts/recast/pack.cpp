#include "pack.h"

#include <string_view>

namespace
{

struct asset {
    const char *path;
    std::string_view bytes;
};

constexpr asset pack[] = {
    {"ai/cast.lua", R"(
        local wits = require "wits"
        require "wits.tactics"
        wits.character "trooper" { extends = "squad_soldier", squad = require "tuning.radio" }
    )"},
    {"ai/tuning/radio.lua", "return { join = 40, leave = 60 } -- metres"},
};

} // namespace

bool read_packed_scripts(void * /*user*/, const char *root, wits_add_script_fn add, void *scripts)
{
    const std::string_view folder = root;
    bool found = false;
    for (const asset &file : pack) {
        const std::string_view path = file.path;
        if (path.substr(0, path.find('/')) != folder)
            continue;
        add(scripts, file.path + folder.size() + 1, file.bytes.data(), file.bytes.size());
        found = true;
    }
    return found;
}
