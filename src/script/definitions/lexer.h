/* Just enough of a Lua lexer, for text that has already compiled. */
#ifndef WITS_DEFINITIONS_LEXER_H
#define WITS_DEFINITIONS_LEXER_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* A token is a word, a string with its quotes, `==`, or any other single character. */
typedef struct lexer {
    const char *next;
    uint32_t next_line;
    const char *token; /* empty at the end */
    size_t length;
    uint32_t line;
} lexer;

void wits_lexer_advance(lexer *scan);
/* 1 at a token that opens a bracket or a block, -1 at one that closes it, and otherwise 0. */
int wits_lexer_change_in_depth(const lexer *scan);

static inline bool lexer_is_word_character(char letter)
{
    return ((letter | ' ') >= 'a' && (letter | ' ') <= 'z') || letter == '_' || (letter >= '0' && letter <= '9');
}

static inline bool lexer_is(const lexer *scan, const char *token)
{
    return scan->token[0] == token[0] && strlen(token) == scan->length && memcmp(scan->token, token, scan->length) == 0;
}

#endif
