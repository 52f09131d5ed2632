/* The table of commands, and choosing one from it. */
#include "cli/commands.h"

#include "cli/outputs.h"
#include "support/spelling.h"

#include <wits/runtime.h>

#include <string.h>

static const command *const commands[] = {
    &new_command,
#ifdef WITS_WITH_PLAY
    &play_command,
#endif
    &run_command,  &test_command, &replay_command, &merge_command, &check_command,
    &show_command, &plan_command, &barks_command,  &level_command, NULL,
};

static void print_overview(FILE *out)
{
    fputs("Usage: wits COMMAND [ARGUMENTS]\n\nCommands:\n", out);
    for (const command *const *each = commands; *each; each++)
        print(out, "  %-7s %-9s %s\n", (*each)->name, (*each)->operand, (*each)->summary);
    fputs("\n\"wits COMMAND --help\" describes one, and \"wits --version\" prints the version.\n"
          "The exit status is 0 for success, 1 for a fault in the input and 2 for wrong usage.\n",
          out);
}

static exit_status invoke(invocation call)
{
    if (command_help(&call))
        return EXIT_OK;
    return command_check(&call) == EXIT_OK && outputs_check(&call) == EXIT_OK ? call.command->run(&call) : EXIT_USAGE;
}

static exit_status run_named(const char *name, int word_count, const char *const *words, FILE *out, FILE *err)
{
    spelling search = {.typed = name + strspn(name, "-")};
    for (const command *const *each = commands; *each; each++) {
        if (strcmp((*each)->name, name) == 0)
            return invoke(
                (invocation){.command = *each, .out = out, .err = err, .word_count = word_count, .words = words});
        wits_spelling_offer(&search, (*each)->name);
    }
    const char *nearest_command = search.nearest;
    wits_spelling_offer(&search, "help");
    wits_spelling_offer(&search, "version");
    search.prefix = search.nearest == nearest_command ? NULL : "--";
    print(err, "wits: unknown command \"%s\"%s\nSee \"wits --help\".\n", name, wits_spelling_hint(&search).text);
    return EXIT_USAGE;
}

static exit_status choose(int word_count, const char *const *words, FILE *out, FILE *err)
{
    static const char *const help[] = {"--help"};
    if (word_count <= 0) {
        print_overview(err);
        return EXIT_USAGE;
    }
    if (strcmp(words[0], "--version") == 0) {
        print(out, "wits %s\n", wits_version());
        return EXIT_OK;
    }
    if (strcmp(words[0], "--help") != 0 && strcmp(words[0], "-h") != 0 && strcmp(words[0], "help") != 0)
        return run_named(words[0], word_count - 1, words + 1, out, err);
    if (word_count > 1)
        return run_named(words[1], 1, help, out, err);
    print_overview(out);
    return EXIT_OK;
}

exit_status commands_dispatch(int word_count, const char *const *words, FILE *out, FILE *err)
{
    exit_status status = choose(word_count, words, out, err);
    if (fflush(out) == 0 && !ferror(out))
        return status;
    fputs("wits: the output could not be written\n", err);
    return status == EXIT_OK ? EXIT_FAULT : status;
}
