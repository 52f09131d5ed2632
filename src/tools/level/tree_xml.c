/* Reading XML into a tree, with expat. */
#include "level/tree.h"

#ifdef LEVEL_HAS_EXPAT

#include <expat.h>
#include <string.h>

typedef struct xml_reader {
    tree_store *store;
    const char *file;
    XML_Parser parser;
    tree_node *root, *open;
    int lines_skipped;
    int depth;
    int tile_depth; /* of the <tile> in a layer that is open, or 0. Those make no nodes, since there are so many */
    bool failed;
} xml_reader;

static tree_node here(const xml_reader *xml)
{
    return (tree_node){.file = xml->file, .line = (int)XML_GetCurrentLineNumber(xml->parser) + xml->lines_skipped};
}

/* Expat may call a handler or two after it is stopped. */
static void stop_unless(xml_reader *xml, bool succeeded)
{
    if (succeeded)
        return;
    xml->failed = true;
    XML_StopParser(xml->parser, XML_FALSE);
}

static bool holds_tiles(const tree_node *node)
{
    return tree_is(node, "data") || tree_is(node, "chunk");
}

static bool add_tile(xml_reader *xml, const char **attributes)
{
    const char *gid = "0";
    for (; *attributes; attributes += 2)
        if (strcmp(attributes[0], "gid") == 0)
            gid = attributes[1];
    xml->tile_depth = xml->depth;
    return tree_append(xml->store, xml->open, gid, strlen(gid)) && tree_append(xml->store, xml->open, ",", 1);
}

static bool open_element(xml_reader *xml, const char *tag, const char **attributes)
{
    if (++xml->depth > TREE_MAX_DEPTH) {
        tree_node at = here(xml);
        return tree_fail(xml->store, WITS_LIMIT, &at, "elements may be nested %d deep", TREE_MAX_DEPTH);
    }
    if (xml->tile_depth)
        return true;
    if (strcmp(tag, "tile") == 0 && holds_tiles(xml->open))
        return add_tile(xml, attributes);
    xml->open = tree_add(xml->store, xml->open, tag, xml->file, here(xml).line);
    if (!xml->root)
        xml->root = xml->open;
    bool added = xml->open != NULL;
    for (; added && *attributes; attributes += 2)
        added = tree_set(xml->store, xml->open, attributes[0], attributes[1]);
    return added;
}

static void XMLCALL on_start(void *user, const char *tag, const char **attributes)
{
    xml_reader *xml = user;
    stop_unless(xml, !xml->failed && open_element(xml, tag, attributes));
}

static void XMLCALL on_end(void *user, const char *tag)
{
    (void)tag;
    xml_reader *xml = user;
    if (!xml->failed && !xml->tile_depth)
        xml->open = xml->open->parent;
    if (xml->depth-- == xml->tile_depth)
        xml->tile_depth = 0;
}

static void XMLCALL on_text(void *user, const char *text, int length)
{
    xml_reader *xml = user;
    tree_node *node = xml->failed || xml->tile_depth ? NULL : xml->open;
    if (holds_tiles(node) || tree_is(node, "property") || tree_is(node, "item") || tree_is(node, "text"))
        stop_unless(xml, tree_append(xml->store, node, text, (size_t)length));
}

/* Early versions of Tiled name a DTD, which is never fetched. None declares anything itself. */
static void XMLCALL on_doctype(void *user, const char *name, const char *system_id, const char *public_id, int declares)
{
    (void)name;
    (void)system_id;
    (void)public_id;
    xml_reader *xml = user;
    tree_node at = here(xml);
    stop_unless(xml, !declares || tree_fail(xml->store, WITS_INVALID, &at,
                                            "the DOCTYPE declares XML entities or defaults, which can expand without "
                                            "limit and which Tiled never writes"));
}

/* What was UTF-16 is UTF-8 by now, whatever it declares. */
static const char *encoding_of(const char *text)
{
    const char *latin = strncmp(text, "<?xml", strlen("<?xml")) == 0 ? strstr(text, "-8859-1") : NULL;
    return latin && latin < text + strcspn(text, ">") ? "ISO-8859-1" : "UTF-8";
}

/* Expat gathers all of a tag's attributes before it hands over any, which for millions takes seconds. */
static bool check_attributes(const tree_store *store, const char *file, const char *text)
{
    for (const char *tag = text; (tag = strchr(tag, '<')); tag++) {
        int count = 0;
        char quote = '\0';
        for (const char *next = tag + 1; tag[1] != '!' && *next && *next != '<' && (quote || *next != '>'); next++) {
            if (quote && *next == quote)
                quote = '\0';
            else if (!quote && (*next == '"' || *next == '\''))
                quote = *next;
            else if (!quote && *next == '=' && ++count > TREE_MAX_ATTRIBUTES)
                return tree_fail(store, WITS_LIMIT,
                                 &(tree_node){.file = file, .line = 1 + level_count_lines(text, tag)},
                                 "an element may have %d attributes", TREE_MAX_ATTRIBUTES);
        }
    }
    return true;
}

const tree_node *tree_from_xml(tree_store *store, const char *file, const char *text)
{
    if (!check_attributes(store, file, text))
        return NULL;
    const char *start = text + strspn(text, " \t\r\n");
    xml_reader xml = {.store = store, .file = file, .parser = XML_ParserCreate(encoding_of(start))};
    if (!xml.parser) {
        level_out_of_memory(store->reader);
        return NULL;
    }
    xml.lines_skipped = level_count_lines(text, start);
    XML_SetUserData(xml.parser, &xml);
    XML_SetElementHandler(xml.parser, on_start, on_end);
    XML_SetCharacterDataHandler(xml.parser, on_text);
    XML_SetStartDoctypeDeclHandler(xml.parser, on_doctype);
    bool parsed = XML_Parse(xml.parser, start, (int)strlen(start), XML_TRUE) == XML_STATUS_OK;
    if (!parsed && !xml.failed) {
        tree_node at = here(&xml);
        enum XML_Error code = XML_GetErrorCode(xml.parser);
        bool is_cut = code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN;
        tree_fail(store, WITS_INVALID, &at, "the XML is broken: %s",
                  is_cut ? "the file ends too soon" : XML_ErrorString(code));
    }
    XML_ParserFree(xml.parser);
    return parsed && !xml.failed ? xml.root : NULL;
}

#else

const tree_node *tree_from_xml(tree_store *store, const char *file, const char *text)
{
    (void)text;
    tree_fail(store, WITS_INVALID, &(tree_node){.file = file, .line = 1},
              "the file is XML, and this program was built without the expat library");
    return NULL;
}

#endif
