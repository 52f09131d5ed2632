/* One run of a query. This header is private to the folder. */
#ifndef WITS_QUERY_RUN_H
#define WITS_QUERY_RUN_H

#include "core/places/clear_shot.h"
#include "core/places/queries.h"
#include "core/query/query.h"

typedef struct candidate {
    located where;
    belief known;
    uint64_t tie_break; /* of equal scores, the lower wins */
    double score;       /* the product of its factors so far */
    double hides;       /* the height that its test of validity has still to raycast */
    const char *reason; /* reference-counted, and kept only for a report; may be NULL */
    uint8_t step;       /* the next to run, or the one that it stopped at */
    bool assumed;       /* a step has passed on a guess */
    candidate_verdict verdict;
} candidate;

/* What a step read about a candidate, for a report. */
typedef struct reading {
    double number; /* NaN when there was nothing to measure */
    double factor; /* of a score */
    bool pending;  /* the number is a guess at the game's answer */
} reading;

typedef struct query_run query_run;
typedef struct step_state step_state;

/* NaN when there is nothing to measure. One that ever sets the state's `why` or `pending` sets it every time. */
typedef double (*measure_fn)(query_run *run, step_state *state, candidate *measured);

/* A step, with all that does not depend on the candidate. That is worked out when the first candidate reaches it. */
struct step_state {
    const query_step *step;
    measure_fn measure; /* NULL until then */
    uint32_t rejected;
    const char *reason;    /* for the nearest candidate that it rejected; may be NULL. A script's is a counted copy */
    uint64_t reason_order; /* that candidate's tie break */

    const char *why; /* the latest reading's reason; may be NULL. A script's lasts until the next callback */
    bool pending;    /* the latest reading is a guess at the game's answer */

    double min, max; /* a test passes from the one to the other */
    double ideal;
    curve_numbers curve;
    located anchor;
    bool has_anchor;
    union {
        double number; /* a spacing, the anchor's distance, or the degrees from the agent to its slot */
        struct {
            place_judge judge;
            cover_query cover;
        } ground;
        shot_request shot; /* a plain line too */
        path_request path;
    } with;
    /* These keep their memory from run to run. */
    ARRAY(located) others; /* the memories that it measures from */
    shot_survey allies;
};

struct query_run {
    place_system *places;
    query_request request;
    const object *body;
    located centre;
    located target;
    bool knows_target, has_target; /* the first is false until it has been looked up */
    bool failed, out_of_memory;
    bool reports;
    uint64_t work;       /* moved here from the place system, whose own count a callback resets */
    double farthest;     /* metres from the centre to any candidate */
    uint32_t first_path; /* the steps from here on are of path costs */
    place_sweep sweep;
    selection how;
    surroundings around;
    ARRAY(step_state) steps;
    ARRAY(candidate) candidates;
    ARRAY(reading) readings; /* for a report: by candidate, then by step */
    found_list listed;       /* what the source gave last */
    found_list open;         /* candidates that are not judged yet */
    found_list passed;
    text reason;
};

static inline double query_number(const query_run *run, const tunable *number)
{
    return tunable_value(number, &run->request.tuning);
}

static inline wits_value located_value(located where)
{
    return where.id ? wits_reference(where.id) : wits_vector(where.position);
}

/* Call before each callback. */
static inline void query_collect_work(query_run *run)
{
    run->work += run->places->work;
    run->places->work = 0;
}

/* candidates.c */
/* False if the agent knows of no such thing, or if its function failed. */
bool wits_query_locate(query_run *run, const anchor *wanted, located *found);
/* Appends the source's candidates, or for places those of the sweep's next step. */
void wits_query_gather(query_run *run);

/* measures.c */
/* Sets the state's `measure`, and what that needs. Its anchor is set already. `hope` is the answer to guess at for a
 * line that the game has yet to cast. */
void wits_query_prepare_measure(query_run *run, step_state *state, bool hope);

/* explain.c */
/* Writes why the query found nothing. */
void wits_query_write_failure(const query_run *run, text *out);
/* Appends the run's report to the list and to the text. */
void wits_query_report(const query_run *run, const query_result *result, wits_table *list, text *words);

#endif
