/* A build tool: `embed OUTPUT.c TABLE FOLDER FILE...` writes a list of embedded_file called TABLE. Each is named by
 * what follows the last "FOLDER/" in its path. The table wits_stock_files is a list of script_file instead. */
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

static bool is_separator(char character)
{
    return character == '/' || character == '\\';
}

static const char *name_below(const char *path, const char *folder)
{
    const char *name = path;
    for (const char *at = path; (at = strstr(at, folder)) != NULL; at++)
        name = is_separator(at[strlen(folder)]) ? at + strlen(folder) + 1 : name;
    return name;
}

static void write_name(FILE *out, const char *prefix, const char *name, size_t length, char separator)
{
    fprintf(out, "\"%s", prefix);
    for (size_t i = 0; i < length; i++)
        fputc(is_separator(name[i]) ? separator : name[i], out);
    fputs("\", ", out);
}

/* As numbers, because some compilers limit the length of a string literal. */
static bool write_entry(FILE *out, const char *path, const char *name, bool is_stock)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    fputc('{', out);
    write_name(out, is_stock ? "wits/" : "", name, strlen(name), '/');
    if (is_stock)
        write_name(out, "wits.", name, strcspn(name, "."), '.');
    fputs("(const char *)(const unsigned char[]){\n", out);
    unsigned long length = 0;
    for (int byte; (byte = getc(file)) != EOF;)
        fprintf(out, "%d,%s", byte, ++length % 32 ? "" : "\n");
    fprintf(out, "0}, %lu%s},\n", length, is_stock ? ", true, false" : "");
    bool is_whole = !ferror(file);
    fclose(file);
    return is_whole;
}

int main(int count, char **arguments)
{
    FILE *out = count > 3 ? fopen(arguments[1], "w") : NULL;
    if (!out) {
        fputs("usage: embed OUTPUT.c TABLE FOLDER FILE...\n", stderr);
        return 1;
    }
    bool is_stock = strcmp(arguments[2], "wits_stock_files") == 0;
    fprintf(out, "#include \"%s\"\nconst %s %s[] = {\n", is_stock ? "script/sources/stock.h" : "support/embedded.h",
            is_stock ? "script_file" : "embedded_file", arguments[2]);
    bool failed = false;
    for (int i = 4; i < count && !failed; i++) {
        failed = !write_entry(out, arguments[i], name_below(arguments[i], arguments[3]), is_stock);
        if (failed)
            perror(arguments[i]);
    }
    fputs("{0}};\n", out);
    failed = failed || ferror(out);
    return fclose(out) != 0 || failed;
}
