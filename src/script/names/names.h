/* The names that the scripts and the game share: finding them, warning of misspelt ones, and listing what each
 * character expects of the game. */
#ifndef WITS_NAMES_NAMES_H
#define WITS_NAMES_NAMES_H

#include "script/script.h"

/* Fills the load's own mentions, from all its definitions and callbacks. It cannot fail: what does not fit in memory
 * leaves the list partial. */
void wits_names_survey(script *loaded);
/* Adds those of one character, in every role. False when out of memory. */
bool wits_names_survey_character(const script *loaded, const character_def *character, mention_list *found);

/* Adds a line for each name that is probably misspelt, and for each stage that returns `false, "why"`. */
void wits_names_warn(const script *loaded, text *warnings);
/* Adds the `name` and the `warning` of each of those lines that is about a name which the game gave. */
void wits_names_list_game_typos(const script *loaded, wits_table *list, text *scratch);
/* Gives the log those lines that it has not had. The work of one call is bounded, and is none unless a name is new. */
void wits_names_log(script *loaded);

/* As wits_contract. False when out of memory. */
bool wits_names_contract(const script *loaded, wits_table *out);

#endif
