/* A build tool: `embed_files OUTPUT.c TABLE FOLDER FILE...` writes a list of embedded_file called TABLE. Each is named
 * by what follows the last "FOLDER/" in its path. */
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

static bool is_separator(char character)
{
    return character == '/' || character == '\\';
}

static void write_name(FILE *out, const char *path, const char *folder)
{
    const char *name = path;
    for (const char *at = path; (at = strstr(at, folder)) != NULL; at++)
        name = is_separator(at[strlen(folder)]) ? at + strlen(folder) + 1 : name;
    for (; *name; name++)
        fputc(is_separator(*name) ? '/' : *name, out);
}

/* As numbers, because some compilers limit the length of a string literal. */
static bool write_entry(FILE *out, const char *path, const char *folder)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    fputs("{\"", out);
    write_name(out, path, folder);
    fputs("\", (const char *)(const unsigned char[]){\n", out);
    for (int byte; (byte = getc(file)) != EOF;)
        fprintf(out, byte == '\n' ? "%d,\n" : "%d,", byte);
    fputs("0}},\n", out);
    bool is_whole = !ferror(file);
    fclose(file);
    return is_whole;
}

int main(int count, char **arguments)
{
    FILE *out = count > 3 ? fopen(arguments[1], "w") : NULL;
    if (!out) {
        fputs("usage: embed_files OUTPUT.c TABLE FOLDER FILE...\n", stderr);
        return 1;
    }
    fprintf(out, "#include \"cli/authoring/embedded.h\"\nconst embedded_file %s[] = {\n", arguments[2]);
    bool failed = false;
    for (int i = 4; i < count && !failed; i++) {
        failed = !write_entry(out, arguments[i], arguments[3]);
        if (failed)
            perror(arguments[i]);
    }
    fputs("{0}};\n", out);
    failed = failed || ferror(out);
    return fclose(out) != 0 || failed;
}
