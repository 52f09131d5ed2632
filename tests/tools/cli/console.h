/* Calling the `wits` command in a test. */
#ifndef WITS_TESTS_CONSOLE_H
#define WITS_TESTS_CONSOLE_H

/* The texts last until the next call. */
typedef struct printed {
    int status;
    const char *out, *err;
} printed;

/* `words` ends with NULL. */
printed console_run(const char *const *words);
#define WITS(...) console_run((const char *const[]){__VA_ARGS__, NULL})

/* A whole file, for the caller to free. */
char *console_read_file(const char *path);

#endif
