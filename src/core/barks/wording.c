/* The words of a line: choosing the language, and filling in placeholders. */
#include "core/barks/state.h"

/* ---- Languages ---- */

/* An index into the rules' languages, or their count. */
static uint32_t find_language(const bark_rules *rules, symbol name)
{
    uint32_t index = 0;
    while (index < rules->language_count && rules->languages[index].name != name)
        index++;
    return index;
}

bool wits_barks_set_language(bark_system *barks, spelling *guess)
{
    const bark_rules *rules = barks->rules;
    symbol name = guess->typed ? wits_symbols_find(&barks->scene->names, guess->typed) : 0;
    if (guess->typed && find_language(rules, name) == rules->language_count) {
        for (uint32_t i = 0; i < rules->language_count; i++)
            wits_spelling_offer(guess, scene_name(barks->scene, rules->languages[i].name));
        return false;
    }
    barks->language = name;
    return true;
}

const char *wits_barks_language(const bark_system *barks)
{
    bool is_defined = barks->language && find_language(barks->rules, barks->language) < barks->rules->language_count;
    return is_defined ? scene_name(barks->scene, barks->language) : NULL;
}

const char *wits_barks_translation(const bark_system *barks, const bark_line *line)
{
    if (!wits_barks_language(barks))
        return NULL;
    const bark_translation *found = &line->translations[find_language(barks->rules, barks->language)];
    return found->is_stale ? NULL : found->text;
}

/* ---- Placeholders ---- */

static size_t name_length(const char *start)
{
    const char *at = start;
    while (*at == '_' || (*at >= '0' && *at <= '9') || ((*at | 0x20) >= 'a' && (*at | 0x20) <= 'z'))
        at++;
    return (size_t)(at - start);
}

bool wits_barks_next_piece(const char **words, line_piece *piece)
{
    const char *at = *words;
    size_t length = *at == '{' ? name_length(at + 1) : 0;
    if (*at != '{' && *at != '}') {
        *piece = (line_piece){PIECE_TEXT, at, strcspn(at, "{}")};
        *words += piece->length;
    } else if (at[1] == *at) {
        *piece = (line_piece){PIECE_TEXT, at, 1};
        *words += 2;
    } else if (length > 0 && length <= BARK_MAX_PLACEHOLDER && at[length + 1] == '}') {
        *piece = (line_piece){PIECE_PLACEHOLDER, at + 1, length};
        *words += length + 2;
    } else {
        *piece = (line_piece){PIECE_STRAY_BRACE, at, 1};
        *words += 1;
    }
    return *at != '\0';
}

static void write_placeholder(scene_state *scene, const bark_rule *rule, const line_piece *piece,
                              const wits_table *context, text *out)
{
    char name[BARK_MAX_PLACEHOLDER + 1] = "";
    memcpy(name, piece->start, piece->length);
    wits_value value = wits_table_get(context, name);
    if (value.type == WITS_STRING) {
        wits_text_add(out, "%s", value.as.string);
    } else if (value.type != WITS_NIL) {
        wits_scene_write_value(scene, value, out);
    } else {
        wits_text_add(out, "{%s}", name);
        wits_scene_note_cut(scene, rule->where, "a line has the placeholder {%s}, and the context of \"%s\" had no %s",
                            name, scene_name(scene, rule->topic), name);
    }
}

const char *wits_barks_fill(scene_state *scene, const bark_rule *rule, const char *words, const wits_table *context)
{
    if (!rule->settings.has_placeholders)
        return wits_string_copy(scene->memory, words);
    text out = {.memory = scene->memory};
    for (line_piece piece; wits_barks_next_piece(&words, &piece);) {
        if (piece.kind == PIECE_PLACEHOLDER)
            write_placeholder(scene, rule, &piece, context, &out);
        else
            wits_text_add_bytes(&out, piece.start, piece.length);
    }
    const char *filled = out.failed ? NULL : wits_string_copy(scene->memory, text_string(&out));
    wits_text_dispose(&out);
    return filled;
}
