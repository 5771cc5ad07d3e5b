/* Reads a table where it lives, while its writers carry on. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>

#include "storage.h"

enum { READ_ATTEMPTS = 2, LIST_ATTEMPTS = 3, PAUSE_NANOSECONDS = 200 * 1000 * 1000 };

typedef struct {
    const cli_storage *storage;
    char *base;
} place;

static size_t scheme_length(const char *path)
{
    size_t length = strspn(path, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+.-");
    return strchr("+.-", *path) || strncmp(path + length, "://", 3) != 0 ? 0 : length;
}

bool cli_table_is_local(const char *path)
{
    return scheme_length(path) == 0 || strncasecmp(path, "file:", 5) == 0;
}

/* A password in the address would be repeated by messages, and be seen among another command's arguments. */
static void refuse_credentials(const char *path)
{
    const char *authority = path + scheme_length(path) + strlen("://");
    const char *colon = authority + strcspn(authority, ":/@");
    bool is_port = *colon == ':' && strchr("/", colon[1 + strspn(colon + 1, "0123456789")]);
    if ((*colon == ':' && !is_port && strchr(colon, '@')) || (strchr(path, '?') && strchr(strchr(path, '?'), '=')))
        cli_die("the table's path holds a credential. Take it out, and configure the aws or hadoop command with it.");
}

static const char *without_file_scheme(const char *path)
{
    static const char *const schemes[] = {"file://localhost/", "file:///", "file:/"};
    for (size_t i = 0; i < sizeof schemes / sizeof schemes[0]; i++)
        if (strncasecmp(path, schemes[i], strlen(schemes[i])) == 0)
            return path + strlen(schemes[i]) - 1;
    return path;
}

static place place_of(const char *path)
{
    place where = {&cli_local_storage, NULL};
    if (!cli_table_is_local(path)) {
        refuse_credentials(path);
        bool is_s3 = strncasecmp(path, "s3://", 5) == 0 || strncasecmp(path, "s3a://", 6) == 0;
        where.storage = is_s3 ? &cli_s3_storage : &cli_hadoop_storage;
    }
    where.base = cli_join(without_file_scheme(path), "/", NULL);
    size_t shortest = cli_table_is_local(path) ? 1 : scheme_length(path) + strlen(":///");
    for (size_t length = strlen(where.base); length > shortest && where.base[length - 2] == '/'; length--)
        where.base[length - 1] = '\0';
    return where;
}

static void pause_briefly(void)
{
    nanosleep(&(struct timespec){0, PAUSE_NANOSECONDS}, NULL);
}

/* Keeps the first failure in `*problem`. */
static hudiplan_table *try_file(const place *where, const char *file, char **problem)
{
    cli_bytes bytes = {0};
    hudiplan_table *table = NULL;
    hudiplan_error *error = NULL;
    char *unread = where->storage->read(where->base, file, &bytes);
    if (unread && !*problem)
        *problem = cli_join(unread, ". Give the path of the folder that holds .hoodie, and check your access.", NULL);
    if (!unread && hudiplan_table_parse(&table, bytes.data, bytes.length, &error) != HUDIPLAN_OK && !*problem)
        *problem = cli_join(hudiplan_error_message(error), NULL);
    hudiplan_error_free(error);
    free(unread);
    free(bytes.data);
    return table;
}

/* A writer replaces the file by saving a backup, deleting it and writing it anew. */
hudiplan_table *cli_read_table(const char *path)
{
    place where = place_of(path);
    char *problem = NULL;
    hudiplan_table *table = NULL;
    for (int attempt = 0; attempt < READ_ATTEMPTS && !table; attempt++) {
        if (attempt > 0)
            pause_briefly();
        table = try_file(&where, ".hoodie/hoodie.properties", &problem);
        if (!table)
            table = try_file(&where, ".hoodie/hoodie.properties.backup", &problem);
    }
    if (!table)
        cli_die("%s.hoodie/hoodie.properties: %s", where.base, problem);
    free(problem);
    free(where.base);
    return table;
}

