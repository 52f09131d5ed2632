/* `wits show`: a definition as it stands after all its `extends`. */
#include "cli/commands.h"
#include "cli/scripts_runtime.h"
#include "common/json.h"
#include "playground/scenario.h"

#include <stdlib.h>
#include <string.h>

static bool read_stock_cast(void *user, const char *root, wits_add_script_fn add, void *list)
{
    static const char script[] =
        "for name in ('soldier tactics assassin guard companion infected monster rat director')"
        ":gmatch('%a+') do require('wits.' .. name) end";
    (void)user;
    (void)root;
    add(list, "main.lua", script, strlen(script));
    return true;
}

static wits_runtime *open_stock_cast(const invocation *call)
{
    wits_error error;
    wits_config config = wits_default_config();
    config.scripts = "stock";
    config.read_scripts = read_stock_cast;
    wits_runtime *runtime = wits_create(&config, &error);
    if (!runtime)
        report_fault(call, "%s", error.message);
    return runtime;
}

static bool has_stock(const wits_table *definitions)
{
    for (size_t i = 0; i < wits_table_count(definitions); i++) {
        const wits_table *each = wits_to_table(wits_table_value(definitions, i));
        if (wits_table_get(each, "stock").as.boolean || has_stock(wits_to_table(wits_table_get(each, "ancestors"))))
            return true;
    }
    return false;
}

static exit_status print_definitions(const invocation *call, wits_table *shown)
{
    const wits_table *definitions = wits_to_table(wits_table_get(shown, "definitions"));
    if (option_given(call, "json")) {
        json_t *json = json_pack("{s:o, s:o}", "definitions", json_from_table(definitions), "stock_folder",
                                 json_from_text(WITS_STOCK_FOLDER));
        return json_print(json, 2, call->out) ? EXIT_OK : report_fault(call, "wits show: the JSON cannot be written");
    }
    print_lines(call->out, "", wits_to_string(wits_table_get(shown, "text"), ""));
    if (has_stock(definitions))
        print(call->out, "\n-- The stock files, wits/*, are installed for reading in %s\n", WITS_STOCK_FOLDER);
    return EXIT_OK;
}

/* NULL stands for the stock cast. */
static exit_status show_from(const invocation *call, const char *scripts)
{
    invocation opening = *call;
    opening.operand = scripts;
    wits_runtime *runtime = scripts ? open_scripts(&opening, call->err) : open_stock_cast(call);
    if (!runtime)
        return EXIT_FAULT;
    wits_table *shown = wits_describe_definition(runtime, call->operand);
    exit_status status =
        shown ? print_definitions(call, shown) : report_refusal(call, runtime, scripts ? scripts : "the stock cast");
    if (!shown && !scripts)
        print(call->err, "For one of your own, name your scripts: wits show NAME SCRIPTS\n");
    wits_table_release(shown);
    wits_destroy(runtime);
    return status;
}

static exit_status run_show(const invocation *call)
{
    const char **operands = (const char **)calloc((size_t)call->word_count + 1, sizeof *operands);
    if (!operands)
        return report_fault(call, "wits show: out of memory");
    size_t count = command_operands(call, operands);
    const char *here = scenario_exists(".") ? "." : NULL;
    exit_status status = count > 2 ? report_usage(call, "takes NAME and SCRIPTS, but \"%s\" follows them", operands[2])
                                   : show_from(call, count == 2 ? operands[1] : here);
    free((void *)operands);
    return status;
}

static const option options[] = {
    {.name = "json", .type = OPTION_FLAG, .help = "print the same as JSON"},
    {0},
};

const command show_command = {
    .name = "show",
    .operand = "NAME",
    .summary = "Print a definition after all its `extends`, with the file and line of each key",
    .details =
        "NAME is that of a definition of any kind, a fact or a tuning value; all that have it are printed. SCRIPTS\n"
        "may follow it: a .lua file, a folder of them, or a scenario. The default is the scenario in the current\n"
        "folder, or else the stock cast.",
    .options = options,
    .run = run_show,
    .takes_many = true,
};
