/* Warnings about one load of the scripts. */
#include "script/script.h"

#include "core/agent/inspection.h"
#include "core/perception/rules.h"
#include "script/bindings/markers.h"
#include "script/names/names.h"

/* Marks the facts that a file assigns as `facts.NAME = ...`. One that is missed costs only a needless warning. */
static void mark_assigned(const script *loaded, const script_file *file, bool *changes)
{
    const agent_rules *rules = &loaded->rules.agents;
    char name[256];
    for (const char *at = file->text; (at = strstr(at, "facts."));) {
        at += strlen("facts.");
        size_t length = strcspn(at, " \t\r\n=,()[].");
        const char *after = at + length + strspn(at + length, " \t");
        if (length >= sizeof name || after[0] != '=' || after[1] == '=')
            continue;
        memcpy(name, at, length);
        name[length] = '\0';
        const fact_def *fact = rules_fact(rules, wits_symbols_find(&loaded->bound.systems->scene->names, name));
        if (fact && (!file->stock || fact->stock))
            changes[rules_fact_index(rules, fact)] = true;
    }
}

static bool joins_squads(const squad_rules *squads, const character_def *character)
{
    const teamwork_def *teamwork = character->teamwork;
    for (uint32_t i = 0; i < teamwork->tactic_count; i++)
        if (!tactic_is_meeting(&squads->tactics[teamwork->tactics[i]]))
            return true;
    return false;
}

/* Why a token can never limit anything, or NULL. */
static const char *why_token_is_idle(const script *loaded, const token_def *token)
{
    const agent_rules *rules = &loaded->rules.agents;
    bool is_named = false;
    for (uint32_t i = 0; i < rules->action_count; i++)
        is_named |= rules->actions[i].token == token->name;
    if (!is_named)
        return "no action names it as its `token`";
    if (token->scope != TOKEN_PER_SQUAD || loaded->bound.systems->squads->has_fixed)
        return NULL;
    bool is_used = false;
    for (const character_def *each = rules->characters; each != END_OF(rules->characters, rules->character_count);
         each++) {
        for (uint32_t i = 0; i < each->action_count; i++) {
            if (each->actions[i].token == token->name && joins_squads(&loaded->rules.squads, each))
                return NULL;
            is_used |= each->actions[i].token == token->name;
        }
    }
    return is_used ? "it is per squad, but no character that uses it has tactics, so none joins a squad unless the "
                     "game sets one; use per = \"team\" or \"target\""
                   : NULL;
}

static void warn_of_tokens(const script *loaded, text *warnings)
{
    const squad_rules *squads = &loaded->rules.squads;
    for (uint32_t i = 0; i < loaded->declared.entries.count; i++) {
        const catalogue_entry *each = &loaded->declared.entries.items[i];
        const script_file *file =
            strcmp(each->kind, "token") == 0 ? wits_sources_find_path(loaded->sources, each->file) : NULL;
        if (!file || file->stock)
            continue;
        symbol name = wits_symbols_find(&loaded->bound.systems->scene->names, each->name);
        const token_def *token = RULES_NAMED(squads->tokens, squads->token_count, name);
        const char *why = token ? why_token_is_idle(loaded, token) : NULL;
        if (why)
            wits_text_add(warnings, "%s:%u: warning: token \"%s\" can never apply: %s\n", each->file,
                          (unsigned)each->line, each->name, why);
    }
}

/* Without its brackets, wits.shared is a function, and so is taken for a callback. */
static void warn_of_uncalled_markers(const script *loaded, text *warnings)
{
    const scene_state *scene = loaded->bound.systems->scene;
    for (const named_callback *each = loaded->callbacks; each; each = each->next) {
        const callback *function = &each->function;
        const char *marker = wits_bind_uncalled_marker(wits_sandbox_state(loaded->bound.box), function);
        const char *name = scene_name(scene, function->name);
        if (marker)
            wits_text_add(warnings, "%s:%u: warning: %s is wits.%s without its arguments; write wits.%s(...)\n",
                          scene_name(scene, function->where.file), (unsigned)function->where.line, name, marker,
                          marker);
    }
}

/* The warnings that stay the same for as long as the load runs. */
static void review_definitions(const script *loaded, text *warnings)
{
    const agent_rules *rules = &loaded->rules.agents;
    const scene_state *scene = loaded->bound.systems->scene;
    bool *changes = wits_heap_alloc(scene->memory, rules->fact_count + 1);
    if (!changes) {
        warnings->failed = true;
        return;
    }
    for (uint32_t i = 0; i < rules->fact_count; i++)
        changes[i] = rules->facts[i].external;
    for (const script_file *file = NULL; (file = wits_sources_next(loaded->sources, file));)
        mark_assigned(loaded, file, changes);
    wits_sandbox_unset_globals(loaded->bound.box, warnings);
    warn_of_uncalled_markers(loaded, warnings);
    wits_review_warn(rules, scene, changes, warnings);
    wits_heap_free(scene->memory, changes, rules->fact_count + 1);
}

void wits_script_warn(script *loaded, text *warnings)
{
    if (!loaded->is_reviewed) {
        wits_text_clear(&loaded->review);
        review_definitions(loaded, &loaded->review);
        loaded->is_reviewed = !loaded->review.failed;
    }
    warnings->failed |= !loaded->is_reviewed;
    wits_text_add(warnings, "%s", text_string(&loaded->review));
    warn_of_tokens(loaded, warnings);
    wits_names_warn(loaded, warnings);
    wits_sandbox_changed_locals(loaded->bound.box, "a reload or a save does not keep; use agent.vars", warnings);
    wits_barks_warn(loaded->bound.systems->barks, warnings);
    wits_scene_write_cuts(loaded->bound.systems->scene, warnings);
}
