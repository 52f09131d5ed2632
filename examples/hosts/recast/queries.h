/* What Wits asks about the level. Rays go to a queue, as they would to a physics thread, and are answered on a later
 * frame. Path costs come from the navigation mesh at once. */
#ifndef RECAST_HOST_QUERIES_H
#define RECAST_HOST_QUERIES_H

#include "level.h"
#include "navigation.h"

class queries
{
  public:
    queries(const level &walls, const navigation &floors) : map(walls), mesh(floors)
    {
    }

    /* For wits_config.world. It points to this object. */
    wits_world world();

    /* Answers the previous frame's raycasts, and returns how many there were. */
    size_t answer_rays(wits_runtime *ai);

  private:
    double cost(const wits_path_query &query) const;

    const level &map;
    const navigation &mesh;
    std::vector<wits_ray> waiting;
};

#endif
