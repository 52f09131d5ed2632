/* Formatting that is the same whatever locale the game has set. It never asks what that is, which is not safe while
 * other threads run. */
#include "support/format.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define DIGITS "0123456789"

enum {
    LONGEST_CONVERSION = 15,
    LONGEST_NUMBER = 400 /* the largest double has 309 digits before its point */
};

/* What does not fit is counted. */
typedef struct output {
    char *characters;
    size_t size, length;
} output;

static size_t room_in(const output *out)
{
    return out->length < out->size ? out->size - out->length : 0;
}

static char *end_of(const output *out)
{
    return room_in(out) ? out->characters + out->length : NULL;
}

/* From the percent sign to the letter, both included. */
static size_t conversion_length(const char *percent)
{
    size_t length = 1 + strspn(percent + 1, "-+ #.*hlz" DIGITS);
    return length + (percent[length] != '\0');
}

static bool is_floating(char letter)
{
    return letter == 'e' || letter == 'f' || letter == 'g';
}

static bool has_floating(const char *format)
{
    while ((format = strchr(format, '%'))) {
        format += conversion_length(format);
        if (is_floating(format[-1]))
            return true;
    }
    return false;
}

/* The locale's point is whatever follows the first digits, and may be several bytes long. */
static int add_floating(const output *out, const char *conversion, double number)
{
    char numeral[LONGEST_NUMBER];
    snprintf(numeral, sizeof numeral, conversion, isnan(number) ? fabs(number) : number);
    char *point = numeral + strcspn(numeral, DIGITS);
    point += strspn(point, DIGITS);
    size_t length = strcspn(point, DIGITS "e ");
    if (length > 0) {
        *point = '.';
        memmove(point + 1, point + length, strlen(point + length) + 1);
    }
    return snprintf(end_of(out), room_in(out), "%s", numeral);
}

static int add_conversion(const output *out, const char *conversion, va_list *arguments)
{
    char letter = conversion[strlen(conversion) - 1];
    if (strcmp(conversion, "%.*s") == 0) {
        int most = va_arg(*arguments, int);
        return snprintf(end_of(out), room_in(out), "%.*s", most, va_arg(*arguments, const char *));
    }
    if (strpbrk(conversion, "*z"))
        return -1;
    if (is_floating(letter))
        return add_floating(out, conversion, va_arg(*arguments, double));
    if (letter == '%')
        return snprintf(end_of(out), room_in(out), "%%");
    if (letter == 's')
        return snprintf(end_of(out), room_in(out), conversion, va_arg(*arguments, const char *));
    if (!strchr("cdiux", letter))
        return -1;
    if (strstr(conversion, "ll"))
        return snprintf(end_of(out), room_in(out), conversion, va_arg(*arguments, long long));
    if (strchr(conversion, 'l'))
        return snprintf(end_of(out), room_in(out), conversion, va_arg(*arguments, long));
    return snprintf(end_of(out), room_in(out), conversion, va_arg(*arguments, int));
}

/* Adds the conversion or the run of plain text at `*format`, and moves past it. */
static int add_piece(const output *out, const char **format, va_list *arguments)
{
    const char *piece = *format;
    size_t length = *piece == '%' ? conversion_length(piece) : strcspn(piece, "%");
    *format += length;
    if (*piece != '%')
        return snprintf(end_of(out), room_in(out), "%.*s", (int)length, piece);
    if (length > LONGEST_CONVERSION)
        return -1;
    char conversion[LONGEST_CONVERSION + 1] = {0};
    memcpy(conversion, piece, length);
    return add_conversion(out, conversion, arguments);
}

int wits_format_list(char *out, size_t size, const char *format, va_list arguments)
{
    if (!has_floating(format))
        return vsnprintf(out, size, format, arguments);
    output so_far = {out, size, 0};
    va_list rest;
    va_copy(rest, arguments);
    int added = 0;
    while (*format && (added = add_piece(&so_far, &format, &rest)) >= 0)
        so_far.length += (size_t)added;
    va_end(rest);
    return added < 0 ? -1 : (int)so_far.length;
}
