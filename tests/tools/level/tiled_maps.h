/* Reading Tiled maps from memory, for tests. In their texts ' stands for ". */
#ifndef WITS_TESTS_TILED_MAPS_H
#define WITS_TESTS_TILED_MAPS_H

#include "helpers/testing.h"
#include "level/level.h"

/* Tiles are 10 pixels square. The map's own element is on line 1. */
#define TMX(size, body) "<map " size " tilewidth='10' tileheight='10'><tileset firstgid='1'/>\n" body "</map>"
#define TMJ(size, layers)                                                                                              \
    "{" size ",'tilewidth':10,'tileheight':10,'tilesets':[{'firstgid':1}],'layers':[\n" layers "]}"

/* The map's path and text, then those of the other files. The level lasts until the next of these calls. */
#define FILES(...) ((const char *const[]){__VA_ARGS__, NULL})
const level *read_files(const char *const *files, const level_options *options);
const char *refusal_of_files(const char *const *files, const level_options *options);
/* A map in one file, called "a". */
const level *read_map(const char *text);
const char *refusal_of(const char *text);
int forget_map(void **state);

/* The terrain, with a newline after each row. It lasts until the next call. */
const char *drawing_of(const level *loaded);

/* `head`, then `part` many times, then `tail`; a %d in `part` counts from 1. It lasts until the next call. */
const char *repeated(const char *head, const char *part, int times, const char *tail);

#endif
