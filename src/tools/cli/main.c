/* The `wits` tool. Everything else in this folder is a library, which the tests call with streams of their own. */
#include "cli/commands.h"

int main(int argc, char **argv)
{
    return (int)commands_dispatch(argc - 1, (const char *const *)argv + 1, stdout, stderr);
}
