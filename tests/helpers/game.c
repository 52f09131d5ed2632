/* A tiny game for tests of the public API. */
#include "helpers/game.h"

#include "support/text.h"

#include <stdio.h>
#include <stdlib.h>

static void write_script(scratch_folder *folder, const char *script)
{
    size_t size = strlen(script) + 64;
    char *whole = malloc(size);
    assert_non_null(whole);
    snprintf(whole, size, "local wits = require \"wits\"\n%s", script);
    folder_write(folder, "main.lua", whole);
    free(whole);
}

static void remove_folder_from(char *message, const scratch_folder *folder)
{
    size_t length = strlen(folder->path);
    for (char *at; (at = strstr(message, folder->path)) && at[length] == '/';)
        memmove(at, at + length + 1, strlen(at + length + 1) + 1);
}

static void note(test_game *game, const char *format, ...) PRINTF_LIKE(2, 3);

static void note(test_game *game, const char *format, ...)
{
    char line[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    remove_folder_from(line, &game->folder);
    size_t length = strlen(line);
    if (game->log_length + length >= game->log_capacity) {
        game->log_capacity = (game->log_length + length + 1) * 2;
        game->log = realloc(game->log, game->log_capacity);
        assert_non_null(game->log);
    }
    memcpy(game->log + game->log_length, line, length + 1);
    game->log_length += length;
}

test_game *game_start(const char *script, const wits_config *config)
{
    test_game *game = calloc(1, sizeof *game);
    assert_non_null(game);
    folder_create(&game->folder);
    write_script(&game->folder, script);
    wits_config used = config ? *config : wits_default_config();
    used.scripts = game->folder.path;
    wits_error error;
    game->ai = wits_create(&used, &error);
    if (!game->ai)
        fail_msg("%s", error.message);
    note(game, "%s", "");
    return game;
}

void game_end(test_game *game)
{
    assert_int_equal(wits_destroy(game->ai), WITS_OK);
    folder_delete(&game->folder);
    free(game->log);
    free(game);
}

void game_write(test_game *game, const char *script)
{
    write_script(&game->folder, script);
}

wits_status game_reload(test_game *game, const char *script)
{
    game_write(game, script);
    wits_status status = wits_reload(game->ai);
    game_read_events(game);
    return status;
}

const char *game_load_errors(const char *script)
{
    static wits_error error;
    scratch_folder folder;
    folder_create(&folder);
    write_script(&folder, script);
    wits_config config = wits_default_config();
    config.scripts = folder.path;
    wits_destroy(wits_create(&config, &error));
    remove_folder_from(error.message, &folder);
    folder_delete(&folder);
    return error.message;
}

static wits_id added(const test_game *game, wits_id id)
{
    if (!id)
        fail_msg("%s", wits_last_error(game->ai));
    return id;
}

static wits_object_def def_at(const char *name, const char *team, double x, double y)
{
    wits_object_def def = wits_default_object_def();
    def.name = name;
    def.team = team;
    def.position = wits_vec(x, y, 0);
    return def;
}

wits_id game_agent(test_game *game, const char *name, const char *character)
{
    wits_object_def def = def_at(name, "red", 0, 0);
    def.character = character;
    return added(game, wits_add_agent(game->ai, &def));
}

wits_id game_place(test_game *game, const char *name, const char *kind, double x, double y)
{
    wits_object_def def = def_at(name, NULL, x, y);
    def.kind = kind;
    return added(game, wits_add_place(game->ai, &def));
}

wits_id game_entity(test_game *game, const char *name, const char *team, double x, double y)
{
    wits_object_def def = def_at(name, team, x, y);
    return added(game, wits_add_entity(game->ai, &def));
}

static void expect_ok(const test_game *game, wits_status status)
{
    if (status != WITS_OK)
        fail_msg("%s", wits_last_error(game->ai));
}

void game_move(test_game *game, wits_id object, double x, double y)
{
    expect_ok(game, wits_set_pose(game->ai, object, wits_vec(x, y, 0), wits_vec(0, 0, 0)));
}

void game_set(test_game *game, wits_id agent, const char *fact, wits_value value)
{
    expect_ok(game, wits_set_fact(game->ai, agent, fact, value));
}

wits_value game_fact(test_game *game, wits_id agent, const char *fact)
{
    wits_value value;
    expect_ok(game, wits_get_fact(game->ai, agent, fact, &value));
    return value;
}

wits_value game_var(test_game *game, wits_id agent, const char *name)
{
    wits_value value;
    expect_ok(game, wits_get_var(game->ai, agent, name, &value));
    return value;
}

double game_statistic(test_game *game, const char *name)
{
    wits_table *statistics = wits_statistics(game->ai);
    double figure = number_at(statistics, name);
    wits_table_release(statistics);
    return figure;
}

static void note_reference(test_game *game, const char *before, wits_value reference, const char *after)
{
    if (reference.type == WITS_VECTOR)
        note(game, "%s%g,%g%s", before, reference.as.vector.x, reference.as.vector.y, after);
    if (reference.type != WITS_ID)
        return;
    wits_table *described = wits_exists(game->ai, reference.as.id) ? wits_describe(game->ai, reference.as.id) : NULL;
    note(game, "%s%s%s", before, wits_to_string(wits_table_get(described, "name"), "?"), after);
    wits_table_release(described);
}

static void note_event(test_game *game, const wits_event *event)
{
    note_reference(game, "", event->agent ? wits_reference(event->agent) : wits_nil(), " ");
    note(game, "%s%s%s", wits_event_name(event->type), event->name ? " " : "", event->name ? event->name : "");
    note_reference(game, "(", event->object ? wits_reference(event->object) : event->subject, ")");
    if (event->type == WITS_EVENT_MOVE && !event->object)
        note_reference(game, "(", wits_vector(event->position), ")");
    if (event->type == WITS_EVENT_RELOAD)
        note(game, " %s", event->ok ? "ok" : "failed");
    if (event->reason)
        note(game, " %s", event->reason);
    if (event->message || event->text)
        note(game, ": %s", event->message ? event->message : event->text);
    const wits_table *steps =
        event->type == WITS_EVENT_PLAN ? wits_to_table(wits_table_get(event->values, "steps")) : NULL;
    for (size_t i = 0; i < wits_table_count(steps); i++) {
        const wits_table *step = wits_to_table(wits_table_value(steps, i));
        note(game, "%s %s", i ? "" : ":", text_at(step, "name"));
        note_reference(game, "(", wits_table_get(step, "arg"), ")");
    }
    note(game, "\n");
}

static void close_command(test_game *game, size_t index)
{
    memmove(game->commands + index, game->commands + index + 1, (--game->command_count - index) * sizeof(open_command));
}

void game_read_events(test_game *game)
{
    for (const wits_event *event; (event = wits_next_event(game->ai));) {
        note_event(game, event);
        if (event->type == WITS_EVENT_ERROR && !game->expects_errors)
            fail_msg("%s", event->message);
        if (event->type == WITS_EVENT_CANCEL) {
            for (size_t i = game->command_count; i-- > 0;)
                if (game->commands[i].id == event->command)
                    close_command(game, i);
        } else if (event->command) {
            assert_true(game->command_count < GAME_MAX_COMMANDS);
            open_command *opened = &game->commands[game->command_count++];
            *opened = (open_command){event->command, event->agent, event->type, event->position, ""};
            snprintf(opened->name, sizeof opened->name, "%s", event->name ? event->name : "");
        }
    }
}

void game_answer(test_game *game, bool succeeded)
{
    if (game->command_count == 0)
        fail_msg("there is no command to answer after:\n%s", game->log);
    const open_command *oldest = &game->commands[0];
    if (succeeded && oldest->type == WITS_EVENT_MOVE)
        wits_set_pose(game->ai, oldest->agent, oldest->position, wits_vec(0, 0, 0));
    expect_ok(game, wits_finish(game->ai, oldest->id, succeeded));
    close_command(game, 0);
}

void game_ticks(test_game *game, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        expect_ok(game, wits_tick(game->ai, 1.0 / 60));
        game_read_events(game);
        while (game->obliging && game->command_count > 0)
            game_answer(game, true);
    }
}

