/* Drawing the live view. A cell of the level is two columns wide: one for a body, and one for its facing. */
#include "cli/running/view.h"

#include "cli/print.h"
#include "support/array.h"

#include <string.h>

static const double tracer_seconds = 0.12;
static const double good_news_seconds = 4;

void view_follow(view *seen, const game *play)
{
    for (int i = 0; i < play->happenings.count; i++) {
        const happening *each = &play->happenings.items[i];
        if (each->type == HAPPENING_SHOT)
            seen->tracers[seen->tracer_count++ % TRACERS_KEPT] =
                (struct tracer){each->from, each->to, play->time + tracer_seconds};
        if (each->type == HAPPENING_LEVEL) {
            seen->complaint =
                (story_line){.time = play->time, .tone = play->news.kind == NEWS_CHANGED ? TONE_PLAIN : TONE_FAULT};
            wits_format(seen->complaint.text, sizeof seen->complaint.text, "%.400s", each->tells);
        }
    }
    if (seen->complaint.tone != TONE_FAULT && play->time > seen->complaint.time + good_news_seconds)
        seen->complaint.text[0] = '\0';
    if (seen->selected == NO_INDEX || play->bodies[seen->selected].life != BODY_ALIVE)
        view_select(seen, play, 1);
}

void view_select(view *seen, const game *play, int direction)
{
    for (int i = 1; i <= play->body_count; i++) {
        int next = (seen->selected + direction * i + 2 * play->body_count) % play->body_count;
        if (play->bodies[next].is_agent && play->bodies[next].life == BODY_ALIVE) {
            seen->selected = next;
            return;
        }
    }
}

/* ---- The level ---- */

typedef struct drawing {
    view *seen;
    const story *teller;
    const game *play;
    canvas *page;
    panel map;
} drawing;

static wits_cell cell_of(const game *play, point at)
{
    return wits_grid_cell_at(play->grid, point_raised(at, 0));
}

/* Scrolls only when `focus` leaves the middle half, so that the picture mostly stands still. */
static int scroll(int corner, int focus, int shown, int whole)
{
    if (focus < corner + shown / 4 || focus > corner + shown - 1 - shown / 4)
        corner = focus - shown / 2;
    corner = corner < whole - shown ? corner : whole - shown;
    return corner > 0 ? corner : 0;
}

/* Centres on the selected agent, shifted toward the nearest body of another team as far as keeps the agent in view. */
static void follow_action(const drawing *draw)
{
    const game *play = draw->play;
    const body *chosen = &play->bodies[draw->seen->selected == NO_INDEX ? 0 : draw->seen->selected];
    int enemy = play->body_count ? game_nearest_enemy(play, chosen, INFINITY, false) : NO_INDEX;
    wits_cell own = cell_of(play, chosen->position);
    wits_cell other = enemy == NO_INDEX ? own : cell_of(play, play->bodies[enemy].position);
    int columns = draw->map.width / 2;
    int rows = draw->map.height;
    int x = own.x + (int)fmax(-columns / 5.0, fmin((other.x - own.x) / 2.0, columns / 5.0));
    int y = own.y + (int)fmax(-rows / 5.0, fmin((other.y - own.y) / 2.0, rows / 5.0));
    draw->seen->corner.x = scroll(draw->seen->corner.x, x, columns, wits_grid_width(play->grid));
    draw->seen->corner.y = scroll(draw->seen->corner.y, y, rows, wits_grid_height(play->grid));
}

static void draw_at(const drawing *draw, wits_cell cell, int shift, ink colour, const char *text)
{
    canvas_write(draw->page, draw->map, (cell.x - draw->seen->corner.x) * 2 + shift, cell.y - draw->seen->corner.y,
                 colour, text);
}

static void draw_terrain(const drawing *draw)
{
    /* In the order of wits_terrain. */
    static const ink inks[] = {INK_DIM,  INK_WALL,   INK_YELLOW, INK_BLUE, INK_CYAN,
                               INK_CYAN, INK_YELLOW, INK_YELLOW, INK_RED};
    const wits_grid *grid = draw->play->grid;
    wits_cell corner = draw->seen->corner;
    for (int y = corner.y; y < corner.y + draw->map.height && y < wits_grid_height(grid); y++) {
        for (int x = corner.x; x < corner.x + draw->map.width / 2 && x < wits_grid_width(grid); x++) {
            wits_terrain terrain = wits_grid_terrain(grid, wits_cell_of(x, y));
            char text[3] = {level_terrain_symbol(terrain), level_terrain_symbol(terrain)};
            wits_vec3 middle = point_raised(point_under(wits_grid_center(grid, wits_cell_of(x, y))), 1);
            if (terrain == WITS_TERRAIN_FLOOR)
                strcpy(text, wits_grid_light_at(grid, middle) < 0.35 ? "  " : ". ");
            draw_at(draw, wits_cell_of(x, y), 0, inks[terrain], text);
        }
    }
}

