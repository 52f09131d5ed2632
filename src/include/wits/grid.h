/* The grid: a ready-made world for games that have no geometry of their own.
 *
 * Cell (x, y) is the square from (x, y) to (x + 1, y + 1) times the cell size, measured from the grid's origin. With
 * y up, its rows lie along z. Each cell has one floor height. Every point and height is in the game's own coordinates.
 * Everything off the grid is wall. A grid is used by one thread at a time, and does not need a runtime.
 *
 * A call that returns a status refuses bad arguments and says why in wits_grid_last_error. Any other call answers them
 * as it would for a point off the grid: blocked, dark, no route. Structs handed out by pointer may grow at their end.
 */
#ifndef WITS_GRID_H
#define WITS_GRID_H

#include "runtime.h"

#ifdef __cplusplus
extern "C" {
#endif

#define WITS_GRID_MAX_SIDE 4096     /* cells */
#define WITS_GRID_MAX_CELLS 4194304 /* width times height */
#define WITS_GRID_MAX_LIGHTS 4096
#define WITS_GRID_MAX_BODY_CELLS 16 /* the largest body_radius, in cells */

typedef struct wits_grid wits_grid;

typedef struct wits_cell {
    int32_t x, y; /* column and row, from 0 */
} wits_cell;

static inline wits_cell wits_cell_of(int32_t x, int32_t y)
{
    wits_cell cell;
    cell.x = x;
    cell.y = y;
    return cell;
}

/* What fills a cell. To open, shut, lock or break something, set its cell to another of these. */
typedef enum wits_terrain {
    WITS_TERRAIN_FLOOR = 0,
    WITS_TERRAIN_WALL,        /* stops everything */
    WITS_TERRAIN_LOW_COVER,   /* stops walking, and rays that pass less than low_cover_height above its floor */
    WITS_TERRAIN_PIT,         /* stops walking only: water, a drop */
    WITS_TERRAIN_WINDOW,      /* stops walking and muffles sound; sight and shots pass */
    WITS_TERRAIN_OPEN_WINDOW, /* opened or broken: stops nothing */
    WITS_TERRAIN_OPEN_DOOR,   /* stops nothing */
    WITS_TERRAIN_CLOSED_DOOR, /* stops rays and muffles sound; paths lead through it, for the walker to open */
    WITS_TERRAIN_LOCKED_DOOR  /* or blocked: a closed door that paths avoid */
} wits_terrain;

/* ---- Making and changing a grid ---- */

typedef struct wits_grid_config {
    size_t size;
    int32_t width, height;     /* cells; required */
    double cell_size;          /* metres, from 0.01 to 100; default 1 */
    double low_cover_height;   /* metres; default 1.2 */
    double ambient_light;      /* from 0, dark, to 1, the default */
    void *user;                /* passed to allocate */
    wits_allocate_fn allocate; /* NULL is realloc and free */
    wits_up_axis up;           /* the same as the runtime's; default z */
    wits_vec3 origin;          /* the outer corner of cell (0, 0), at the height that every floor starts with */
    double step_height;        /* metres; neighbouring floors that differ by more have a ledge between; default 0.5 */
    /* Metres, up to WITS_GRID_MAX_BODY_CELLS cells. Routes, components and cover are those that such a body fits.
     * Default 0: any walkable cell will do, and a request's body_radius counts only up to half a cell. */
    double body_radius;
} wits_grid_config;

WITS_API void wits_init_grid_config(wits_grid_config *config, size_t size);
static inline wits_grid_config wits_default_grid_config(void)
{
    wits_grid_config config;
    wits_init_grid_config(&config, sizeof config);
    return config;
}

/* A grid that is all floor; or NULL, with the reason in `error` unless that is NULL. */
WITS_API wits_grid *wits_grid_create(const wits_grid_config *config, wits_error *error);
WITS_API void wits_grid_destroy(wits_grid *grid);
/* Why the last call that failed did so. */
WITS_API const char *wits_grid_last_error(const wits_grid *grid);

WITS_API int32_t wits_grid_width(const wits_grid *grid);
WITS_API int32_t wits_grid_height(const wits_grid *grid);
WITS_API double wits_grid_cell_size(const wits_grid *grid);
WITS_API wits_vec3 wits_grid_origin(const wits_grid *grid);
WITS_API wits_up_axis wits_grid_up(const wits_grid *grid);

/* The cell under a point, or (-1, -1) when that is off the grid. */
WITS_API wits_cell wits_grid_cell_at(const wits_grid *grid, wits_vec3 point);
/* The middle of a cell, on the floor. */
WITS_API wits_vec3 wits_grid_center(const wits_grid *grid, wits_cell cell);

WITS_API wits_terrain wits_grid_terrain(const wits_grid *grid, wits_cell cell);
WITS_API wits_status wits_grid_set_terrain(wits_grid *grid, wits_cell cell, wits_terrain terrain);

/* Metres along the up axis. Off the grid, the height of the origin. */
WITS_API double wits_grid_floor_height(const wits_grid *grid, wits_cell cell);
WITS_API wits_status wits_grid_set_floor_height(wits_grid *grid, wits_cell cell, double height);

/* How wits_grid_fill asks the game's collision about a cell. Either function may be NULL. */
typedef struct wits_grid_sampler {
    size_t size;
    void *user; /* passed to each function */
    /* The height of the floor at the middle of a cell. `point` is as high as the start or the neighbouring floor that
     * the cell was reached from; with no starts, as the origin. A result that is not finite makes the cell a wall. */
    double (*floor_at)(void *user, wits_vec3 point);
    /* What fills the cell. `point` is its middle, on its floor. */
    wits_terrain (*terrain_at)(void *user, wits_vec3 point);
    /* Points inside the level. Sampling spreads from them and stops at walls, and what it does not reach becomes wall.
     * Default none: every cell is sampled. */
    const wits_vec3 *starts;
    size_t start_count; /* of `starts` */
} wits_grid_sampler;

WITS_API void wits_init_grid_sampler(wits_grid_sampler *sampler, size_t size);
static inline wits_grid_sampler wits_default_grid_sampler(void)
{
    wits_grid_sampler sampler;
    wits_init_grid_sampler(&sampler, sizeof sampler);
    return sampler;
}

/* Sets every cell's terrain and floor height, asking about each at most once. If it fails, nothing changes. */
WITS_API wits_status wits_grid_fill(wits_grid *grid, const wits_grid_sampler *sampler);

/* Computes rooms, cover and the pathfinding data now, while loading, instead of in the first call that needs them.
 * Doors and windows that open, shut or lock keep all that; any other change of terrain makes it be computed again. */
WITS_API wits_status wits_grid_prepare(wits_grid *grid);

/* ---- Serving a runtime ---- */

/* For wits_config.world. It lasts as long as the grid, which must outlast the runtime. */
WITS_API const wits_world *wits_grid_world(wits_grid *grid);

/* Call before each wits_tick. Tells the runtime of rooms, and of the doors and terrain that have changed. */
WITS_API wits_status wits_grid_sync(wits_grid *grid, wits_runtime *runtime);
/* Makes the next wits_grid_sync tell everything again: call it when the grid is handed to another runtime. */
WITS_API void wits_grid_reset_sync(wits_grid *grid);

typedef struct wits_place_options {
    size_t size;
    bool cover;           /* places of kind "cover" that face the obstacle, with props `low` and `peek`; default true */
    bool rooms;           /* of kind "room", with the prop `area`; default true */
    bool chokepoints;     /* of kind "chokepoint", with the prop `width`, at each walkable portal; default true */
    double min_room_area; /* square metres; a smaller room gets no place. Default 0 */
} wits_place_options;

WITS_API void wits_init_place_options(wits_place_options *options, size_t size);
static inline wits_place_options wits_default_place_options(void)
{
    wits_place_options options;
    wits_init_place_options(&options, sizeof options);
    return options;
}

typedef struct wits_place_list {
    const wits_id *ids; /* cover, then rooms, then chokepoints */
    size_t count;       /* of `ids` */
} wits_place_list;

/* Adds what the grid has found to a runtime, as the places that the stock cast uses. If it fails, none is left. The
 * places do not follow later changes of terrain. `options` and `added` may be NULL. `*added` lasts until the next
 * wits_grid_add_places. */
WITS_API wits_status wits_grid_add_places(wits_grid *grid, wits_runtime *runtime, const wits_place_options *options,
                                          const wits_place_list **added);

/* The terrain, the floor heights, the lights and the changes that wits_grid_sync has not sent yet, to be saved and
 * loaded along with the runtime. The bytes last until the next wits_grid_save. Loading needs a grid of the same size,
 * and is all or nothing. */
WITS_API wits_status wits_grid_save(wits_grid *grid, const void **bytes, size_t *length);
WITS_API wits_status wits_grid_load(wits_grid *grid, const void *bytes, size_t length);

/* ---- Raycasts ---- */

/* Exactly the same from either end. The cells that hold the ends never block, so a shut door or a switch on a wall can
 * be seen. Sight passes a corner that it only touches and a shot does not, so what can be shot can be seen. */
WITS_API bool wits_grid_ray_is_clear(const wits_grid *grid, wits_ray_kind kind, wits_vec3 from, wits_vec3 to);

/* Where a ray from `from` stops: at `to`, or where it meets the first cell that blocks it, even the last. */
WITS_API wits_vec3 wits_grid_trace(const wits_grid *grid, wits_ray_kind kind, wits_vec3 from, wits_vec3 to);

/* ---- Walking ---- */

WITS_API bool wits_grid_is_walkable(const wits_grid *grid, wits_cell cell);

/* Whether a round body of `radius` metres can go straight from one point to the other without overlapping a cell that
 * is not walkable, or a ledge. With both points the same, whether it can stand there. */
WITS_API bool wits_grid_can_walk_straight(const wits_grid *grid, wits_vec3 from, wits_vec3 to, double radius);

/* The walkable cell whose middle is nearest to a point, if any is within `radius` metres, which may be INFINITY. */
WITS_API bool wits_grid_nearest_walkable(const wits_grid *grid, wits_vec3 point, double radius, wits_cell *found);

/* Two cells have a route between them when they have the same number. 0 for a cell that is not walkable, or that
 * the grid's body does not fit in. */
WITS_API uint32_t wits_grid_component(wits_grid *grid, wits_cell cell);

/* Metres along the shortest route between the middles of two points' cells, or INFINITY when there is none. Steps go to
 * eight neighbours and cut no corner. An end that is not walkable is replaced by the nearest walkable cell. */
WITS_API double wits_grid_path_cost(wits_grid *grid, wits_vec3 from, wits_vec3 to);

typedef struct wits_path_request {
    size_t size;
    wits_vec3 from, to;    /* metres */
    double body_radius;    /* metres that `points` keep from obstacles; see the config's. Default 0.35 */
    wits_vec3 threat;      /* the eye of someone to stay hidden from */
    double threat_penalty; /* extra cost of each metre in the threat's view, up to 100; default 0: there is no threat */
    double threat_range;   /* metres that the threat sees; default 50 */
    double body_height;    /* metres above the floor of the point that the threat must not see; default 1.5 */
    const wits_hazard *hazards; /* discs on the floor to keep the body out of; default none */
    size_t hazard_count;        /* of `hazards` */
    double hazard_penalty;      /* extra cost of each metre inside one, up to 100; default 20 */
} wits_path_request;

WITS_API void wits_init_path_request(wits_path_request *request, size_t size);
static inline wits_path_request wits_default_path_request(void)
{
    wits_path_request request;
    wits_init_path_request(&request, sizeof request);
    return request;
}

typedef struct wits_path {
    double length;           /* metres along `cells`; INFINITY when there is no route, and both lists are then empty */
    double exposed_length;   /* metres of that in the threat's view */
    const wits_cell *cells;  /* every cell of the route, both ends included */
    size_t cell_count;       /* of `cells` */
    const wits_vec3 *points; /* the smoothed route: walk to each in turn. `from` is not among them. The last is `to`, or
                                the middle of the last cell if the body does not fit at `to` */
    size_t point_count;      /* of `points` */
    double hazard_length;    /* metres of `length` inside hazards */
} wits_path;

/* `*path` lasts until the next wits_grid_find_path. Finding that there is no route is WITS_OK. */
WITS_API wits_status wits_grid_find_path(wits_grid *grid, const wits_path_request *request, const wits_path **path);

/* ---- Areas ---- */

/* A set of cells, which lasts until the next call that gives one. */
typedef struct wits_area {
    const wits_cell *cells;  /* each at most once */
    const double *distances; /* metres to each */
    size_t count;            /* of both */
} wits_area;

/* A distance field: the cells within `range` metres' walk (INFINITY is allowed), nearest first. */
WITS_API wits_status wits_grid_reachable_cells(wits_grid *grid, wits_vec3 from, double range, const wits_area **area);

/* The cells from which a noise that carries `range` metres is heard at a point, or the other way round, nearest first.
 * Sound goes round walls. A shut door uses up the share `muffle` of the range, as it does for a script's stimulus
 * (where the default is 0.5), and a shut window half of that. The range is at most 100,000. */
WITS_API wits_status wits_grid_audible_cells(wits_grid *grid, wits_vec3 from, double range, double muffle,
                                             const wits_area **area);

typedef struct wits_view {
    size_t size;
    wits_vec3 eye;        /* with its height */
    wits_vec3 facing;     /* only its direction along the floor counts; default +x */
    double field_of_view; /* degrees from edge to edge; default 360 */
    double range;         /* metres along the floor; default 30 */
    double target_height; /* metres above each cell's middle of the point looked at; default 1.5 */
} wits_view;

WITS_API void wits_init_view(wits_view *view, size_t size);
static inline wits_view wits_default_view(void)
{
    wits_view view;
    wits_init_view(&view, sizeof view);
    return view;
}

/* The cells of a view for which wits_grid_ray_is_clear holds, row by row: those that can be seen, or shot. */
WITS_API wits_status wits_grid_cells_in_view(wits_grid *grid, wits_ray_kind kind, const wits_view *view,
                                             const wits_area **area);

/* ---- Light ---- */

typedef struct wits_light {
    size_t size;
    wits_vec3 position; /* with its height, which decides whether low cover casts a shadow */
    double radius;      /* metres along the floor at which it has faded to nothing; default 8 */
    double brightness;  /* added to the ambient light right under it, from 0 to 100; default 1 */
} wits_light;

WITS_API void wits_init_light(wits_light *light, size_t size);
static inline wits_light wits_default_light(void)
{
    wits_light light;
    wits_init_light(&light, sizeof light);
    return light;
}

/* Lights count from 1, in the order added, and start switched on. `number` may be NULL. */
WITS_API wits_status wits_grid_add_light(wits_grid *grid, const wits_light *light, uint32_t *number);
/* Moves, resizes or dims a light. */
WITS_API wits_status wits_grid_set_light(wits_grid *grid, uint32_t number, const wits_light *light);
WITS_API wits_status wits_grid_switch_light(wits_grid *grid, uint32_t number, bool on);
WITS_API bool wits_grid_light_is_on(const wits_grid *grid, uint32_t number);
WITS_API wits_status wits_grid_set_ambient_light(wits_grid *grid, double level);
/* From 0 to 1: the ambient light, and every light that is on and can see the point. */
WITS_API double wits_grid_light_at(const wits_grid *grid, wits_vec3 point);

/* ---- What is derived from the map ----
 * Each counts from 1; a number out of range gives NULL. Pointers last until the terrain next changes. */

typedef struct wits_room_info {
    wits_vec3 center; /* the middle of one of its cells: a walkable one, if it has any */
    double area;      /* square metres */
} wits_room_info;

/* A door, a window or a chokepoint between two rooms. */
typedef struct wits_portal_info {
    uint32_t room_a, room_b; /* room_a is the lower */
    wits_vec3 position;      /* the middle of the opening, on the floor */
    double width;            /* metres */
    double openness;         /* to sound: 1 when open, less for a shut window, 0 for a shut door */
    wits_terrain terrain;    /* the door or window as it is now, or WITS_TERRAIN_FLOOR for a bare chokepoint */
} wits_portal_info;

/* A place to hide. A cell that protects against several directions is listed once for each. */
typedef struct wits_cover_info {
    wits_vec3 position;  /* the middle of a walkable cell */
    wits_vec3 direction; /* unit length, toward the obstacle: it protects against threats that way */
    wits_vec3 peek;      /* where to stand to shoot that way: a step aside, or `position` when it is low */
    bool low;            /* hides only a crouching body */
} wits_cover_info;

WITS_API uint32_t wits_grid_room_count(wits_grid *grid);
WITS_API const wits_room_info *wits_grid_room(wits_grid *grid, uint32_t number);
/* 0 inside a wall and off the grid. */
WITS_API uint32_t wits_grid_room_at(wits_grid *grid, wits_vec3 point);

WITS_API uint32_t wits_grid_portal_count(wits_grid *grid);
WITS_API const wits_portal_info *wits_grid_portal(wits_grid *grid, uint32_t number);

WITS_API uint32_t wits_grid_cover_count(wits_grid *grid);
WITS_API const wits_cover_info *wits_grid_cover(wits_grid *grid, uint32_t number);

#ifdef __cplusplus
}
#endif

#endif
