/* Read before each file when Clang takes itself for MSVC, with MinGW's headers in place of Microsoft's. */
#pragma clang system_header

/* Clang's own headers of intrinsics clash with MinGW's. These are all that Wits uses. */
#define __INTRIN_H
#define __X86INTRIN_H
#define __EMMINTRIN_H
unsigned char _BitScanForward64(unsigned long *index, unsigned long long word);
unsigned char _BitScanReverse64(unsigned long *index, unsigned long long word);

/* MinGW puts these where a __declspec cannot stand. */
#include <_mingw.h>
#undef __MINGW_ATTRIB_NORETURN
#undef __MINGW_ATTRIB_DEPRECATED
#define __MINGW_ATTRIB_NORETURN
#define __MINGW_ATTRIB_DEPRECATED

/* Microsoft's is a constant. */
#include <math.h>
#undef INFINITY
#define INFINITY __builtin_inff()
