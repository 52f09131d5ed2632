/* Formatting that is the same whatever locale the game has set. */
#ifndef WITS_SUPPORT_FORMAT_H
#define WITS_SUPPORT_FORMAT_H

#include <stdarg.h>
#include <stddef.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define PRINTF_LIKE(format_at, arguments_at) __attribute__((format(printf, format_at, arguments_at)))
#else
#define PRINTF_LIKE(format_at, arguments_at)
#endif

/* As vsnprintf, but the decimal point is a full stop and NaN has no sign; and where the buffer or a precision such as
 * %.20s cuts text, the cut is between UTF-8 characters. Beside a floating-point number or such a precision, the format
 * may have %s, %c, and integers that are an int, a long, a long long or a size_t. Anything else gives -1. */
int wits_format_list(char *out, size_t size, const char *format, va_list arguments) PRINTF_LIKE(3, 0);
int wits_format(char *out, size_t size, const char *format, ...) PRINTF_LIKE(3, 4);

#endif
