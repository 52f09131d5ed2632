/* Replays to the planner the answers that it got before a save. */
#include "core/agent/transcript.h"

double wits_transcript_recall(search *work, uint64_t asked, double low, double high)
{
    const search_answer *next =
        work->replayed < work->transcript.count ? &work->transcript.items[work->replayed++] : NULL;
    if (next && next->question == asked && next->answer >= low && next->answer <= high)
        return next->answer;
    work->diverged = true;
    return low;
}

uint32_t wits_transcript_recall_choices(search *work, uint64_t asked, plan_reference *choices)
{
    uint32_t count = (uint32_t)wits_transcript_recall(work, asked, 0, PLAN_MAX_CHOICES);
    for (uint32_t i = 0; i < count; i++) {
        choices[i] = (plan_reference)wits_transcript_recall(work, asked, 1, work->references.count);
        for (uint32_t j = 0; j < i; j++)
            work->diverged |= choices[j] == choices[i];
    }
    return work->diverged ? 0 : count;
}
