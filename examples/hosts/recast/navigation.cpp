#include "navigation.h"

#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <array>
#include <stdexcept>
#include <string>

namespace
{

constexpr float cell = 0.1F, cell_height = 0.05F; /* metres */
constexpr int body_height = 36, body_climb = 6;   /* cell heights */
constexpr int body_radius = 3;                    /* cells */
constexpr int most_polygons = 256;

/* How far a point may be from the mesh and count as on it. It has to be well under a storey. */
constexpr float reach[3] = {0.6F, 1.0F, 0.6F};

void need(bool succeeded, const char *step)
{
    if (!succeeded)
        throw std::runtime_error(std::string("the navigation mesh could not be built: ") + step);
}

template <typename type> std::unique_ptr<type, void (*)(type *)> own(type *object, void (*release)(type *))
{
    need(object != nullptr, "out of memory");
    return {object, release};
}

std::array<float, 3> floats(vec3 point)
{
    return {float(point.x), float(point.y), float(point.z)};
}

vec3 point_at(const float *xyz)
{
    return {xyz[0], xyz[1], xyz[2]};
}

/* A box fills whole columns, so it goes in as spans. An engine with meshes calls rcRasterizeTriangles here. */
void fill(rcContext &context, rcHeightfield &field, const box &solid)
{
    const vec3 low = solid.low - point_at(field.bmin), high = solid.high - point_at(field.bmin);
    const auto count = [](double metres, float size) { return int(std::lround(metres / size)); };
    for (int z = count(low.z, cell); z < count(high.z, cell); z++)
        for (int x = count(low.x, cell); x < count(high.x, cell); x++)
            need(rcAddSpan(&context, field, x, z, uint16_t(count(low.y, cell_height)),
                           uint16_t(count(high.y, cell_height)), RC_WALKABLE_AREA, 1),
                 "spans");
}

void find_floors(rcContext &context, const std::vector<box> &solids, rcCompactHeightfield &floors)
{
    std::array<float, 3> low = floats(solids.at(0).low), high = floats(solids.at(0).high);
    for (const box &solid : solids) {
        rcVmin(low.data(), floats(solid.low).data());
        rcVmax(high.data(), floats(solid.high).data());
    }
    int columns = 0, rows = 0;
    rcCalcGridSize(low.data(), high.data(), cell, &columns, &rows);
    const auto field = own(rcAllocHeightfield(), rcFreeHeightField);
    need(rcCreateHeightfield(&context, *field, columns, rows, low.data(), high.data(), cell, cell_height), "field");
    for (const box &solid : solids)
        fill(context, *field, solid);
    rcFilterWalkableLowHeightSpans(&context, body_height, *field);
    need(rcBuildCompactHeightfield(&context, body_height, body_climb, *field, floors), "floors");
    need(rcErodeWalkableArea(&context, body_radius, floors), "erosion");
    need(rcBuildDistanceField(&context, floors), "distances");
    constexpr int least_island = 400, least_region = 400; /* cells; the top of a crate is no floor */
    need(rcBuildRegions(&context, floors, 0, least_island, least_region), "regions");
}

void load(dtNavMesh &mesh, rcPolyMesh &polygons, const rcPolyMeshDetail &detail)
{
    std::fill_n(polygons.flags, polygons.npolys, uint16_t{1});
    dtNavMeshCreateParams tile{};
    tile.verts = polygons.verts;
    tile.vertCount = polygons.nverts;
    tile.polys = polygons.polys;
    tile.polyAreas = polygons.areas;
    tile.polyFlags = polygons.flags;
    tile.polyCount = polygons.npolys;
    tile.nvp = polygons.nvp;
    tile.detailMeshes = detail.meshes;
    tile.detailVerts = detail.verts;
    tile.detailVertsCount = detail.nverts;
    tile.detailTris = detail.tris;
    tile.detailTriCount = detail.ntris;
    tile.walkableHeight = body_height * cell_height;
    tile.walkableRadius = body_radius * cell;
    tile.walkableClimb = body_climb * cell_height;
    tile.cs = cell;
    tile.ch = cell_height;
    rcVcopy(tile.bmin, polygons.bmin);
    rcVcopy(tile.bmax, polygons.bmax);
    unsigned char *bytes = nullptr;
    int size = 0;
    need(dtCreateNavMeshData(&tile, &bytes, &size), "tile");
    need(dtStatusSucceed(mesh.init(bytes, size, DT_TILE_FREE_DATA)), "mesh");
}

} // namespace

navigation::navigation(const std::vector<box> &solids)
{
    need(mesh && query, "out of memory");
    rcContext context(false);
    const auto floors = own(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    const auto outlines = own(rcAllocContourSet(), rcFreeContourSet);
    const auto polygons = own(rcAllocPolyMesh(), rcFreePolyMesh);
    const auto detail = own(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    find_floors(context, solids, *floors);
    need(rcBuildContours(&context, *floors, 1.1F, 40, *outlines), "outlines");
    need(rcBuildPolyMesh(&context, *outlines, DT_VERTS_PER_POLYGON, *polygons), "polygons");
    need(rcBuildPolyMeshDetail(&context, *polygons, *floors, 0.6F, 0.15F, *detail), "heights");
    load(*mesh, *polygons, *detail);
    need(dtStatusSucceed(query->init(mesh.get(), 2048)), "query");
}

std::optional<navigation::spot> navigation::locate(vec3 point) const
{
    spot found{};
    query->findNearestPoly(floats(point).data(), reach, &filter, &found.polygon, found.position);
    if (!found.polygon || length(flat(point_at(found.position) - point)) > reach[0])
        return std::nullopt;
    return found;
}

std::vector<vec3> navigation::route(vec3 from, vec3 to) const
{
    const auto start = locate(from), end = locate(to);
    if (!start || !end)
        return {};
    dtPolyRef corridor[most_polygons];
    int polygons = 0, count = 0;
    query->findPath(start->polygon, end->polygon, start->position, end->position, &filter, corridor, &polygons,
                    most_polygons);
    if (polygons == 0 || corridor[polygons - 1] != end->polygon)
        return {}; /* Detour returns the nearest reachable point, which may be on the floor below */

    /* With a corner at every polygon's edge the route follows the stairs, and its length counts the climb. */
    float corners[most_polygons][3];
    query->findStraightPath(start->position, end->position, corridor, polygons, corners[0], nullptr, nullptr, &count,
                            most_polygons, DT_STRAIGHTPATH_ALL_CROSSINGS);
    std::vector<vec3> points(size_t(count), vec3{});
    std::transform(corners, corners + count, points.begin(), point_at);
    return points;
}

vec3 navigation::slide(vec3 from, vec3 to) const
{
    const auto start = locate(from);
    if (!start)
        return from;
    dtPolyRef crossed[most_polygons];
    int count = 0;
    float end[3], grounded[3];
    query->moveAlongSurface(start->polygon, start->position, floats(to).data(), &filter, end, crossed, &count,
                            most_polygons);
    query->closestPointOnPoly(crossed[count - 1], end, grounded, nullptr);
    return point_at(grounded);
}
