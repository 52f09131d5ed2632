/* One load of the scripts: running the files, and compiling what they declared. */
#include "script/script.h"

#include "script/bindings/gate.h"
#include "script/declarations.h"
#include "script/names/names.h"
#include "script/showing.h"
#include "script/sources/sheets.h"

/* A misspelt wits.locaton would otherwise be nil, and its entry would silently vanish from the table that it is in. */
static int unknown_in_module(lua_State *lua)
{
    spelling guess = {.typed = wits_bind_key_text(lua, 2)};
    wits_sandbox_pay_for_hint(lua, guess.typed, 40);
    wits_bind_offer_keys(lua, 1, &guess);
    text *message = wits_bind_message(lua);
    wits_text_add(message, "there is no wits.%s", guess.typed);
    wits_spelling_suggest(&guess, message);
    return wits_bind_raise(lua);
}

static int open_module(lua_State *lua)
{
    lua_newtable(lua);
    wits_declaring_bind(lua);
    wits_bind_vectors(lua);
    wits_bind_handles(lua);
    wits_bind_views(lua);
    wits_bind_markers(lua);
    wits_bind_agent(lua);
    wits_bind_tuning(lua);
    wits_bind_commands(lua);
    wits_bind_beliefs(lua);
    wits_bind_places(lua);
    wits_bind_escape(lua);
    wits_bind_barks(lua);
    wits_bind_squads(lua);
    wits_bind_director(lua);
    wits_bind_game(lua);
    lua_pushcfunction(lua, wits_sandbox_read_sheet);
    lua_setfield(lua, -2, "data");
    lua_newtable(lua);
    lua_pushcfunction(lua, unknown_in_module);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
    wits_sandbox_provide(lua, "wits");
    return 0;
}

typedef struct gathering {
    reader *in;
    catalogue *declared;
} gathering;

static int gather_declarations(lua_State *lua)
{
    const gathering *both = lua_touserdata(lua, 1);
    wits_declaring_gather(lua, both->in, both->declared);
    wits_sandbox_note_locals(lua, -1);
    return 0;
}

/* These functions run no script, so they fail only for want of memory: the game's, or what the scripts are allowed. */
static wits_status protect(const script *loaded, lua_CFunction function, void *argument, text *errors)
{
    lua_State *lua = wits_sandbox_state(loaded->bound.box);
    lua_pushcfunction(lua, function);
    lua_pushlightuserdata(lua, argument);
    if (wits_sandbox_call(loaded->bound.box, 1, 0))
        return WITS_OK;
    if (!wits_sandbox_out_of_memory(loaded->bound.box))
        wits_text_add(errors, "%s:1: the scripts cannot be loaded: %s\n", wits_sources_file(loaded->sources, 0)->path,
                      wits_sandbox_error(loaded->bound.box));
    return WITS_OUT_OF_MEMORY;
}

static void print_to_log(void *owner, const char *message, size_t text_at)
{
    script *loaded = (script *)(void *)((char *)owner - offsetof(script, bound));
    loaded->has_printed = true;
    if (loaded->is_muted)
        return;
    const bindings *bound = owner;
    const scene_state *scene = bound->systems->scene;
    const script_file *file = NULL;
    uint32_t line = 0;
    wits_sandbox_caller(wits_sandbox_running(bound->box), &file, &line);
    if (!scene->observing || bound->game->prints.hears_questions)
        wits_prints_add(&bound->game->prints, scene, bound->agent, file ? file->path : NULL, line, message + text_at);
    if (scene->log && !scene->observing)
        scene->log(scene->log_user, WITS_LOG_PRINT, message);
}

static wits_status run_files(script *loaded, const wits_config *config, text *errors)
{
    sandbox_settings settings = {config->script_memory,
                                 config->instructions_per_callback,
                                 config->instructions_per_load,
                                 config->seed,
                                 &loaded->bound,
                                 print_to_log,
                                 wits_bind_release_view};
    loaded->bound.box = wits_sandbox_create(loaded->rules.memory.memory, &settings, loaded->sources);
    wits_status status = loaded->bound.box ? protect(loaded, open_module, NULL, errors) : WITS_OUT_OF_MEMORY;
    return status == WITS_OK ? wits_sandbox_run_files(loaded->bound.box, errors) : status;
}

static reader reader_for(script *loaded, text *errors)
{
    heap *memory = loaded->rules.memory.memory;
    return (reader){.names = &loaded->bound.systems->scene->names,
                    .sources = loaded->sources,
                    .kept = &loaded->rules.memory,
                    .scratch = {.memory = memory},
                    .errors = errors,
                    .message = {.memory = memory}};
}

static void dispose_reader(reader *in)
{
    wits_map_dispose(in->scratch.memory, &in->listed_callbacks);
    wits_map_dispose(in->scratch.memory, &in->digests);
    wits_arena_dispose(&in->scratch);
    wits_text_dispose(&in->message);
}

static wits_status compile(script *loaded, text *errors)
{
    reader in = reader_for(loaded, errors);
    wits_status status = protect(loaded, gather_declarations, &(gathering){&in, &loaded->declared}, errors);
    if (status == WITS_OK)
        status = wits_definitions_compile(&in, &loaded->rules);
    if (status == WITS_OK)
        wits_catalogue_add_sheets(&loaded->declared, &in);
    loaded->callbacks = in.callbacks;
    dispose_reader(&in);
    loaded->bound.rules = &loaded->rules.agents;
    return status;
}

