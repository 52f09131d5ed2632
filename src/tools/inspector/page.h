/* The page's files, which embed_page compiles in. */
#ifndef WITS_INSPECTOR_PAGE_H
#define WITS_INSPECTOR_PAGE_H

#include <stddef.h>

typedef struct page_file {
    const char *path; /* as it is asked for; NULL ends the list */
    const unsigned char *content;
    size_t length;
} page_file;

extern const page_file page_files[];

#endif
