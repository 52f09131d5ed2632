/* SPECIALISED marks a function that is always inlined, so that a caller that passes a constant gets a version without
 * the loops and tests that depend on it. OUT_OF_LINE marks a rare path that is never inlined, so that the usual one
 * saves no registers. */
#ifndef WITS_SUPPORT_SPECIALISED_H
#define WITS_SUPPORT_SPECIALISED_H

#if defined(__GNUC__)
#define SPECIALISED static inline __attribute__((always_inline))
#define OUT_OF_LINE __attribute__((noinline))
#elif defined(_MSC_VER)
#define SPECIALISED static __forceinline
#define OUT_OF_LINE __declspec(noinline)
#else
#define SPECIALISED static inline
#define OUT_OF_LINE
#endif

#endif
