/* The depot, seen from above: x runs to the right, and z down the page.
 *
 *        ground floor                       upper floor
 *     +-------------------+--------+     +-------------------+--------+
 *     | stairs >>>>       |        |     |       >>>> gallery         |
 *     |                     store  |     |              +--+ | office |
 *     |       hall        |        |     |     (open)      | |        |
 *     |                            |     |              +--+          |
 *     | stairs >>>>       |        |     |       >>>> gallery|        |
 *     +-------------------+--------+     +-------------------+--------+
 */
#include "level.h"

namespace
{

constexpr double width = 32, depth = 20, roof = 2 * storey_height;
constexpr double partition = 24; /* the x of the wall between the hall and the rooms */
constexpr double gallery = 19;   /* the x of the gallery's edge */
constexpr double landing = 13;   /* the x of the top of the stairs */
constexpr double thickness = 0.3, door_width = 2, door_height = 2.4, stair_width = 3, waist = 1.15;
constexpr double clearance = 0.6; /* the gap between a soldier in cover and the obstacle */
constexpr double doors[] = {5, 15};

enum room : uint32_t {
    hall = 1,
    store,
    office
};

void add_shell(level &map)
{
    map.solids.push_back({{0, -thickness, 0}, {width, 0, depth}});
    map.solids.push_back({{-thickness, 0, 0}, {0, roof, depth}});
    map.solids.push_back({{width, 0, 0}, {width + thickness, roof, depth}});
    map.solids.push_back({{0, 0, -thickness}, {width, roof, 0}});
    map.solids.push_back({{0, 0, depth}, {width, roof, depth + thickness}});
    map.solids.push_back({{gallery, storey_height - thickness, 0}, {width, storey_height, depth}});
    map.rooms = {{{0, -1, 0}, {partition, roof, depth}},
                 {{partition, -1, 0}, {width, storey_height - thickness, depth}},
                 {{partition, storey_height - thickness, 0}, {width, roof, depth}}};
}

/* A flight along a side wall, and the walkway from its top to the gallery. */
void add_stairs(level &map, double z)
{
    constexpr int steps = 14;
    constexpr double tread = 0.5;
    for (int step = 0; step < steps; step++) {
        const double x = landing - (steps - step) * tread;
        map.solids.push_back({{x, 0, z}, {x + tread, storey_height * (step + 1) / steps, z + stair_width}});
    }
    map.solids.push_back({{landing, storey_height - thickness, z}, {gallery, storey_height, z + stair_width}});
}

/* One storey of the partition. Each doorway is a portal, and the wall beside it is cover from either side. */
void add_partition(level &map, double floor, room behind)
{
    const double left = partition - thickness / 2, right = partition + thickness / 2, top = floor + storey_height;
    double from = 0;
    for (const double z : doors) {
        map.solids.push_back({{left, floor, from}, {right, top, z - door_width / 2}});
        map.solids.push_back({{left, floor + door_height, z - door_width / 2}, {right, top, z + door_width / 2}});
        from = z + door_width / 2;

        wits_portal portal = wits_default_portal();
        portal.room_a = hall;
        portal.room_b = behind;
        portal.position = {partition, floor, z};
        portal.width = door_width;
        map.portals.push_back(portal);

        for (const double side : {-1.0, 1.0})
            for (const double jamb : {-1.0, 1.0}) {
                const vec3 spot = {partition + side * (clearance + thickness / 2), floor, z + jamb * 1.5};
                map.cover.push_back({spot, {-side, 0, 0}, spot - vec3{0, 0, jamb * 1.1}, false});
            }
    }
    map.solids.push_back({{left, floor, from}, {right, top, depth}});
}

/* A crate hides a crouching soldier on any side. */
void add_crate(level &map, vec3 middle)
{
    constexpr double half = 0.7;
    map.solids.push_back({middle - vec3{half, 0, half}, middle + vec3{half, waist, half}});
    for (const vec3 facing : {vec3{1, 0, 0}, vec3{-1, 0, 0}, vec3{0, 0, 1}, vec3{0, 0, -1}}) {
        const vec3 spot = middle - facing * (half + clearance);
        map.cover.push_back({spot, facing, spot, true});
    }
}

/* Lengths of low wall along the gallery's edge. */
void add_parapet(level &map)
{
    constexpr double half = 1;
    for (const double z : {5.0, 8.3, 11.7, 15.0}) {
        map.solids.push_back({{gallery, storey_height, z - half}, {gallery + 0.1, storey_height + 0.9, z + half}});
        const vec3 spot = {gallery + clearance, storey_height, z};
        map.cover.push_back({spot, {-1, 0, 0}, spot, true});
    }
}

} // namespace

level build_depot()
{
    level map;
    add_shell(map);
    add_stairs(map, 0);
    add_stairs(map, depth - stair_width);
    add_partition(map, 0, store);
    add_partition(map, storey_height, office);
    add_parapet(map);
    for (const vec3 middle : {vec3{4, 0, 7}, vec3{4, 0, 13}, vec3{8, 0, 10}, vec3{11, 0, 6}, vec3{12, 0, 14},
                              vec3{17, 0, 10}, vec3{21, 0, 7}, vec3{28, 0, 10}, vec3{28, storey_height, 10}})
        add_crate(map, middle);
    map.patrol = {{14, 0, 10},           {28, 0, 5}, {28, 0, 15}, {21, storey_height, 15}, {28, storey_height, 15},
                  {21, storey_height, 5}};
    map.ammunition = {15, 0, 18.5};
    map.spare_rifle = {15, storey_height, 1.5};
    map.room_middles = {{14, 0, 10}, {21.5, storey_height, 10}, {26, 0, 10}, {26, storey_height, 10}};
    return map;
}

uint32_t room_at(const level &map, vec3 point)
{
    for (uint32_t i = 0; i < map.rooms.size(); i++)
        if (contains(map.rooms[i], point))
            return i + 1;
    return 0;
}
