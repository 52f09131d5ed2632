/* The navigation mesh: Recast builds it from the level's solids, and Detour searches it. Nothing here knows of Wits. */
#ifndef RECAST_HOST_NAVIGATION_H
#define RECAST_HOST_NAVIGATION_H

#include "geometry.h"

#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>

#include <memory>
#include <optional>

class navigation
{
  public:
    /* Throws std::runtime_error if it cannot be built. */
    explicit navigation(const std::vector<box> &solids);

    /* The corners of the shortest path, including both ends. Empty if an end is off the navmesh or there is no path. */
    std::vector<vec3> route(vec3 from, vec3 to) const;

    /* Where a body ends up if it walks straight toward `to`. It slides along walls, and follows the floor. */
    vec3 slide(vec3 from, vec3 to) const;

  private:
    struct spot {
        dtPolyRef polygon;
        float position[3];
    };
    std::optional<spot> locate(vec3 point) const;

    std::unique_ptr<dtNavMesh, decltype(&dtFreeNavMesh)> mesh{dtAllocNavMesh(), dtFreeNavMesh};
    std::unique_ptr<dtNavMeshQuery, decltype(&dtFreeNavMeshQuery)> query{dtAllocNavMeshQuery(), dtFreeNavMeshQuery};
    dtQueryFilter filter;
};

#endif
