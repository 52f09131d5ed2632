/* Why there is no plan: a chain of conditions from the goal down to what stands in the way. */
#include "core/planner/links.h"

void wits_plan_blame(plan_search *search, plan_blame *blame)
{
    blame->link_count = 0;
    blame->obstacle = PLAN_CONFLICT;
    if (search->status != PLAN_IMPOSSIBLE)
        return;
    blame->obstacle = wits_plan_blame_trouble(search, blame);
    if (blame->obstacle == PLAN_CONFLICT)
        blame->obstacle = wits_plan_blame_retrial(search, blame);
}
