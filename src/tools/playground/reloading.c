/* Reloading a saved level or scenario.lua. A complete second game is made from the files, which proves that they load.
 * Then either its walls and numbers are copied into the running game, or the front end is asked to restart. */
#include "playground/internal.h"
#include "playground/retuning.h"
#include "support/hash.h"
#include "support/text.h"

#include <stdio.h>
#include <string.h>

static const double look_every = 0.2; /* seconds of the game */

static uint64_t hash_text(uint64_t hash, const char *words)
{
    return hash_more_bytes(hash, words, strlen(words) + 1);
}

/* Of all that makes bodies and things, which leaves out the shapes that are only terrain. */
static uint64_t hash_objects(const game *play)
{
    uint64_t hash = HASH_START;
    for (const mark *each = play->marks; each < play->marks + play->mark_count; each++) {
        double pose[] = {each->position.x, each->position.y, each->facing.x, each->facing.y};
        hash = hash_text(hash_text(hash_more_bytes(hash, pose, sizeof pose), each->kind), each->name);
    }
    for (size_t i = 0; i < play->level.object_count; i++) {
        const level_object *object = &play->level.objects[i];
        for (size_t k = 0; k < object->property_count; k++) {
            hash = hash_more_bytes(hash, &object->id, sizeof object->id);
            hash = hash_text(hash_text(hash, object->properties[k].name), object->properties[k].text);
        }
    }
    return hash;
}

static bool is_plain(wits_terrain terrain)
{
    return terrain == WITS_TERRAIN_FLOOR || terrain == WITS_TERRAIN_WALL || terrain == WITS_TERRAIN_LOW_COVER ||
           terrain == WITS_TERRAIN_PIT;
}

static size_t number_of(const game *play, wits_cell cell)
{
    return (size_t)cell.y * (size_t)wits_grid_width(play->grid) + (size_t)cell.x;
}

static bool is_redrawn(const game *play, const game *fresh, point at)
{
    wits_cell cell = cell_under(play, at);
    return cell.x >= 0 && cell.y >= 0 && cell.x < wits_grid_width(play->grid) &&
           cell.y < wits_grid_height(play->grid) &&
           play->watch.terrain[number_of(play, cell)] != fresh->watch.terrain[number_of(play, cell)];
}

enum {
    REASON_SIZE = 256
};

static const char *describe_obstacle(retuning_obstacle found, char *words)
{
    if (!found.key)
        wits_format(words, REASON_SIZE, "a game.%s has been added, removed, renamed or moved", found.kind);
    else if (found.name)
        wits_format(words, REASON_SIZE, "`%s` of game.%s \"%s\" has changed", found.key, found.kind, found.name);
    else
        wits_format(words, REASON_SIZE, "`%s` of game.%s has changed", found.key, found.kind);
    return words;
}

/* Why the game in play cannot just have its walls and numbers changed, or NULL. */
static const char *reason_to_restart(const game *play, const game *fresh, char *words)
{
    retuning_obstacle obstacle;
    int32_t width = wits_grid_width(play->grid);
    int32_t height = wits_grid_height(play->grid);
    if (width != wits_grid_width(fresh->grid) || height != wits_grid_height(fresh->grid))
        return "the level has changed size";
    if (hash_objects(play) != hash_objects(fresh))
        return "who or what is on the level has changed";
    if (!retuning_is_possible(play, fresh->rules, &obstacle))
        return describe_obstacle(obstacle, words);
    if (memcmp(play->watch.terrain, fresh->watch.terrain, (size_t)width * (size_t)height) == 0)
        return NULL;
    if (play->rules->director.name.text)
        return "the director's route may have changed";
    if (play->thing_count + fresh->thing_count > play->thing_capacity)
        return "the level has changed, and is large";
    for (size_t i = 0; i < (size_t)width * (size_t)height; i++) {
        wits_terrain before = (wits_terrain)play->watch.terrain[i];
        wits_terrain after = (wits_terrain)fresh->watch.terrain[i];
        if (before != after && !(is_plain(before) && is_plain(after)))
            return "a door or a window has changed";
    }
    for (const body *each = play->bodies; each < play->bodies + play->body_count; each++)
        if (each->life == BODY_ALIVE && is_redrawn(play, fresh, each->position))
            return "the level has changed where someone stands";
    for (const thing *each = play->things; each < play->things + play->thing_count; each++)
        if (each->exists && !each->is_derived && is_redrawn(play, fresh, each->position))
            return "the level has changed where something stands";
    return NULL;
}

/* Returns the number of cells that changed. */
static int redraw(game *play, const game *fresh)
{
    int changed = 0;
    for (int32_t y = 0; y < wits_grid_height(play->grid); y++) {
        for (int32_t x = 0; x < wits_grid_width(play->grid); x++) {
            size_t number = number_of(play, wits_cell_of(x, y));
            if (play->watch.terrain[number] == fresh->watch.terrain[number])
                continue;
            play->watch.terrain[number] = fresh->watch.terrain[number];
            wits_grid_set_terrain(play->grid, wits_cell_of(x, y), (wits_terrain)fresh->watch.terrain[number]);
            changed++;
        }
    }
    if (changed == 0)
        return 0;
    play->redrawings++;
    for (thing *each = play->things; each < play->things + play->thing_count; each++)
        if (each->exists && each->is_derived)
            thing_remove(play, each);
    populate_derived(play);
    for (int i = 0; i < play->body_count; i++)
        walking_reroute(&play->bodies[i]);
    return changed;
}

static void reload(game *play)
{
    struct game_news *news = &play->news;
    wits_error error;
    file_stamps opened = {0};
    game *fresh = game_make(&play->watch.options, &opened, &error);
    /* A level that failed may have failed on a tileset that is new. */
    for (uint32_t i = 0; i < opened.count; i++)
        stamps_add(&play->watch.files, opened.items[i].path);
    stamps_dispose(&opened);
    char words[REASON_SIZE];
    const char *reason = fresh ? reason_to_restart(play, fresh, words) : NULL;
    news->breaks_with_past = false;
    if (!fresh) {
        news->kind = NEWS_BROKEN;
        snprintf(news->text, sizeof news->text, "%.*s", (int)strcspn(error.message, "\n"), error.message);
    } else if (reason) {
        news->kind = NEWS_RESTART;
        snprintf(news->text, sizeof news->text, "The game restarts, because %s", reason);
    } else {
        int numbers = retuning_apply(play, fresh->rules);
        int cells = redraw(play, fresh);
        news->kind = NEWS_CHANGED;
        news->breaks_with_past |= cells > 0;
        if (cells > 0)
            snprintf(news->text, sizeof news->text, "The level is reloaded: %d cell%s changed", cells,
                     cells == 1 ? "" : "s");
        else if (numbers == 0)
            snprintf(news->text, sizeof news->text, "The scenario is reloaded");
        else
            snprintf(news->text, sizeof news->text, "The scenario is reloaded: %d number%s changed", numbers,
                     numbers == 1 ? "" : "s");
    }
    game_destroy(fresh);
}

void reloading_look(game *play)
{
    bool is_due = play->watch.options.watch && (stamps_look(&play->watch.files) || play->watch.is_worth_retrying);
    play->watch.is_worth_retrying = false;
    if (!is_due)
        return;
    reload(play);
    game_record(play, HAPPENING_LEVEL, NO_INDEX)->tells = play->news.text;
}

void reloading_advance(game *play)
{
    if (play->tick % (int64_t)ceil(look_every / play->step_seconds) == 0)
        reloading_look(play);
}
