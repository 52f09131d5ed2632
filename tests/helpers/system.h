/* What tests need of the system. Paths are UTF-8, also in a Windows program whose code page is not. */
#ifndef WITS_TESTS_SYSTEM_H
#define WITS_TESTS_SYSTEM_H

#include <stdbool.h>
#include <stdio.h>

/* A new folder among the system's temporary files. Its path has forward slashes. */
bool test_make_scratch_folder(char *path, size_t size);
bool test_make_folder(const char *path);
/* Deletes a folder and all that is in it, following no link. */
bool test_delete_tree(const char *path);

/* Empty, for writing bytes. */
FILE *test_create_file(const char *path);
/* Replaces a file that is at `to`, which on Windows `rename` does not. */
bool test_move(const char *from, const char *to);
/* Makes `path` a symbolic or a hard link to `target`. False where the system has none to give. */
bool test_link(const char *target, const char *path, bool is_symbolic);
/* Says that a file was last written long ago. */
bool test_backdate(const char *path);

void test_sleep(int milliseconds);

/* The benchmarks' clocks, each from any fixed moment: the time that has passed, which is quick to read, and the time
 * that this process has used, which other programs disturb less. */
double test_seconds(void);
double test_processor_seconds(void);

#endif
