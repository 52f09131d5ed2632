/* What was wrong with the latest call on a grid. */
#include "grid/state.h"

#include <stdio.h>

wits_status wits_grid_fail(wits_grid *grid, wits_status status, const char *message)
{
    if (grid)
        (void)snprintf(grid->message, sizeof grid->message, "%s", message);
    return status;
}

const char *wits_grid_last_error(const wits_grid *grid)
{
    return grid ? grid->message : "grid is NULL";
}
