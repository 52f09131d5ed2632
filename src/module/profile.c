/* ai:set_clock, which times ticks by the system's clock. */
#include "host.h"
#include "support/clock.h"

int host_ai_set_clock(host_call *call)
{
    return host_result(call, wits_set_clock(call->runtime, host_boolean(call, 2, "on") ? clock_callback : NULL, NULL));
}
