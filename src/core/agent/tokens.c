/* Tokens, as an agent sees them. */
#include "core/agent/tokens.h"

const char *wits_tokens_objection(agents *minds, const agent_state *mind, const action_def *action)
{
    if (!action->token)
        return NULL;
    text *why = agents_sentence(minds);
    return minds->teamwork.token_is_free(minds->teamwork.user, mind->id, action->token, why) ? NULL : text_string(why);
}
