/* SPECIALISED marks a function that is always inlined, so that a caller that passes a constant gets a version without
 * the loops and tests that depend on it. */
#ifndef WITS_SUPPORT_SPECIALISED_H
#define WITS_SUPPORT_SPECIALISED_H

#if defined(__GNUC__)
#define SPECIALISED static inline __attribute__((always_inline))
#elif defined(_MSC_VER)
#define SPECIALISED static __forceinline
#else
#define SPECIALISED static inline
#endif

#endif
