/* Formatting that is the same whatever locale the game has set. */
#ifndef WITS_SUPPORT_FORMAT_H
#define WITS_SUPPORT_FORMAT_H

#include "support/text.h"

/* As vsnprintf, but the decimal point is a full stop and NaN has no sign. Beside a floating-point number, the format
 * may have %s and %.*s, %c, and integers that are an int, a long or a long long. Anything else gives -1. */
int wits_format_list(char *out, size_t size, const char *format, va_list arguments) PRINTF_LIKE(3, 0);

#endif
