/* A game of someone else's, built against an installed Wits. Its argument is the scripts that `wits new` made. */
#include <stdio.h>
#include <wits/wits.h>

int main(int argc, char **argv)
{
    wits_config config = wits_default_config();
    config.scripts = argv[argc - 1];
    wits_error error;
    wits_runtime *ai = wits_create(&config, &error);
    if (!ai)
        return fprintf(stderr, "%s\n", error.message), 1;
    wits_object_def def = wits_default_object_def();
    def.character = "guard";
    def.name = "Ada";
    wits_id guard = wits_add_agent(ai, &def);
    wits_tick(ai, 0);
    puts(wits_why(ai, guard));
    return (int)wits_destroy(ai);
}
