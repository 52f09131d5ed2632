/* The tiles of a layer, in each of Tiled's encodings. Nothing is inflated beyond the size that the layer states. */
#include "level/tiled.h"

#include <stdlib.h>
#include <string.h>

#ifdef LEVEL_HAS_ZLIB
#define ZLIB_CONST
#include <zlib.h>
#endif
#ifdef LEVEL_HAS_ZSTD
#include <zstd.h>
#include <zstd_errors.h>
#endif

typedef struct byte_span {
    unsigned char *bytes;
    size_t length;
} byte_span;

static const char blanks[] = " \t\r\n";

static bool refuse_text(const tree_store *store, const tree_node *node, const char *text, const char *at,
                        const char *why)
{
    tree_node place = {.file = node->file, .line = node->line + level_count_lines(text, at)};
    size_t length = strcspn(at, ", \t\r\n");
    return tree_fail(store, WITS_INVALID, &place, "\"%.*s\" in the layer's data %s", length < 20 ? (int)length : 20, at,
                     why);
}

static bool check_count(const tree_store *store, const tree_node *node, size_t found, size_t count)
{
    return found == count || tree_fail(store, WITS_INVALID, node,
                                       "the data holds %zu tiles, but its width and height call for %zu", found, count);
}

static bool read_csv(const tree_store *store, const tree_node *node, const char *text, uint32_t *gids, size_t count)
{
    size_t found = 0;
    for (const char *next = text + strspn(text, blanks); *next; found++) {
        const char *start = next;
        uint64_t gid = 0;
        for (; *next >= '0' && *next <= '9' && gid <= UINT32_MAX; next++)
            gid = gid * 10 + (uint64_t)(*next - '0');
        if (next == start || gid > UINT32_MAX || (*next && *next != ',' && !strchr(blanks, *next)))
            return refuse_text(store, node, text, start, "is not a tile's number, from 0 to 4294967295");
        if (found < count)
            gids[found] = (uint32_t)gid;
        next += strspn(next, blanks);
        next += *next == ',';
        next += strspn(next, blanks);
    }
    return check_count(store, node, found, count);
}

static int base64_digit(char symbol)
{
    if (symbol >= 'A' && symbol <= 'Z')
        return symbol - 'A';
    if (symbol >= 'a' && symbol <= 'z')
        return symbol - 'a' + 26;
    if (symbol >= '0' && symbol <= '9')
        return symbol - '0' + 52;
    return symbol == '+' ? 62 : symbol == '/' ? 63 : -1;
}

static bool read_base64(const tree_store *store, const tree_node *node, const char *text, byte_span *read)
{
    uint32_t bits = 0;
    int bit_count = 0;
    bool has_ended = false;
    for (const char *next = text; *next; next++) {
        int digit = base64_digit(*next);
        has_ended = has_ended || *next == '=';
        if (digit < 0 && (*next == '=' || strchr(blanks, *next)))
            continue;
        if (digit < 0 || has_ended)
            return refuse_text(store, node, text, next, "is not Base64");
        bits = bits << 6 | (uint32_t)digit;
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            read->bytes[read->length++] = (unsigned char)(bits >> bit_count);
        }
    }
    return true;
}

typedef enum inflation {
    INFLATED,
    INFLATES_TOO_FAR,
    DAMAGED,
    NO_LIBRARY
} inflation;

/* Each is given the room in `out`, and leaves there the length that it filled. */

