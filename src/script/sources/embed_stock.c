/* A build tool: `embed_stock OUTPUT.c SCRIPT.lua...` writes the definition of what stock.h declares. */
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

/* As numbers, because some compilers limit the length of a string literal. */
static bool write_text(FILE *out, const char *path, int number)
{
    FILE *script = fopen(path, "rb");
    if (!script)
        return false;
    fprintf(out, "static const unsigned char text_%d[] = {\n", number);
    for (int byte; (byte = getc(script)) != EOF;)
        fprintf(out, byte == '\n' ? "%d,\n" : "%d,", byte);
    fputs("0};\n", out);
    bool whole = !ferror(script);
    fclose(script);
    return whole;
}

/* The part of the path from its last folder called "wits". */
static const char *stock_name(const char *path)
{
    const char *name = path;
    for (const char *at = path; (at = strstr(at, "wits")); at++)
        if (at[4] == '/' || at[4] == '\\')
            name = at;
    return name;
}

static void write_name(FILE *out, const char *name, size_t length, char separator)
{
    for (size_t i = 0; i < length; i++)
        putc(name[i] == '/' || name[i] == '\\' ? separator : name[i], out);
}

static void write_entry(FILE *out, const char *path, int number)
{
    const char *name = stock_name(path);
    fputs("    {\"", out);
    write_name(out, name, strlen(name), '/');
    fputs("\", \"", out);
    write_name(out, name, strcspn(name, "."), '.');
    fprintf(out, "\", (const char *)text_%d, sizeof text_%d - 1, true},\n", number, number);
}

int main(int count, char **arguments)
{
    FILE *out = count > 1 ? fopen(arguments[1], "w") : NULL;
    if (!out) {
        fputs("embed_stock: the first argument must name a file that can be written\n", stderr);
        return 1;
    }
    fputs("/* Written by embed_stock. */\n#include \"script/sources/stock.h\"\n", out);
    for (int i = 2; i < count; i++) {
        if (!write_text(out, arguments[i], i)) {
            perror(arguments[i]);
            fclose(out);
            return 1;
        }
    }
    fputs("const script_file wits_stock_files[] = {\n", out);
    for (int i = 2; i < count; i++)
        write_entry(out, arguments[i], i);
    fputs("    {0}};\n", out);
    bool failed = ferror(out);
    return fclose(out) != 0 || failed;
}