cli_bytes cli_read_bytes(const char *file)
{
    cli_bytes bytes = {0};
    if (!cli_bytes_read_file(&bytes, file))
        cli_die("%s: %s. Give the path of a file.", cli_file_title(file), strerror(errno));
    return bytes;
}

hudiplan_table *cli_read_table_file(const char *file)
{
    cli_bytes bytes = cli_read_bytes(file);
    hudiplan_table *table = NULL;
    hudiplan_error *error = NULL;
    cli_check(hudiplan_table_parse(&table, bytes.data, bytes.length, &error), file, &error);
    free(bytes.data);
    return table;
}

static cli_bytes list_table(const char *path, const hudiplan_table *table)
{
    place where = place_of(path);
    cli_bytes listing = {0};
    for (int attempt = 1;; attempt++) {
        listing.length = 0;
        char *problem = where.storage->list(where.base, table, &listing);
        if (!problem)
            break;
        if (attempt == LIST_ATTEMPTS)
            cli_die("%s: the table could not be listed: %s. Check your access, and that it is whole.", path, problem);
        free(problem);
        pause_briefly();
    }
    free(where.base);
    return listing;
}

/* Frees the timeline that it is given. */
static hudiplan_timeline *with_local_files(hudiplan_timeline *timeline, const char *path)
{
    hudiplan_timeline *whole = NULL;
    hudiplan_error *error = NULL;
    cli_check(hudiplan_timeline_with_local_files(&whole, timeline, without_file_scheme(path), &error), path, &error);
    hudiplan_timeline_free(timeline);
    return whole;
}

hudiplan_timeline *cli_read_timeline(const char *path, const hudiplan_table *table, const char *listing_file)
{
    cli_bytes listing = listing_file ? cli_read_bytes(listing_file) : list_table(path, table);
    hudiplan_timeline *timeline = NULL;
    hudiplan_error *error = NULL;
    cli_check(hudiplan_timeline_parse(&timeline, table, listing.data, listing.length, &error),
              listing_file ? listing_file : path, &error);
    free(listing.data);
    return !listing_file && cli_table_is_local(path) ? with_local_files(timeline, path) : timeline;
}

/* Replaces the timeline by one with its wanted files. Returns NULL, or why one could not be read. */
static char *add_wanted_files(const place *where, hudiplan_timeline **timeline)
{
    for (const char *file = NULL; (file = hudiplan_timeline_wanted_file(*timeline));) {
        cli_bytes bytes = {0};
        cli_bytes_add_text(&bytes, "");
        char *unread = where->storage->read(where->base, file, &bytes);
        char *problem = unread ? cli_join(file, ": ", unread, NULL) : NULL;
        hudiplan_timeline *fuller = NULL;
        hudiplan_error *error = NULL;
        if (!problem)
            cli_check(hudiplan_timeline_with_file(&fuller, *timeline, bytes.data, bytes.length, &error), file, &error);
        free(unread);
        free(bytes.data);
        hudiplan_timeline_free(*timeline);
        *timeline = fuller;
        if (problem)
            return problem;
    }
    return NULL;
}

hudiplan_timeline *cli_read_copy(const char *path)
{
    hudiplan_table *table = cli_read_table(path);
    place where = place_of(path);
    hudiplan_timeline *timeline = NULL;
    /* A file may be archived or rolled back between the listing and its reading. */
    for (int attempt = 1; !timeline; attempt++) {
        timeline = cli_read_timeline(path, table, NULL);
        char *problem = add_wanted_files(&where, &timeline);
        if (problem && attempt == LIST_ATTEMPTS)
            cli_die("%s%s. Check your access.", where.base, problem);
        free(problem);
    }
    free(where.base);
    hudiplan_table_free(table);
    return timeline;
}
