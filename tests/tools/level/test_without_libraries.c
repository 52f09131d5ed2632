/* The level readers as they are built where a library is missing. This is built once with none, and once with only
 * expat. */
#include "encoded.h"
#include "tiled_maps.h"

TEST(a_file_that_needs_a_missing_library_is_refused_with_its_name)
{
    assert_string_equal(drawing_of(read_map("#.\n")), "#.\n");
#ifdef LEVEL_HAS_EXPAT
    assert_string_equal(drawing_of(read_map(ENCODED_TMX("encoding='base64'", PLAIN))), "#.#\n.#.\n");
    assert_string_equal(refusal_of(ENCODED_TMX("encoding='base64' compression='gzip'", GZIP)),
                        "a:3: the layer is compressed with gzip, and this program was built without the zlib library");
    assert_contains(refusal_of(ENCODED_TMX("encoding='base64' compression='zstd'", ZSTD)), "without the zstd library");
#else
    assert_string_equal(refusal_of(TMX("", "")),
                        "a:1: the file is XML, and this program was built without the expat library");
    assert_contains(refusal_of(TMJ("'width':1", "")), "without the jansson library");
#endif
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_that_needs_a_missing_library_is_refused_with_its_name),
    };
    return cmocka_run_group_tests(tests, NULL, forget_map);
}
