#include "queries.h"

/* No exception may pass through Wits, which is C: hence the noexcept. */
wits_world queries::world()
{
    wits_world world = wits_default_world();
    world.user = this;
    world.cast_rays = [](void *user, wits_ray *rays, size_t count, size_t stride) noexcept {
        for (size_t i = 0; i < count; i++) /* the batch lasts only for the call, so each is copied */
            static_cast<queries *>(user)->waiting.push_back(*WITS_AT(wits_ray, rays, stride, i));
    };
    world.find_path_costs = [](void *user, wits_path_query *batch, size_t count, size_t stride) noexcept {
        for (size_t i = 0; i < count; i++) {
            wits_path_query *query = WITS_AT(wits_path_query, batch, stride, i);
            query->cost = static_cast<queries *>(user)->cost(*query);
        }
    };
    world.room_at = [](void *user, vec3 point) noexcept { return room_at(static_cast<queries *>(user)->map, point); };
    return world;
}

size_t queries::answer_rays(wits_runtime *ai)
{
    const size_t count = waiting.size();
    for (const wits_ray &ray : waiting) /* WITS_STALE_ID only means that nobody needs the answer any more */
        wits_answer_ray(ai, ray.ticket, trace(map.solids, ray.from, ray.to) == 1);
    waiting.clear();
    return count;
}

/* The path length in metres, plus the penalty for each segment whose middle the threat can see. */
double queries::cost(const wits_path_query &query) const
{
    constexpr double chest = 1.4;
    const std::vector<vec3> corners = mesh.route(query.from, query.to);
    double total = corners.empty() ? INFINITY : 0;
    for (size_t i = 1; i < corners.size(); i++) {
        const vec3 middle = above((corners[i - 1] + corners[i]) * 0.5, chest);
        const bool exposed = query.threat_penalty > 0 && trace(map.solids, query.threat, middle) == 1;
        total += length(corners[i] - corners[i - 1]) * (1 + (exposed ? query.threat_penalty : 0));
    }
    return total;
}
