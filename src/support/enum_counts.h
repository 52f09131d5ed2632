/* How many values each public enum has, for range checks. The enums cannot end with a count of their own, since it
 * would be part of the ABI and would change with each new value. A value that is missing here fails to compile. */
#ifndef WITS_SUPPORT_ENUM_COUNTS_H
#define WITS_SUPPORT_ENUM_COUNTS_H

#include <wits/grid.h>
#include <wits/wits.h>

/* clang-format off */
#define EACH_ASPECT(X) X(WITS_ASPECT_ORDINARY) X(WITS_ASPECT_BODY) X(WITS_ASPECT_HAZARD)
#define EACH_COMPARISON(X) X(WITS_EQUAL) X(WITS_AT_LEAST) X(WITS_AT_MOST)
#define EACH_RAY_KIND(X) X(WITS_RAY_SIGHT) X(WITS_RAY_FIRE)
#define EACH_RELATION(X) X(WITS_NEUTRAL) X(WITS_ALLIED) X(WITS_HOSTILE)
#define EACH_UP_AXIS(X) X(WITS_UP_Z) X(WITS_UP_Y) X(WITS_UP_Z_LEFT_HANDED) X(WITS_UP_Y_LEFT_HANDED)
#define EACH_VALUE_TYPE(X) \
    X(WITS_NIL) X(WITS_BOOLEAN) X(WITS_INTEGER) X(WITS_NUMBER) X(WITS_STRING) X(WITS_VECTOR) X(WITS_ID) X(WITS_TABLE)
#define EACH_TERRAIN(X) \
    X(WITS_TERRAIN_FLOOR) X(WITS_TERRAIN_WALL) X(WITS_TERRAIN_LOW_COVER) X(WITS_TERRAIN_PIT) X(WITS_TERRAIN_WINDOW) \
    X(WITS_TERRAIN_OPEN_WINDOW) X(WITS_TERRAIN_OPEN_DOOR) X(WITS_TERRAIN_CLOSED_DOOR) X(WITS_TERRAIN_LOCKED_DOOR)
#define EACH_EVENT_TYPE(X) \
    X(WITS_EVENT_MOVE) X(WITS_EVENT_ANIMATE) X(WITS_EVENT_USE) X(WITS_EVENT_CANCEL) X(WITS_EVENT_GOAL) \
    X(WITS_EVENT_GOAL_STOP) X(WITS_EVENT_PLAN) X(WITS_EVENT_ACTION_START) X(WITS_EVENT_ACTION_STOP) \
    X(WITS_EVENT_BARK) X(WITS_EVENT_RELOAD) X(WITS_EVENT_ERROR) X(WITS_EVENT_CUSTOM) X(WITS_EVENT_AWARENESS) \
    X(WITS_EVENT_BARK_CUT) X(WITS_EVENT_TACTIC) X(WITS_EVENT_TACTIC_STOP) X(WITS_EVENT_ORDER) \
    X(WITS_EVENT_ORDER_STOP) X(WITS_EVENT_PHASE) X(WITS_EVENT_SPAWN) X(WITS_EVENT_DESPAWN)

/* The switch has no default, so the compiler checks that the list has every value, and each only once. */
#define ENUM_ITEM(value) (value),
#define ENUM_CASE(value) case (value):
/* NOLINTBEGIN(bugprone-macro-parentheses): names that are being declared cannot be put in brackets */
#define COUNT_ENUM(count, type, each) \
    static inline void type##_is_all_listed(type value) { switch (value) { each(ENUM_CASE) break; } } \
    enum { count = sizeof((const int[]){each(ENUM_ITEM)}) / sizeof(int) }
/* NOLINTEND(bugprone-macro-parentheses) */
/* clang-format on */

#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wswitch"
#endif
COUNT_ENUM(ASPECT_COUNT, wits_aspect, EACH_ASPECT);
COUNT_ENUM(COMPARISON_COUNT, wits_comparison, EACH_COMPARISON);
COUNT_ENUM(EVENT_TYPE_COUNT, wits_event_type, EACH_EVENT_TYPE);
COUNT_ENUM(RAY_KIND_COUNT, wits_ray_kind, EACH_RAY_KIND);
COUNT_ENUM(RELATION_COUNT, wits_relation, EACH_RELATION);
COUNT_ENUM(TERRAIN_COUNT, wits_terrain, EACH_TERRAIN);
COUNT_ENUM(UP_AXIS_COUNT, wits_up_axis, EACH_UP_AXIS);
COUNT_ENUM(VALUE_TYPE_COUNT, wits_value_type, EACH_VALUE_TYPE);
#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif

#endif