const script_file *wits_script_next_file(const script *loaded, const script_file *file)
{
    const sheet_set *sheets = wits_sources_sheets(loaded->sources);
    if (file && file->sheet)
        return wits_sheets_next(sheets, file);
    do
        file = wits_sources_next(loaded->sources, file);
    while (file && !wits_sandbox_has_run(loaded->bound.box, file));
    return file ? file : wits_sheets_next(sheets, NULL);
}

/* A sum, so that the order of the files does not count. */
static uint64_t fingerprint_of(const script *loaded)
{
    uint64_t sum = 0;
    for (const script_file *file = NULL; (file = wits_script_next_file(loaded, file));) {
        uint64_t hash = hash_bytes(file->module, strlen(file->module));
        for (size_t i = 0; i < file->length; i++)
            hash = file->text[i] == '\r' ? hash : hash_byte(hash, (unsigned char)file->text[i]);
        sum += hash_mix(hash);
    }
    return sum;
}

script *wits_script_begin(system_set *systems, game_link *game, script_sources *sources)
{
    heap *memory = systems->scene->memory;
    script *fresh = wits_heap_zalloc(memory, sizeof *fresh);
    if (!fresh)
        return NULL;
    fresh->rules.memory.memory = memory;
    fresh->bound.systems = systems;
    fresh->bound.game = game;
    fresh->bound.message = fresh->bound.answers[0] = fresh->bound.answers[1] = (text){.memory = memory};
    fresh->bound.mentions.names.memory = fresh->review.memory = memory;
    fresh->sources = sources;
    return fresh;
}

wits_status wits_script_advance(script *fresh, const wits_config *config, text *errors)
{
    load_stage stage = fresh->stage++;
    WITS_ASSERT(stage < LOAD_DONE);
    if (stage == LOAD_RUN_FILES)
        return run_files(fresh, config, errors);
    if (stage == LOAD_COMPILE)
        return compile(fresh, errors);
    fresh->fingerprint = fresh->bound.fingerprint = fingerprint_of(fresh);
    wits_names_survey(fresh);
    return WITS_OK;
}

wits_status wits_script_load(system_set *systems, game_link *game, const wits_config *config, script_sources *sources,
                             script **loaded, text *errors)
{
    script *fresh = wits_script_begin(systems, game, sources);
    wits_status status = fresh ? WITS_OK : WITS_OUT_OF_MEMORY;
    /* After a file has failed, most of what compiling would report is only what that file did not get to declare. */
    while (status == WITS_OK && fresh->stage != LOAD_DONE)
        status = wits_script_advance(fresh, config, errors);
    *loaded = status == WITS_OK ? fresh : NULL;
    if (fresh && !*loaded) {
        fresh->sources = NULL;
        wits_script_destroy(fresh);
    }
    return status;
}

/* A load keeps no trees, which would cost every game memory, so the same text is run again in a state of its own. */
wits_status wits_script_show(const script *loaded, const wits_config *config, const char *name, wits_table *out,
                             text *words)
{
    script *again = wits_script_begin(loaded->bound.systems, loaded->bound.game, loaded->sources);
    if (!again)
        return WITS_OUT_OF_MEMORY;
    reader in = reader_for(again, words);
    wits_status status = run_files(again, config, words);
    if (status == WITS_OK)
        status = protect(again, gather_declarations, &(gathering){&in, &again->declared}, words);
    if (status == WITS_OK)
        status = wits_show_definitions(&in, name, out, words);
    dispose_reader(&in);
    again->sources = NULL;
    wits_script_destroy(again);
    return status;
}

system_rules wits_script_rules(const script *loaded)
{
    const definitions *all = &loaded->rules;
    return (system_rules){all->perception, &all->places, all->barks, &all->agents, &all->squads, &all->directors};
}

void wits_script_install(script *loaded, system_set *systems)
{
    wits_systems_set_rules(systems, wits_script_rules(loaded), wits_gate_for(&loaded->bound));
}

void wits_script_note_tuning(const script *loaded)
{
    if (loaded->bound.agent)
        wits_bind_update_cache(wits_sandbox_running(loaded->bound.box));
}

void wits_script_destroy(script *loaded)
{
    if (!loaded)
        return;
    heap *memory = loaded->rules.memory.memory;
    if (loaded->bound.box)
        wits_sandbox_destroy(loaded->bound.box);
    if (loaded->sources)
        wits_sources_destroy(loaded->sources);
    wits_definitions_dispose(&loaded->rules);
    array_free(memory, &loaded->bound.handles);
    array_free(memory, &loaded->declared.entries);
    wits_mentions_dispose(&loaded->bound.mentions);
    wits_text_dispose(&loaded->review);
    wits_text_dispose(&loaded->bound.message);
    wits_text_dispose(&loaded->bound.answers[0]);
    wits_text_dispose(&loaded->bound.answers[1]);
    wits_heap_free(memory, loaded, sizeof *loaded);
}
