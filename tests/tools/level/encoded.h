/* Layer data in Base64, packed by Python's zlib and gzip and by libzstd. */
#ifndef WITS_TESTS_ENCODED_H
#define WITS_TESTS_ENCODED_H

/* The six tiles 1, 0, 0x80000001, 0, 0xF0000002, 0. */
#define PLAIN "AQAAAAAAAAABAACAAAAAAAIAAPAAAAAA"
#define ZLIB "eJxjZIAARgaGBhDNxMDwAUQDAAuAAXU="
#define GZIP "H4sIAAAAAAACA2NkgABGBoYGEM3EwPABRAMAoUz3JhgAAAA="
#define ZSTD "KLUv/SAYpQAAggEECvAZA/+7/lGVMgW/8xp/BAA="
/* The same without the end of its checksum. */
#define ZLIB_CUT "eJxjZIAARgaGBhDNxMDwAUQDAAs="
/* 2 MiB of zeros. */
#define ZSTD_BOMB                                                                                                      \
    "KLUv/aAAACAATAAACAABAPz/ORACAgAQAAIAEAACABAAAgAQAAIAEAACABAAAgAQAAIAEAACABAAAgAQAAIAEAACABAAAgAQAAIAEAADABAA"

#define ENCODED_TMX(how, data)                                                                                         \
    TMX("width='3' height='2'", "<layer name='walls' width='3' height='2'>\n<data " how ">" data "</data></layer>")
#define ENCODED_TMJ(members)                                                                                           \
    TMJ("'width':3,'height':2", "{'type':'tilelayer','name':'walls','width':3,'height':2," members "}")

#endif