static void draw_things(const drawing *draw)
{
    const game *play = draw->play;
    for (const thing *each = play->things; each < play->things + play->thing_count; each++) {
        const thing_rule *rule = rule_of(play, each);
        if (each->exists && rule->symbol)
            draw_at(draw, cell_of(play, each->position), 0, rule->role == THING_HAZARD ? INK_RED : INK_CYAN,
                    rule->symbol);
    }
    for (const struct tracer *each = draw->seen->tracers; each < draw->seen->tracers + TRACERS_KEPT; each++) {
        point direction = point_direction(each->from, each->to, (point){1, 0});
        for (int metres = 1; play->time < each->until && metres < point_distance(each->from, each->to); metres++)
            draw_at(draw, cell_of(play, point_along(each->from, direction, metres)), 0, INK_YELLOW, "*");
    }
}

/* A team's colour follows the first of the cast who is on it. */
static ink ink_of(const game *play, const body *someone)
{
    static const ink inks[] = {INK_GREEN, INK_MAGENTA, INK_BLUE, INK_RED};
    const cast_rule *cast = play->rules->cast.items;
    const char *team = cast_of(play, someone)->team;
    size_t teams_before = 0;
    for (int i = 0; team && !(cast[i].team && strcmp(cast[i].team, team) == 0); i++)
        teams_before += cast[i].team && !(cast[i + 1].team && strcmp(cast[i].team, cast[i + 1].team) == 0);
    return team ? inks[teams_before % (COUNT_OF(inks))] : INK_BOLD;
}

static const char *arrow_of(const view *seen, point facing)
{
    static const char *const arrows[3][3] = {{"\xE2\x86\x96", "\xE2\x86\x91", "\xE2\x86\x97"},
                                             {"\xE2\x86\x90", " ", "\xE2\x86\x92"},
                                             {"\xE2\x86\x99", "\xE2\x86\x93", "\xE2\x86\x98"}};
    static const double sine_of_a_sixteenth_turn = 0.3827;
    if (!seen->has_unicode)
        return fabs(facing.x) > fabs(facing.y) ? (facing.x > 0 ? ">" : "<") : (facing.y > 0 ? "v" : "^");
    return arrows[1 + (facing.y > sine_of_a_sixteenth_turn) - (facing.y < -sine_of_a_sixteenth_turn)]
                 [1 + (facing.x > sine_of_a_sixteenth_turn) - (facing.x < -sine_of_a_sixteenth_turn)];
}

static void draw_body(const drawing *draw, int who)
{
    const body *someone = &draw->play->bodies[who];
    const char *symbol = cast_of(draw->play, someone)->symbol;
    char initial[2] = "?";
    if (someone->name[0] > ' ' && someone->name[0] <= '~')
        initial[0] = someone->name[0];
    wits_cell cell = cell_of(draw->play, someone->position);
    ink colour = ink_of(draw->play, someone);
    draw_at(draw, cell, 0, who == draw->seen->selected ? INK_INVERSE : colour, symbol ? symbol : initial);
    draw_at(draw, cell, 1, colour, arrow_of(draw->seen, someone->facing));
}

static void draw_speech(const drawing *draw, int who)
{
    const role *part = &draw->teller->roles[who];
    wits_cell cell = cell_of(draw->play, draw->play->bodies[who].position);
    int column = (cell.x - draw->seen->corner.x) * 2;
    int past_edge = column + (int)strlen(part->speech) - draw->map.width;
    cell.y += cell.y > draw->seen->corner.y ? -1 : 1;
    if (draw->play->time < part->speaks_until && column >= 0 && column < draw->map.width)
        draw_at(draw, cell, past_edge > 0 ? -(past_edge < column ? past_edge : column) : 0, INK_SPEECH, part->speech);
}

static void draw_map(const drawing *draw)
{
    const game *play = draw->play;
    follow_action(draw);
    draw_terrain(draw);
    for (int i = 0; i < play->body_count; i++)
        if (play->bodies[i].life == BODY_DEAD)
            draw_at(draw, cell_of(play, play->bodies[i].position), 1, INK_RED, "x");
    draw_things(draw);
    for (int i = 0; i < play->body_count; i++)
        if (play->bodies[i].life == BODY_ALIVE)
            draw_speech(draw, i);
    for (int i = 0; i < play->body_count; i++)
        if (play->bodies[i].life == BODY_ALIVE)
            draw_body(draw, i);
}

/* ---- The panels ---- */

