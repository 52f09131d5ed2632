/* Keeping a command's outputs off its inputs. Files are compared by identity, so a link or another spelling of a path
 * is the same file. */
#include "cli/outputs.h"

#include "cli/scripts.h"
#include "level/level.h"
#include "support/disk.h"

typedef struct output {
    const invocation *call;
    const char *option, *path;
    uint64_t identity; /* 0 for a pipe or a device, which anything may share */
    bool is_refused;
} output;

static const char *last_name(const char *path)
{
    const char *name = path + strlen(path);
    while (name > path && !strchr("/\\", name[-1]))
        name--;
    return name;
}

static void check_file(void *user, const char *path)
{
    output *target = user;
    if (target->is_refused || wits_disk_identify(NULL, path) != target->identity)
        return;
    report_usage(target->call, "--%s %s would overwrite the input %s; choose another file", target->option,
                 target->path, path);
    target->is_refused = true;
}

static void check_script(void *user, const char *path, const char *name)
{
    (void)name;
    check_file(user, path);
}

/* A new file among the scripts would be loaded as one. */
static void check_scripts(output *target, const char *root)
{
    if (!scripts_visit(root, last_name(target->path), check_script, target) && !target->is_refused) {
        report_fault(target->call, "wits %s: out of memory", target->call->command->name);
        target->is_refused = true;
    }
}

/* Only reading a map finds its tilesets and templates. A pipe is left alone, since it can be read just once. */
static void check_level(output *target, const char *path)
{
    disk_entry entry;
    level loaded = {0};
    check_file(target, path);
    if (wits_disk_inspect(NULL, target->path, &entry) == DISK_OK && wits_disk_inspect(NULL, path, &entry) == DISK_OK &&
        entry.is_file)
        level_load_with(&loaded, path, &(level_options){.user = target, .opening = check_file}, NULL);
    level_dispose(&loaded);
}

/* A scenario that does not load is reported by the command itself. Its folder's other Lua files are its tests. */
static void check_scenario(output *target, const char *folder, const scenario *rules)
{
    scenario *own = rules ? NULL : scenario_load(folder, &(wits_error){0});
    if (!rules)
        check_scripts(target, folder);
    rules = rules ? rules : own;
    if (rules) {
        check_scripts(target, rules->scripts_path);
        check_level(target, rules->level_path);
    }
    scenario_destroy(own);
}

static void check_option(output *target, const option *other)
{
    const char *path = option_text(target->call, other->name, NULL);
    if (path && other->type == OPTION_SCRIPTS) {
        check_scripts(target, path);
    } else if (path && other->type == OPTION_LEVEL) {
        check_level(target, path);
    } else if (path && other->type == OPTION_OUTPUT && other->name != target->option && !target->is_refused &&
               wits_disk_identify(NULL, path) == target->identity) {
        report_usage(target->call, "--%s %s and --%s %s are the same file", target->option, target->path, other->name,
                     path);
        target->is_refused = true;
    }
}

/* Moves on to the next output that is given and is a file. */
static bool next_output(const invocation *call, const option **at, output *target)
{
    while ((*at)->name) {
        const option *each = (*at)++;
        const char *path = each->type == OPTION_OUTPUT ? option_text(call, each->name, NULL) : NULL;
        *target = (output){call, each->name, path, path ? wits_disk_identify(NULL, path) : 0, false};
        if (target->identity)
            return true;
    }
    return false;
}

exit_status outputs_check(const invocation *call)
{
    output target;
    for (const option *at = call->command->options; next_output(call, &at, &target);) {
        if (target.identity == wits_disk_identify_stream(call->out))
            return report_usage(call, "--%s %s and the standard output are the same file", target.option, target.path);
        check_file(&target, call->operand);
        if (scenario_exists(call->operand))
            check_scenario(&target, call->operand, NULL);
        for (const option *other = call->command->options; other->name; other++)
            check_option(&target, other);
        if (target.is_refused)
            return EXIT_USAGE;
    }
    return EXIT_OK;
}

exit_status outputs_check_scenario(const invocation *call, const char *folder, const scenario *rules)
{
    output target;
    for (const option *at = call->command->options; next_output(call, &at, &target);) {
        check_scenario(&target, folder, rules);
        if (target.is_refused)
            return EXIT_USAGE;
    }
    return EXIT_OK;
}

exit_status output_write(const invocation *call, const char *path, const char *content)
{
    disk_result result = wits_disk_make_folders(NULL, path);
    if (result == DISK_OK)
        result = wits_disk_replace(NULL, path, content, strlen(content), NULL);
    FILE *device = NULL;
    if (result == DISK_NOT_A_FILE && (result = wits_disk_create_stream(NULL, path, &device)) == DISK_OK) {
        bool is_written = fputs(content, device) >= 0;
        result = fclose(device) == 0 && is_written ? DISK_OK : DISK_FAILED;
    }
    return result == DISK_OK ? EXIT_OK
                             : report_fault(call, "%s: it cannot be written: %s", path, disk_result_words(result));
}
