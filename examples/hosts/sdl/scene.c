#include "scene.h"

#include <SDL2_gfxPrimitives.h>

enum {
    MARGIN = 8, /* pixels */
    LINE = 12,
    COLUMNS = (SCREEN_WIDTH - 2 * MARGIN) / LETTER
};

static uint32_t color_of_cell(const wits_grid *grid, wits_cell cell)
{
    uint32_t light = (uint32_t)(wits_grid_light_at(grid, wits_grid_center(grid, cell)) * 70);
    switch (wits_grid_terrain(grid, cell)) {
    case WITS_TERRAIN_WALL:
        return 0x6b7385ff;
    case WITS_TERRAIN_LOW_COVER:
        return 0x7a5c3aff;
    case WITS_TERRAIN_WINDOW:
        return 0x7fb6d6ff;
    case WITS_TERRAIN_CLOSED_DOOR:
        return 0xb5793cff;
    case WITS_TERRAIN_OPEN_DOOR:
        return 0x3d2c1cff;
    default:
        return light << 24 | light << 16 | (14 + light * 2 / 3) << 8 | 0xff;
    }
}

static void draw_body(SDL_Renderer *renderer, const body *someone, uint32_t color)
{
    Sint16 x = pixels(someone->position.x), y = pixels(someone->position.y);
    if (someone->health == 0) {
        circleRGBA(renderer, x, y, pixels(BODY_RADIUS), RGBA(color));
        return;
    }
    wits_vec3 nose = along(someone->position, someone->facing, 2 * BODY_RADIUS);
    thickLineRGBA(renderer, x, y, pixels(nose.x), pixels(nose.y), 3, RGBA(0xe8e8e8ffU));
    filledCircleRGBA(renderer, x, y, pixels(someone->crouched ? 0.7 * BODY_RADIUS : BODY_RADIUS), RGBA(color));
}

void scene_draw(SDL_Renderer *renderer, const game *play)
{
    const game_state *now = &play->now;
    for (int y = 0; y < LEVEL_HEIGHT; y++)
        for (int x = 0; x < LEVEL_WIDTH; x++) {
            uint32_t color = color_of_cell(play->grid, wits_cell_of(x, y));
            boxRGBA(renderer, pixels(x), pixels(y), pixels(x + 1), pixels(y + 1), RGBA(color));
        }
    wits_vec3 goal = now->has_ledger ? now->way_out : now->ledger;
    boxRGBA(renderer, pixels(goal.x - 0.3), pixels(goal.y - 0.3), pixels(goal.x + 0.3), pixels(goal.y + 0.3),
            RGBA(0xffd84affU));
    for (size_t i = 0; i < now->body_count; i++)
        draw_body(renderer, &now->bodies[i], i == THIEF ? 0x58d68dffU : 0xe5604fffU);
    for (const tracer *shot = now->tracers; shot < now->tracers + MOST_TRACERS; shot++)
        if (shot->until > wits_time(play->ai))
            lineRGBA(renderer, pixels(shot->from.x), pixels(shot->from.y), pixels(shot->to.x), pixels(shot->to.y),
                     RGBA(0xfff0a0ffU));
}

/* Long lines are folded. */
static void draw_lines(SDL_Renderer *renderer, int row, const char *text, uint32_t color)
{
    for (int column = 0; *text && PANEL_TOP + MARGIN + row * LINE < SCREEN_HEIGHT; text++) {
        if (*text != '\n')
            characterRGBA(renderer, (Sint16)(MARGIN + column++ * LETTER), (Sint16)(PANEL_TOP + MARGIN + row * LINE),
                          *text, RGBA(color));
        if (*text == '\n' || column == COLUMNS) {
            column = 0;
            row++;
        }
    }
}

static const char *objective(const game_state *now)
{
    if (now->bodies[THIEF].health == 0)
        return "They got you. R starts again.";
    if (now->escaped)
        return "You got away with it. R starts again.";
    return now->has_ledger ? "Get back to the way out." : "Steal the ledger.";
}

void scene_draw_panel(SDL_Renderer *renderer, const game *play, const char *text, bool is_fault)
{
    wits_detection fullest = wits_default_detection();
    wits_get_detection(play->ai, WITS_NONE, play->now.bodies[THIEF].id, &fullest);
    char status[COLUMNS];
    SDL_snprintf(status, sizeof status, "Health %3d   Seen %3.0f%%   %s", play->now.bodies[THIEF].health,
                 100 * fullest.meter, objective(&play->now));
    boxRGBA(renderer, 0, PANEL_TOP, SCREEN_WIDTH, SCREEN_HEIGHT, RGBA(0x101218ffU));
    draw_lines(renderer, 0, status, 0xffd84aff);
    draw_lines(renderer, 1,
               "WASD move  Shift run  C crouch  Click shoot  E coin  |  F1 debug  Tab why  P pause  F5 save  F9 load  "
               "F12 picture",
               0x8890a0ff);
    draw_lines(renderer, 3, text, is_fault ? 0xff8070ff : 0xe8e8e8ff);
}
