/* The picture of a level. */
#include "common/picture.h"

#include "support/enum_counts.h"

#include <wits/recording.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    TERRAIN_PER_POLL = 4096, /* cells */
    LIGHT_PER_POLL = 256,
    RUN_BYTES = 3,
    MAX_HEADING = 128
};

#define HEADING "wits level"
#define LIGHT_HEIGHT 1.0 /* metres */

static size_t count_cells(const wits_grid *grid)
{
    return (size_t)wits_grid_width(grid) * (size_t)wits_grid_height(grid);
}

static wits_cell cell_of(const wits_grid *grid, size_t index)
{
    size_t width = (size_t)wits_grid_width(grid);
    return wits_cell_of((int32_t)(index % width), (int32_t)(index / width));
}

static unsigned char read_terrain(const survey *self, size_t index)
{
    return (unsigned char)wits_grid_terrain(self->grid, cell_of(self->grid, index));
}

static unsigned char read_light(const survey *self, size_t index)
{
    if (self->terrain[index] == WITS_TERRAIN_WALL)
        return 0;
    wits_vec3 point = wits_grid_center(self->grid, cell_of(self->grid, index));
    return (unsigned char)(wits_grid_light_at(self->grid, picture_raise(self->grid, point, LIGHT_HEIGHT)) * 255);
}

/* True when it has come to the last cell. */
static bool sweep(survey *self, unsigned char (*read)(const survey *, size_t), unsigned char *cells, size_t *at,
                  size_t most)
{
    for (; most > 0 && *at < self->count; most--, ++*at) {
        unsigned char now = read(self, *at);
        self->has_changed |= now != cells[*at];
        cells[*at] = now;
    }
    *at %= self->count;
    return *at == 0;
}

/* Swaps between the game's order of axes and the picture's, in which the height is last. */
static wits_vec3 height_last(wits_vec3 point, wits_up_axis up)
{
    return wits_y_is_up(up) ? wits_vec(point.x, point.z, point.y) : point;
}

static void write_picture(survey *self)
{
    char heading[MAX_HEADING];
    char placing[MAX_HEADING / 2] = "";
    wits_up_axis up = wits_grid_up(self->grid);
    wits_vec3 origin = height_last(wits_grid_origin(self->grid), up);
    if (origin.x != 0 || origin.y != 0 || origin.z != 0 || up != WITS_UP_Z)
        snprintf(placing, sizeof placing, " %.0f %.0f %.0f %d", origin.x * 1e6, origin.y * 1e6, origin.z * 1e6,
                 (int)up);
    snprintf(heading, sizeof heading, HEADING " %d %d %.0f%s\n", (int)wits_grid_width(self->grid),
             (int)wits_grid_height(self->grid), wits_grid_cell_size(self->grid) * 1e6, placing);
    wits_text_clear(&self->picture);
    wits_text_add_bytes(&self->picture, heading, strlen(heading));
    for (size_t at = 0; at < self->count;) {
        unsigned char run[RUN_BYTES] = {0, self->terrain[at], self->light[at]};
        for (; at < self->count && run[0] < 255 && self->terrain[at] == run[1] && self->light[at] == run[2]; at++)
            run[0]++;
        wits_text_add_bytes(&self->picture, run, sizeof run);
    }
    self->has_changed = self->picture.failed;
    if (self->picture.failed)
        wits_text_clear(&self->picture);
}

void survey_begin(survey *self, const wits_grid *grid)
{
    survey_dispose(self);
    size_t count = grid ? count_cells(grid) : 0;
    unsigned char *cells = count ? calloc(count, 2) : NULL;
    if (!cells)
        return;
    *self = (survey){.grid = grid, .terrain = cells, .light = cells + count, .count = count};
    sweep(self, read_terrain, self->terrain, &self->terrain_at, count);
    sweep(self, read_light, self->light, &self->light_at, count);
    write_picture(self);
}

bool survey_continue(survey *self)
{
    if (!self->grid)
        return false;
    /* A new grid may have come to lie at the old one's address. */
    if (count_cells(self->grid) != self->count) {
        survey_begin(self, self->grid);
        return true;
    }
    bool is_round = sweep(self, read_terrain, self->terrain, &self->terrain_at, TERRAIN_PER_POLL);
    sweep(self, read_light, self->light, &self->light_at, LIGHT_PER_POLL);
    if (!is_round || !self->has_changed)
        return false;
    write_picture(self);
    return true;
}

void survey_dispose(survey *self)
{
    free(self->terrain);
    wits_text_dispose(&self->picture);
    *self = (survey){0};
}

wits_status picture_attach(wits_runtime *runtime, const wits_grid *grid)
{
    survey taken = {0};
    survey_begin(&taken, grid);
    wits_status status = WITS_OUT_OF_MEMORY;
    if (taken.picture.length > 0)
        status = wits_attach(runtime, PICTURE_ATTACHMENT, taken.picture.characters, taken.picture.length);
    survey_dispose(&taken);
    return status;
}

/* Gives the heading's length, or 0. */
static size_t read_heading(const void *picture, size_t length, wits_grid_config *config)
{
    char heading[MAX_HEADING + 1] = {0};
    memcpy(heading, picture, length < MAX_HEADING ? length : MAX_HEADING);
    if (strncmp(heading, HEADING, strlen(HEADING)) != 0)
        return 0;
    char *at = heading + strlen(HEADING);
    long width = strtol(at, &at, 10);
    long height = strtol(at, &at, 10);
    config->cell_size = (double)strtol(at, &at, 10) / 1e6;
    if (*at == ' ') {
        wits_vec3 origin;
        origin.x = (double)strtoll(at, &at, 10) / 1e6;
        origin.y = (double)strtoll(at, &at, 10) / 1e6;
        origin.z = (double)strtoll(at, &at, 10) / 1e6;
        config->up = (wits_up_axis)strtol(at, &at, 10);
        config->origin = height_last(origin, config->up);
    }
    if (*at != '\n' || width < 1 || width > WITS_GRID_MAX_SIDE || height < 1 || height > WITS_GRID_MAX_SIDE)
        return 0;
    config->width = (int32_t)width;
    config->height = (int32_t)height;
    return (size_t)(at + 1 - heading);
}

wits_grid *picture_rebuild(const void *picture, size_t length, unsigned char **light)
{
    wits_grid_config config = wits_default_grid_config();
    size_t read = length ? read_heading(picture, length, &config) : 0;
    wits_grid *grid = read ? wits_grid_create(&config, NULL) : NULL;
    size_t count = (size_t)config.width * (size_t)config.height;
    size_t at = 0;
    bool is_sound = (*light = grid ? malloc(count) : NULL) != NULL;
    for (; is_sound && read + RUN_BYTES <= length; read += RUN_BYTES) {
        const unsigned char *run = (const unsigned char *)picture + read;
        is_sound = run[0] <= count - at && run[1] < TERRAIN_COUNT;
        for (int i = 0; is_sound && i < run[0]; i++, at++) {
            wits_grid_set_terrain(grid, cell_of(grid, at), (wits_terrain)run[1]);
            (*light)[at] = run[2];
        }
    }
    if (is_sound && at == count)
        return grid;
    wits_grid_destroy(grid);
    free(*light);
    *light = NULL;
    return NULL;
}
