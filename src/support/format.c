/* Formatting that is the same whatever locale the game has set. It never asks what that is, which is not safe while
 * other threads run. */
#include "support/format.h"

#include "support/utf8.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

enum {
    LONGEST_CONVERSION = 15,
    LONGEST_INT = 11,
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

/* Whether there is a floating-point number, or a string with a precision in digits. */
static bool needs_care(const char *format)
{
    while ((format = strchr(format, '%'))) {
        size_t length = conversion_length(format);
        char letter = format[length - 1];
        if (is_floating(letter) || (letter == 's' && format[length - 2] != '*' && memchr(format, '.', length)))
            return true;
        format += length;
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

/* A precision that is an argument is a length, and is kept to exactly. */
static int add_string(const output *out, const char *conversion, bool is_exact, const char *string)
{
    const char *point = is_exact ? NULL : strchr(conversion, '.');
    if (!point)
        return snprintf(end_of(out), room_in(out), conversion, string);
    size_t most = strtoul(point + 1, NULL, 10);
    size_t length = 0;
    while (length < most && string[length])
        length++;
    length = length == most ? wits_utf8_whole(string, most) : length;
    return snprintf(end_of(out), room_in(out), "%*.*s", (int)strtol(conversion + 1, NULL, 10), (int)length, string);
}

static int add_conversion(const output *out, const char *conversion, bool is_exact, va_list *arguments)
{
    char letter = conversion[strlen(conversion) - 1];
    if (is_floating(letter))
        return add_floating(out, conversion, va_arg(*arguments, double));
    if (letter == '%')
        return snprintf(end_of(out), room_in(out), "%%");
    if (letter == 's')
        return add_string(out, conversion, is_exact, va_arg(*arguments, const char *));
    if (!strchr("cdiux", letter))
        return -1;
    if (strchr(conversion, 'z'))
        return snprintf(end_of(out), room_in(out), conversion, va_arg(*arguments, size_t));
    if (strstr(conversion, "ll"))
        return snprintf(end_of(out), room_in(out), conversion, va_arg(*arguments, long long));
    if (strchr(conversion, 'l'))
        return snprintf(end_of(out), room_in(out), conversion, va_arg(*arguments, long));
    return snprintf(end_of(out), room_in(out), conversion, va_arg(*arguments, int));
}

static void add_bytes(output *out, const char *bytes, size_t length)
{
    size_t room = room_in(out);
    if (room > 0) {
        size_t kept = length < room ? length : room - 1;
        memcpy(out->characters + out->length, bytes, kept);
        out->characters[out->length + kept] = '\0';
    }
    out->length += length;
}

/* Adds plain text, "%s" and "%u", and returns what is left of the format. The reasons that agents note in every tick
 * need little else, and the C library takes several times as long over them. */
static const char *add_simple(output *out, const char *format, va_list *arguments)
{
    for (;; format += 2) {
        const char *percent = strchr(format, '%');
        size_t length = percent ? (size_t)(percent - format) : strlen(format);
        add_bytes(out, format, length);
        format += length;
        if (percent && percent[1] == 's') {
            const char *string = va_arg(*arguments, const char *);
            string = string ? string : "(null)";
            add_bytes(out, string, strlen(string));
        } else if (percent && percent[1] == 'u') {
            char digits[LONGEST_INT];
            size_t first = sizeof digits;
            for (unsigned rest = va_arg(*arguments, unsigned); rest > 0 || first == sizeof digits; rest /= 10)
                digits[--first] = DIGITS[rest % 10];
            add_bytes(out, digits + first, sizeof digits - first);
        } else {
            return format;
        }
    }
}

/* Adds the conversion at `*format`, and moves past it. */
static int add_next_conversion(const output *out, const char **format, va_list *arguments)
{
    const char *piece = *format;
    size_t length = conversion_length(piece);
    *format += length;
    if (length > LONGEST_CONVERSION)
        return -1;
    /* Each star is replaced by its argument. */
    char conversion[LONGEST_CONVERSION * LONGEST_INT + 1];
    size_t used = 0;
    for (size_t i = 0; i < length; i++) {
        if (piece[i] == '*')
            used += (size_t)snprintf(conversion + used, sizeof conversion - used, "%d", va_arg(*arguments, int));
        else
            conversion[used++] = piece[i];
    }
    conversion[used] = '\0';
    return add_conversion(out, conversion, length > 2 && piece[length - 2] == '*', arguments);
}

static int format_bytes(char *out, size_t size, const char *format, va_list arguments) PRINTF_LIKE(3, 0);
static int format_bytes(char *out, size_t size, const char *format, va_list arguments)
{
    output so_far = {out, size, 0};
    va_list rest;
    va_copy(rest, arguments);
    int added = 0;
    while (added >= 0 && *(format = add_simple(&so_far, format, &rest))) {
        if (needs_care(format)) {
            added = add_next_conversion(&so_far, &format, &rest);
        } else {
            added = vsnprintf(end_of(&so_far), room_in(&so_far), format, rest);
            format = "";
        }
        so_far.length += added > 0 ? (size_t)added : 0;
    }
    va_end(rest);
    return added < 0 ? -1 : (int)so_far.length;
}

int wits_format_list(char *out, size_t size, const char *format, va_list arguments)
{
    int length = format_bytes(out, size, format, arguments);
    if (size > 0 && length > 0 && (size_t)length >= size)
        out[wits_utf8_whole(out, size - 1)] = '\0';
    return length;
}

int wits_format(char *out, size_t size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = wits_format_list(out, size, format, arguments);
    va_end(arguments);
    return length;
}
