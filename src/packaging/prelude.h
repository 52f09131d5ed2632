/* Every file of the source bundle starts with this, in place of the compiler options that Meson gives.
 *
 * Define WITS_NO_FILES to leave out all file access. Scripts then come through `read_scripts`, and saves and recordings
 * are passed as bytes. Define WITS_EXPORTS to build a Windows DLL. */
#ifndef WITS_PRELUDE_H
#define WITS_PRELUDE_H

#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "Wits relies on infinities and exact arithmetic: compile its files without -ffast-math or /fp:fast"
#endif

#if (defined(__i386__) && !defined(__SSE2_MATH__)) || (defined(_M_IX86_FP) && _M_IX86_FP < 2)
#error "The x87 would give other results than every other processor: compile with -msse2 -mfpmath=sse, or /arch:SSE2"
#endif

/* A fused multiply-add rounds differently, so results would differ between processors. */
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__)
#pragma GCC optimize("fp-contract=off")
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

#if defined(_MSC_VER) && !defined(_CRT_SECURE_NO_WARNINGS)
#define _CRT_SECURE_NO_WARNINGS
#endif

#endif
