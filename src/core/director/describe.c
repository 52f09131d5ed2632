/* The director's state and reasons, as data and as sentences. */
#include "core/director/internal.h"

static void add_source(const director_system *director, source_line where, wits_table *out, text *words)
{
    wits_table_add(out, "file", value_from_string(scene_name(director->scene, where.file)));
    wits_table_add(out, "line", wits_integer(where.line));
    wits_text_add(words, " (%s:%u)\n", scene_name(director->scene, where.file), (unsigned)where.line);
}

static void describe_phase(const director_system *director, wits_table *out, text *words)
{
    const phase_state *present = &director->phase;
    const char *name = scene_name(director->scene, director->def->name);
    wits_table_add(out, "name", wits_string(name));
    if (!present->name || present->index == director->def->phase_count) {
        wits_text_add(words, "Director \"%s\" has no phase yet.", name);
        add_source(director, director->def->where, out, words);
        return;
    }
    const phase_def *phase = &director->def->phases[present->index];
    double so_far = seconds_from(director->scene->now - present->began);
    double lasts = range_at(phase->lasts, present->roll);
    wits_table_add(out, "phase", wits_string(scene_name(director->scene, phase->name)));
    wits_table_add(out, "phase_time", wits_number(so_far));
    wits_text_add(words, "Director \"%s\" has been in %s for %.1f s", name, scene_name(director->scene, phase->name),
                  so_far);
    if (lasts < INFINITY)
        wits_text_add(words, " of %s%.1f", phase->ends.handle ? "at most " : "", lasts);
    else if (phase->ends.handle)
        wits_text_add(words, ", and its `ends` has not said yes");
    wits_text_add(words, ".");
    add_source(director, phase->where, out, words);
}

static void describe_team(const director_system *director, wits_table *out, text *words)
{
    const team_state *team = &director->team;
    wits_table_add(out, "intensity", wits_number(team->intensity));
    wits_table_add(out, "in_combat", wits_boolean(team->in_combat));
    wits_table_add(out, "progress", wits_number(team->front));
    wits_table_add(out, "route_length", wits_number(route_length(&director->route)));
    wits_table *players = wits_table_add_table(out, "players");
    for (uint32_t i = 0; i < director->players.count; i++) {
        const player_state *player = &director->players.items[i];
        wits_table *entry = wits_table_add_table(players, NULL);
        wits_table_add(entry, "id", wits_reference(player->id));
        wits_table_add(entry, "intensity", wits_number(player->intensity));
        wits_table_add(entry, "in_combat", wits_boolean(director->scene->now < player->calm_at));
        wits_table_add(entry, "progress", wits_number(player->progress));
    }
    if (team->count == 0) {
        wits_text_add(words, "There are no players: name them with wits_set_player.\n");
        return;
    }
    wits_text_add(words, "The highest intensity is %.2f (", team->intensity);
    wits_scene_write_value(director->scene, wits_reference(team->tensest), words);
    wits_text_add(words, "), %s combat. ", team->in_combat ? "in" : "out of");
    if (director->route.corners.count == 0)
        wits_text_add(words, "The level has no route, so nothing can be placed.\n");
    else
        wits_text_add(words, "The players are %.0f m along a route of %.0f m.\n", team->front,
                      route_length(&director->route));
}

static void phrase_status(const director_system *director, const population_state *state, char *status)
{
    double seconds = fmax(wits_populations_seconds_left(director, state), 0);
    if (state->waiting == WAITING_PHASE)
        wits_director_phrase(status, "it does not spawn during %s", scene_name(director->scene, director->phase.name));
    else if (state->waiting == WAITING_TIME)
        wits_director_phrase(status, "its next group is due in %.1f s", seconds);
    else if (state->waiting == WAITING_PROGRESS)
        wits_director_phrase(status, "its next group is due after %.0f m more",
                             fmax(wits_populations_metres_left(director, state), 0));
    else if (state->waiting == WAITING_ROOM)
        wits_director_phrase(status, "the caps leave no room for a group");
    else if (state->waiting != WAITING_NOTHING)
        wits_director_phrase(status, "%s", state->detail);
    else if (state->group.number)
        wits_director_phrase(status, "it has placed %u of a group of %u", (unsigned)state->group.placed,
                             (unsigned)state->group.size);
    else
        wits_director_phrase(status, "it has not been considered yet");
}

static void describe_population(const director_system *director, const population_state *state, wits_table *all,
                                text *words)
{
    static const char *const waits[] = {NULL, "phase", "time", "progress", "room", "check", "point"};
    const char *name = scene_name(director->scene, state->name);
    uint32_t alive = wits_director_alive(director, state->name);
    char status[REASON_SIZE];
    phrase_status(director, state, status);
    wits_table *out = wits_table_add_table(all, name);
    wits_table_add(out, "alive", wits_integer(alive));
    wits_table_add(out, "spawned", wits_integer(state->spawned));
    wits_table_add(out, "groups", wits_integer(state->groups));
    wits_table_add(out, "waiting_for", value_from_string(waits[state->waiting]));
    wits_table_add(out, "reason", wits_string(status));
    wits_text_add(words, "  %s: %u alive; %s.", name, (unsigned)alive, status);
    add_source(director, population_rules(director, state)->where, out, words);
}

static void describe_decision(const director_system *director, const director_decision *made, wits_table *all,
                              text *words)
{
    static const char *const types[] = {"phase", "spawn", "wait"};
    static const char *const verbs[] = {"began", "placed", "held back"};
    const char *name = scene_name(director->scene, made->name);
    wits_table *out = wits_table_add_table(all, NULL);
    wits_table_add(out, "time", wits_number(seconds_from(made->time)));
    wits_table_add(out, "type", wits_string(types[made->type]));
    wits_table_add(out, "name", wits_string(name));
    wits_table_add(out, "reason", wits_string(made->reason));
    wits_table_add(out, "intensity", wits_number(made->intensity));
    wits_table_add(out, "progress", wits_number(made->progress));
    wits_text_add(words, "  At %.1f s and intensity %.2f it %s %s: %s.", seconds_from(made->time), made->intensity,
                  verbs[made->type], name, made->reason);
    add_source(director, made->where, out, words);
}

void wits_director_describe(const director_system *director, wits_table *out, text *words)
{
    if (director->def)
        describe_phase(director, out, words);
    else
        wits_text_add(words, "No director is running: start one with wits_set_director.\n");
    describe_team(director, out, words);
    wits_table_add(out, "rays", wits_integer((int64_t)director->rays));
    wits_table *populations = wits_table_add_table(out, "populations");
    for (uint32_t i = 0; director->def && i < director->populations.count; i++)
        describe_population(director, &director->populations.items[i], populations, words);
    wits_table *history = wits_table_add_table(out, "history");
    if (director->history.count > 0)
        wits_text_add(words, "Its recent decisions:\n");
    for (uint32_t i = 0; i < director->history.count; i++)
        describe_decision(director, &director->history.items[i], history, words);
}
