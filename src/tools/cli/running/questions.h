/* --why and --why-not: asking agents for their reasons while a run goes on. */
#ifndef WITS_CLI_RUNNING_QUESTIONS_H
#define WITS_CLI_RUNNING_QUESTIONS_H

#include "cli/questions.h"
#include "cli/running/story.h"

/* Reports a name that the game lacks. */
exit_status inquiry_check(const inquiry *questions, const game *play);
/* After each step. Gives a fault that has been reported, if a question cannot be answered. */
exit_status inquiry_ask(inquiry *questions, const story *teller);
/* After the run: reports that it ended before the time that was asked about. */
exit_status inquiry_close(const inquiry *questions, const game *play);

#endif
