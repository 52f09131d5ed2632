/* `wits plan --dot`: a character's goals and actions, joined by the facts between them, for Graphviz. */
#include "cli/planning/plan_scene.h"

#include <string.h>

static const wits_table *row_of(const wits_table *list, size_t index)
{
    return wits_to_table(wits_table_value(list, index));
}

static const char *text_of(const wits_table *row, const char *name)
{
    return wits_to_string(wits_table_get(row, name), "");
}

/* Inside quotes. Graphviz reads backslash escapes and HTML entities there. */
static void put_text(const char *text, FILE *out)
{
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            fputc('\\', out);
        if (*text == '&')
            fputs("&amp;", out);
        else
            fputc((unsigned char)*text < ' ' ? ' ' : *text, out);
    }
}

static void put_node(const char *kind, const char *name, FILE *out)
{
    fprintf(out, "\"%s ", kind);
    put_text(name, out);
    fputc('"', out);
}

/* Leaves the label open. */
static void begin_node(const char *kind, const wits_table *row, const char *style, FILE *out)
{
    fputs("  ", out);
    put_node(kind, text_of(row, "name"), out);
    fprintf(out, " [%s, tooltip=\"", style);
    put_text(text_of(row, "file"), out);
    fprintf(out, ":%d\", label=\"", (int)wits_to_number(wits_table_get(row, "line"), 0));
    put_text(text_of(row, "name"), out);
}

/* Arrows run the way that a plan does: from an action to its effects, and from a fact to what needs it. */
static void put_edges(const char *kind, const wits_table *row, const char *key, FILE *out)
{
    const wits_table *mentions = wits_to_table(wits_table_get(row, key));
    bool outward = strcmp(key, "effects") == 0;
    for (size_t i = 0; i < wits_table_count(mentions); i++) {
        const char *fact = text_of(row_of(mentions, i), "fact");
        const char *detail = text_of(row_of(mentions, i), "text") + strlen(fact);
        bool negative =
            strcmp(detail, " = false") == 0 || strcmp(detail, " = none") == 0 || strncmp(detail, " -", 2) == 0;
        fputs("  ", out);
        put_node(outward ? kind : "fact", outward ? text_of(row, "name") : fact, out);
        fputs(" -> ", out);
        put_node(outward ? "fact" : kind, outward ? fact : text_of(row, "name"), out);
        fprintf(out, " [color=\"%s\", style=%s, label=\"", outward ? "#2b6cb0" : "#555555",
                negative ? "dashed" : "solid");
        put_text(strcmp(detail, " = true") == 0 ? "" : detail, out);
        fputs("\"];\n", out);
    }
}

static bool mentions_fact(const wits_table *rows, const char *key, const char *fact)
{
    for (size_t i = 0; i < wits_table_count(rows); i++) {
        const wits_table *mentions = wits_to_table(wits_table_get(row_of(rows, i), key));
        for (size_t j = 0; j < wits_table_count(mentions); j++)
            if (strcmp(text_of(row_of(mentions, j), "fact"), fact) == 0)
                return true;
    }
    return false;
}

static void put_action(const wits_table *action, FILE *out)
{
    wits_value cost = wits_table_get(action, "cost");
    begin_node("action", action, "shape=box, style=\"rounded,filled\", fillcolor=\"#dbeafe\"", out);
    if (cost.type == WITS_NIL)
        fputs("\\ncost from a function", out);
    else
        fprintf(out, "\\ncost %g", cost.as.number);
    fprintf(out, "%s%s\"];\n", wits_table_get(action, "checks").as.boolean ? ", check" : "",
            wits_table_get(action, "chooses").as.boolean ? ", choose" : "");
    put_edges("action", action, "requires", out);
    put_edges("action", action, "effects", out);
}

exit_status plan_draw(const planning_scene *scene)
{
    FILE *out = scene->call->out;
    const wits_table *goals = wits_to_table(wits_table_get(scene->character, "goals"));
    const wits_table *actions = wits_to_table(wits_table_get(scene->character, "actions"));
    fputs("digraph ", out);
    put_node("character", text_of(scene->character, "name"), out);
    fputs(" {\n  rankdir=LR;\n  node [fontname=\"sans-serif\"];\n  edge [fontname=\"sans-serif\", fontsize=10];\n",
          out);
    for (size_t i = 0; i < wits_table_count(goals); i++) {
        begin_node("goal", row_of(goals, i), "shape=octagon, style=filled, fillcolor=\"#fde68a\"", out);
        fputs(wits_table_get(row_of(goals, i), "wants").type == WITS_NIL ? "\\nwants from a function\"];\n" : "\"];\n",
              out);
        put_edges("goal", row_of(goals, i), "wants", out);
    }
    for (size_t i = 0; i < wits_table_count(actions); i++)
        put_action(row_of(actions, i), out);
    for (size_t i = 0; i < wits_table_count(scene->facts); i++) {
        const wits_table *fact = row_of(scene->facts, i);
        const char *name = text_of(fact, "name");
        if (!mentions_fact(goals, "wants", name) && !mentions_fact(actions, "requires", name) &&
            !mentions_fact(actions, "effects", name))
            continue;
        begin_node("fact", fact,
                   strcmp(text_of(fact, "type"), "function") == 0 ? "shape=ellipse, style=dashed" : "shape=ellipse",
                   out);
        fputs("\"];\n", out);
    }
    fputs("}\n", out);
    return EXIT_OK;
}
