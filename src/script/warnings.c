/* Warnings about one load of the scripts. */
#include "script/script.h"

#include "core/agent/inspection.h"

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

void wits_script_warn(const script *loaded, text *warnings)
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
    wits_review_warn(rules, scene, changes, warnings);
    wits_heap_free(scene->memory, changes, rules->fact_count + 1);
    wits_sandbox_changed_locals(loaded->bound.box, "a reload or a save does not keep; use agent.vars", warnings);
    wits_barks_warn(loaded->bound.systems->barks, warnings);
    wits_scene_write_cuts(scene, warnings);
}