void game_run(test_game *game, double seconds)
{
    game_ticks(game, (int)lround(seconds * 60));
}

void game_clear_log(test_game *game)
{
    game->log[game->log_length = 0] = '\0';
}

int game_count(const test_game *game, const char *part)
{
    int count = 0;
    for (const char *at = game->log; (at = strstr(at, part)); at++)
        count++;
    return count;
}

static void print_log(const test_game *game)
{
    fprintf(stderr, "%.6000s", game->log);
}

void check_log(const test_game *game, const char *const *parts, const char *file, int line)
{
    for (const char *at = game->log; *parts; parts++) {
        if (!(at = strstr(at, *parts))) {
            print_log(game);
            print_error("the log has no \"%s\" in its turn\n", *parts);
            _fail(file, line);
            return;
        }
        at += strlen(*parts);
    }
}

void check_count(const test_game *game, const char *part, int low, int high, const char *file, int line)
{
    int count = game_count(game, part);
    if (count >= low && count <= high)
        return;
    print_log(game);
    print_error("the log has \"%s\" %d times, not %d to %d\n", part, count, low, high);
    _fail(file, line);
}

wits_value table_at(const wits_table *table, const char *path)
{
    char key[128];
    size_t length = strcspn(path, ".");
    snprintf(key, sizeof key, "%.*s", (int)length, path);
    bool numbered = key[0] >= '1' && key[0] <= '9';
    wits_value found = wits_table_find(table, numbered ? wits_integer(strtol(key, NULL, 10)) : wits_string(key));
    return path[length] ? table_at(wits_to_table(found), path + length + 1) : found;
}

const char *text_at(const wits_table *table, const char *path)
{
    return wits_to_string(table_at(table, path), "(missing)");
}

double number_at(const wits_table *table, const char *path)
{
    return wits_to_number(table_at(table, path), NAN);
}
