/* --sight and --hearing, for any runtime. */
#ifndef WITS_CLI_SENSE_QUESTIONS_H
#define WITS_CLI_SENSE_QUESTIONS_H

#include "cli/questions.h"
#include "support/spelling.h"

/* The object with this name or id; otherwise WITS_NONE, and `hint` has the nearest spelling. */
wits_id object_called(wits_runtime *ai, const char *name, spelling_hint *hint);

/* Prints the whole answer if it is due, and otherwise only the verdicts that `told` lacks. Gives a fault that has been
 * reported. */
exit_status sense_question_answer(const invocation *call, wits_runtime *ai, const question *asked, wits_id agent,
                                  bool is_due, told_verdicts *told);

#endif
