/* Tilesets, and finding the tile that a number stands for. Images are never opened. */
#include "level/tiled.h"

#include <stdlib.h>
#include <string.h>

static bool read_anchor(const tiled_map *map, const tree_node *node, tiled_point *anchor)
{
    static const char *const names[3][3] = {
        {"topleft", "top", "topright"}, {"left", "center", "right"}, {"bottomleft", "bottom", "bottomright"}};
    const char *alignment = tree_text(node, "objectalignment", "unspecified");
    if (strcmp(alignment, "unspecified") == 0)
        alignment = "bottomleft";
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            *anchor = (tiled_point){column / 2.0, row / 2.0};
            if (strcmp(alignment, names[row][column]) == 0)
                return true;
        }
    }
    return tree_fail(&map->store, WITS_INVALID, node, "unknown object alignment \"%.40s\"", alignment);
}

static bool read_pair(const tiled_map *map, const tree_node *node, const char *x, const char *y, tiled_point *pair)
{
    return tree_number(&map->store, node, x, &pair->x) && tree_number(&map->store, node, y, &pair->y);
}

/* A tile in a collection of images is as large as its image, or as the part of it that it names. */
static bool read_tile(tiled_map *map, const tree_node *node, tiled_tile *tile)
{
    int64_t id = 0;
    if (!tree_integer(&map->store, node, "id", 0, ~TILED_FLIP_BITS, &id))
        return false;
    tile->id = (uint32_t)id;
    tile->kind = tree_class(node);
    return read_pair(map, tree_child(node, "image"), "width", "height", &tile->size) &&
           read_pair(map, node, "imagewidth", "imageheight", &tile->size) &&
           read_pair(map, node, "width", "height", &tile->size) &&
           tiled_read_properties(map, node, &tile->properties) &&
           tiled_read_meaning(map, node, tile->kind, &tile->properties, &tile->meaning);
}

static int compare_tiles(const void *first, const void *second)
{
    const tiled_tile *a = first;
    const tiled_tile *b = second;
    return (a->id > b->id) - (a->id < b->id);
}

const tiled_tileset *tiled_read_tileset(tiled_map *map, const tree_node *node)
{
    size_t count = 0;
    for (const tree_node *each = node->first; each; each = each->next)
        count += tree_is(each, "tile");
    tiled_tileset *tileset = tree_allocate(&map->store, sizeof *tileset);
    tiled_tile *tiles = tree_allocate(&map->store, count * sizeof *tiles);
    if (!tileset || !tiles)
        return NULL;
    *tileset = (tiled_tileset){.plain = {.kind = "", .size = map->tile_size}, .tiles = tiles, .tile_count = count};
    if (!read_anchor(map, node, &tileset->anchor) ||
        !read_pair(map, node, "tilewidth", "tileheight", &tileset->plain.size) ||
        !read_pair(map, tree_child(node, "tileoffset"), "x", "y", &tileset->offset))
        return NULL;
    tiled_tile *tile = tiles;
    for (const tree_node *each = node->first; each; each = each->next) {
        if (!tree_is(each, "tile"))
            continue;
        *tile = tileset->plain;
        if (!read_tile(map, each, tile++))
            return NULL;
    }
    qsort(tiles, count, sizeof *tiles, compare_tiles);
    for (size_t i = 1; i < count; i++) {
        if (tiles[i].id == tiles[i - 1].id) {
            tree_fail(&map->store, WITS_INVALID, node, "the tileset lists tile %u twice", (unsigned)tiles[i].id);
            return NULL;
        }
    }
    return tileset;
}

/* A number past the end of its tileset is a plain tile, as Tiled keeps those when an image shrinks. */
const tiled_tile *tiled_find_tile(const tiled_map *map, const tree_node *at, const tiled_numbering *numbering,
                                  uint32_t gid, const tiled_tileset **tileset)
{
    gid &= ~TILED_FLIP_BITS;
    size_t low = 0;
    for (size_t high = numbering->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (numbering->ranges[middle].first_gid <= gid)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == 0) {
        tree_fail(&map->store, WITS_INVALID, at, "tile %u is in none of the file's tilesets", (unsigned)gid);
        return NULL;
    }
    const tiled_range *range = &numbering->ranges[low - 1];
    if (tileset)
        *tileset = range->tileset;
    const tiled_tile wanted = {.id = gid - range->first_gid};
    const tiled_tile *tile =
        bsearch(&wanted, range->tileset->tiles, range->tileset->tile_count, sizeof wanted, compare_tiles);
    return tile ? tile : &range->tileset->plain;
}