static void draw_cast(const drawing *draw, panel list)
{
    const game *play = draw->play;
    int first = draw->seen->selected >= list.height / 2 ? draw->seen->selected - list.height / 2 + 1 : 0;
    for (int i = first, y = 0; i < play->body_count && y < list.height; i++) {
        const body *each = &play->bodies[i];
        const role *part = &draw->teller->roles[i];
        char text[256];
        if (each->life == BODY_GONE)
            continue;
        int x = canvas_write(draw->page, list, 0, y, i == draw->seen->selected ? INK_INVERSE : ink_of(play, each),
                             each->name);
        wits_format(text, sizeof text, "%.0f hp %s", ceil(each->health), part->awareness);
        canvas_write(draw->page, list, x + 1, y++, INK_DIM, each->life == BODY_ALIVE ? text : "dead");
        wits_format(text, sizeof text, "%s%s%s", part->goal[0] ? part->goal : "no goal", part->action[0] ? ": " : "",
                    part->action);
        if (each->is_agent && each->life == BODY_ALIVE)
            canvas_write(draw->page, list, 1, y++, INK_PLAIN, text);
    }
}

static void draw_reasons(const drawing *draw, panel box)
{
    int who = draw->seen->selected;
    const char *why = who == NO_INDEX ? NULL : wits_why(draw->play->ai, draw->play->bodies[who].id);
    canvas_wrap(draw->page, box, 0, INK_CYAN, why ? why : "");
}

static void draw_story(const drawing *draw, panel box)
{
    /* In the order of story_tone. */
    static const ink inks[] = {INK_PLAIN, INK_DIM, INK_BOLD, INK_YELLOW, INK_GREEN, INK_RED};
    size_t count = draw->teller->line_count;
    size_t shown = (size_t)fmax(0, fmin(fmin(box.height, STORY_LINES_KEPT), (double)count));
    for (size_t i = 0; i < shown; i++) {
        const story_line *line = &draw->teller->lines[(count - shown + i) % STORY_LINES_KEPT];
        canvas_write(draw->page, box, 0, (int)i, inks[line->tone], line->text);
    }
}

/* A fault stays until the next good reload. It is written over the top of the map, which therefore never moves. */
static void draw_banner(const drawing *draw, panel screen)
{
    const story_line *banner = draw->seen->complaint.text[0] ? &draw->seen->complaint : &draw->teller->banner;
    bool is_fault = banner->tone == TONE_FAULT;
    if (!banner->text[0] || (!is_fault && draw->play->time > banner->time + good_news_seconds))
        return;
    panel box = {0, 1, screen.width, 4};
    ink colour = is_fault ? INK_BAD_NEWS : INK_GOOD_NEWS;
    for (int y = canvas_wrap(draw->page, box, 0, colour, banner->text); y-- > 0;)
        canvas_bar(draw->page, box, y, colour);
    canvas_wrap(draw->page, box, 0, colour, banner->text);
}

static void draw_bars(const drawing *draw, panel screen)
{
    const view *seen = draw->seen;
    const scenario *rules = draw->play->rules;
    char text[256];
    wits_format(text, sizeof text, " %.40s   %.1f s   x%g%s   editing %.120s", rules->title ? rules->title : "Wits",
                draw->play->time, seen->speed,
                seen->is_paused ? "   PAUSED"
                : seen->is_over ? "   OVER"
                                : "",
                draw->play->scripts);
    canvas_bar(draw->page, screen, 0, INK_INVERSE);
    canvas_write(draw->page, screen, 0, 0, INK_INVERSE, text);
    canvas_bar(draw->page, screen, screen.height - 1, INK_INVERSE);
    canvas_write(draw->page, screen, 0, screen.height - 1, INK_INVERSE,
                 " space pause  . step  +/- speed  n/p agent  w why  b back  r restart  q quit");
}

void view_draw(view *seen, const story *teller, canvas *page)
{
    const game *play = teller->play;
    panel screen = {0, 0, page->columns, page->rows};
    int body_rows = screen.height - 2;
    int list_width = screen.width < 110 ? 26 : 36;
    panel map = {0, 1, (int)fmin(screen.width - list_width - 1, wits_grid_width(play->grid) * 2),
                 (int)fmin(body_rows * 0.66, wits_grid_height(play->grid))};
    drawing draw = {seen, teller, play, page, map};
    if (seen->explains) {
        draw_reasons(&draw, (panel){0, 1, screen.width, body_rows});
    } else {
        int below = body_rows - map.height;
        panel reasons = {0, 1 + map.height, screen.width, below * 2 / 5};
        draw_map(&draw);
        draw_cast(&draw, (panel){map.width + 1, 1, screen.width - map.width - 1, map.height});
        draw_reasons(&draw, reasons);
        draw_story(&draw, (panel){0, reasons.y + reasons.height, screen.width, below - reasons.height});
    }
    draw_banner(&draw, screen);
    draw_bars(&draw, screen);
}
