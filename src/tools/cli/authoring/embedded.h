/* The files that are compiled into the program. Each list ends with a NULL name. */
#ifndef WITS_CLI_AUTHORING_EMBEDDED_H
#define WITS_CLI_AUTHORING_EMBEDDED_H

typedef struct embedded_file {
    const char *name, *text;
} embedded_file;

extern const embedded_file harness_files[]; /* the Lua half of `wits test` */
extern const embedded_file report_files[];
extern const embedded_file starter_files[];
extern const embedded_file type_files[];

#endif
