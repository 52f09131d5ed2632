/* A build tool: `embed_page OUTPUT.c FILE...` writes the list that page.h declares. Files go by their last names. */
#include <stdio.h>
#include <string.h>

static const char *last_name(const char *path)
{
    for (const char *slash; (slash = strpbrk(path, "/\\"));)
        path = slash + 1;
    return path;
}

static int fail(const char *path)
{
    perror(path);
    return 1;
}

int main(int count, char **paths)
{
    if (count < 2 || !freopen(paths[1], "w", stdout))
        return fail("embed_page");
    puts("#include \"inspector/page.h\"\nconst page_file page_files[] = {");
    for (int i = 2; i < count; i++) {
        if (!freopen(paths[i], "rb", stdin))
            return fail(paths[i]);
        printf("{\"/%s\", (const unsigned char[]){", last_name(paths[i]));
        unsigned long length = 0;
        for (int byte; (byte = getchar()) != EOF;)
            printf("%d,%s", byte, ++length % 32 ? "" : "\n");
        printf("0}, %lu},\n", length);
        if (ferror(stdin))
            return fail(paths[i]);
    }
    puts("{0}};");
    return fflush(stdout) == 0 && !ferror(stdout) ? 0 : fail(paths[1]);
}
