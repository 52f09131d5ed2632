/* The debug drawing's layers, and which objects each is drawn for. */
#include "core/drawing/internal.h"

static const struct {
    wits_layer layer;
    void (*draw_body)(sketch *page, const object *self);
    void (*draw_all)(sketch *page);
} layers[] = {
    {WITS_LAYER_SIGHT, wits_sketch_sight, NULL},     {WITS_LAYER_ROUTE, NULL, wits_sketch_route},
    {WITS_LAYER_PLACES, NULL, wits_sketch_places},   {WITS_LAYER_COVER, NULL, wits_sketch_cover},
    {WITS_LAYER_CLAIMS, NULL, wits_sketch_claims},   {WITS_LAYER_SQUADS, wits_sketch_squad, NULL},
    {WITS_LAYER_PATHS, wits_sketch_plan, NULL},      {WITS_LAYER_SOUND, wits_sketch_sound, NULL},
    {WITS_LAYER_BELIEFS, wits_sketch_beliefs, NULL}, {WITS_LAYER_BODIES, wits_sketch_body, NULL},
    {WITS_LAYER_METERS, wits_sketch_meters, NULL},   {WITS_LAYER_NAMES, wits_sketch_name, NULL},
    {WITS_LAYER_SPEECH, wits_sketch_speech, NULL},
};

static bool is_body(const object *each)
{
    return each->id && each->type != OBJECT_PLACE;
}

static void find_teams(sketch *page)
{
    const objects *all = &page->of.scene->objects;
    for (uint32_t slot = 1; slot < all->slots.count; slot++) {
        const object *each = &all->slots.items[slot];
        int at = 0;
        while (at < TEAM_COLORS && page->teams[at] && page->teams[at] != each->team)
            at++;
        if (is_body(each) && at < TEAM_COLORS)
            page->teams[at] = each->team;
    }
}

static void draw_bodies(sketch *page, void (*draw)(sketch *page, const object *self))
{
    const objects *all = &page->of.scene->objects;
    bool for_everyone = (page->drawer.layers & page->pen.layer) != 0;
    uint32_t end = for_everyone ? all->slots.count : id_slot(page->selected) + 1;
    for (uint32_t slot = for_everyone ? 1 : id_slot(page->selected); slot < end; slot++) {
        const object *each = &all->slots.items[slot];
        page->pen.object = each->id;
        if (is_body(each) && !each->suspended && sketch_wants(page, each->id, each->position))
            draw(page, each);
    }
}

bool wits_drawing_draw(const system_set *systems, const wits_drawer *drawer)
{
    sketch page = {.of = *systems,
                   .drawer = *drawer,
                   .pen = {.size = sizeof(wits_pen), .up = systems->scene->objects.up},
                   .selected = wits_agents_find(systems->agents, drawer->selected) ? drawer->selected : WITS_NONE,
                   .words = {.memory = systems->scene->memory}};
    uint64_t wanted = drawer->layers | (page.selected ? drawer->selected_layers : 0);
    find_teams(&page);
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        page.pen.layer = layers[i].layer;
        page.pen.object = WITS_NONE;
        if (!(wanted & layers[i].layer))
            continue;
        if (layers[i].draw_all)
            layers[i].draw_all(&page);
        else
            draw_bodies(&page, layers[i].draw_body);
    }
    wits_text_dispose(&page.words);
    return !page.lost_words;
}