static inflation inflate_zlib(byte_span packed, byte_span *out)
{
#ifdef LEVEL_HAS_ZLIB
    enum {
        EITHER_HEADER = 32 /* zlib's or gzip's */
    };
    z_stream stream = {.next_in = packed.bytes,
                       .avail_in = (uInt)packed.length,
                       .next_out = out->bytes,
                       .avail_out = (uInt)out->length};
    if (inflateInit2(&stream, MAX_WBITS + EITHER_HEADER) != Z_OK)
        return DAMAGED;
    int status = inflate(&stream, Z_NO_FLUSH);
    out->length = stream.total_out;
    /* Reading one more byte is the only way to tell data that is too long from data that is cut short at its
     * checksum. */
    unsigned char more = 0;
    stream.next_out = &more;
    stream.avail_out = 1;
    if (status == Z_OK)
        status = inflate(&stream, Z_NO_FLUSH);
    inflateEnd(&stream);
    return stream.avail_out == 0 ? INFLATES_TOO_FAR : status == Z_STREAM_END ? INFLATED : DAMAGED;
#else
    (void)packed;
    (void)out;
    return NO_LIBRARY;
#endif
}

static inflation inflate_zstd(byte_span packed, byte_span *out)
{
#ifdef LEVEL_HAS_ZSTD
    size_t result = ZSTD_decompress(out->bytes, out->length, packed.bytes, packed.length);
    if (ZSTD_isError(result))
        return ZSTD_getErrorCode(result) == ZSTD_error_dstSize_tooSmall ? INFLATES_TOO_FAR : DAMAGED;
    out->length = result;
    return INFLATED;
#else
    (void)packed;
    (void)out;
    return NO_LIBRARY;
#endif
}

static bool unpack(const tree_store *store, const tree_node *node, const char *method, byte_span packed, byte_span *out)
{
    size_t room = out->length;
    bool is_zstd = strcmp(method, "zstd") == 0;
    if (!is_zstd && strcmp(method, "zlib") != 0 && strcmp(method, "gzip") != 0)
        return tree_fail(store, WITS_INVALID, node, "unknown compression \"%.40s\"; use zlib, gzip or zstd", method);
    inflation result = is_zstd ? inflate_zstd(packed, out) : inflate_zlib(packed, out);
    if (result == NO_LIBRARY)
        return tree_fail(store, WITS_INVALID, node,
                         "the layer is compressed with %s, and this program was built without the %s library", method,
                         is_zstd ? "zstd" : "zlib");
    if (result == INFLATES_TOO_FAR)
        return tree_fail(
            store, WITS_LIMIT, node,
            "the %s data inflates past its limit of %zu bytes, which is 4 for each tile of its width and height",
            method, room);
    return result == INFLATED || tree_fail(store, WITS_INVALID, node, "the %s data is damaged or cut short", method);
}

static bool read_binary(const tree_store *store, const tree_node *node, const char *text, const char *compression,
                        uint32_t *gids, size_t count)
{
    byte_span packed = {calloc(strlen(text) + 1, 1), 0};
    if (!packed.bytes)
        return level_out_of_memory(store->reader);
    byte_span plain = {(unsigned char *)gids, count * sizeof *gids};
    bool read =
        read_base64(store, node, text, &packed) && (!*compression || unpack(store, node, compression, packed, &plain));
    if (!*compression)
        plain = packed;
    read = read && check_count(store, node, plain.length / 4, count) &&
           (plain.length % 4 == 0 || tree_fail(store, WITS_INVALID, node, "the data ends in part of a tile"));
    for (size_t i = 0; read && i < count; i++) {
        const unsigned char *bytes = plain.bytes + 4 * i;
        gids[i] = bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
    }
    free(packed.bytes);
    return read;
}

bool tiled_decode(const tree_store *store, const tree_node *node, uint32_t *gids, size_t count)
{
    const tree_node *data = tree_is(node, "chunk") ? node->parent : node;
    const char *encoding = tree_text(data, "encoding", "");
    const char *text = node->text ? node->text : "";
    if (strcmp(encoding, "base64") == 0)
        return read_binary(store, node, text, tree_text(data, "compression", ""), gids, count);
    if (*encoding && strcmp(encoding, "csv") != 0)
        return tree_fail(store, WITS_INVALID, data, "unknown encoding \"%.40s\"; use csv or base64", encoding);
    return read_csv(store, node, text, gids, count);
}
