/* Saves a workload so that an interrupted interview loses nothing. */
#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for realpath() */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include <yaml.h>

#include "ask.h"

static void emit(yaml_emitter_t *emitter, int was_made, yaml_event_t *event)
{
    if (!was_made || !yaml_emitter_emit(emitter, event))
        cli_die("out of memory");
}

/* Other YAML readers would take 1.20 for a number and "no" for false. */
static bool needs_quotes(const char *text)
{
    static const char *const words[] = {"null", "true", "false", "yes", "no", "on", "off", "y", "n"};
    for (size_t i = 0; i < sizeof words / sizeof words[0]; i++)
        if (strcasecmp(text, words[i]) == 0)
            return true;
    return strchr("0123456789+-.~=<", *text) != NULL;
}

static void emit_scalar(yaml_emitter_t *emitter, const char *text, bool is_string)
{
    yaml_scalar_style_t style = strchr(text, '\n')                ? YAML_LITERAL_SCALAR_STYLE
                                : is_string && needs_quotes(text) ? YAML_DOUBLE_QUOTED_SCALAR_STYLE
                                                                  : YAML_ANY_SCALAR_STYLE;
    yaml_event_t event;
    emit(emitter, yaml_scalar_event_initialize(&event, NULL, NULL, (yaml_char_t *)text, -1, 1, 1, style), &event);
}

static void emit_value(yaml_emitter_t *emitter, json_t *value, bool is_item)
{
    yaml_event_t event;
    if (json_is_object(value)) {
        yaml_mapping_style_t style =
            is_item && !json_object_get(value, "source") ? YAML_FLOW_MAPPING_STYLE : YAML_BLOCK_MAPPING_STYLE;
        emit(emitter, yaml_mapping_start_event_initialize(&event, NULL, NULL, 1, style), &event);
        for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
            emit_scalar(emitter, json_object_iter_key(at), false);
            emit_value(emitter, json_object_iter_value(at), false);
        }
        emit(emitter, yaml_mapping_end_event_initialize(&event), &event);
    } else if (json_is_array(value)) {
        yaml_sequence_style_t style =
            json_is_object(json_array_get(value, 0)) ? YAML_BLOCK_SEQUENCE_STYLE : YAML_FLOW_SEQUENCE_STYLE;
        emit(emitter, yaml_sequence_start_event_initialize(&event, NULL, NULL, 1, style), &event);
        for (size_t i = 0; i < json_array_size(value); i++)
            emit_value(emitter, json_array_get(value, i), true);
        emit(emitter, yaml_sequence_end_event_initialize(&event), &event);
    } else if (json_is_string(value)) {
        emit_scalar(emitter, json_string_value(value), true);
    } else {
        char number[32];
        (void)snprintf(number, sizeof number, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
        emit_scalar(emitter, json_is_integer(value) ? number : json_is_true(value) ? "true" : "false", false);
    }
}

static void write_yaml(FILE *stream, const char *json)
{
    json_t *root = json_loads(json, 0, NULL);
    yaml_emitter_t emitter;
    yaml_event_t event;
    if (!root || !yaml_emitter_initialize(&emitter))
        cli_die("out of memory");
    yaml_emitter_set_output_file(&emitter, stream);
    yaml_emitter_set_unicode(&emitter, 1);
    yaml_emitter_set_width(&emitter, -1);
    emit(&emitter, yaml_stream_start_event_initialize(&event, YAML_UTF8_ENCODING), &event);
    emit(&emitter, yaml_document_start_event_initialize(&event, NULL, NULL, NULL, 1), &event);
    emit_value(&emitter, root, false);
    emit(&emitter, yaml_document_end_event_initialize(&event, 1), &event);
    emit(&emitter, yaml_stream_end_event_initialize(&event), &event);
    yaml_emitter_delete(&emitter);
    json_decref(root);
}

/* The caller frees it. */
static char *saved_form(const hudiplan_workload *workload, const char *path)
{
    hudiplan_text *json = NULL;
    hudiplan_error *error = NULL;
    cli_check(hudiplan_workload_to_json(&json, workload, &error), path, &error);
    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    if (!stream)
        cli_die("out of memory");
    const char *extension = strrchr(path, '.');
    if (extension && strcasecmp(extension, ".json") == 0)
        (void)fputs(hudiplan_text_data(json), stream);
    else
        write_yaml(stream, hudiplan_text_data(json));
    if (fclose(stream) != 0)
        cli_die("out of memory");
    hudiplan_text_free(json);
    return text;
}

/* Makes a new file with the permissions of `like`, if that exists. errno says why it could not. */
static bool write_new(const char *path, const char *text, const char *like)
{
    struct stat status;
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL, stat(like, &status) == 0 ? status.st_mode & 0777 : 0666);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
    if (!file)
        return false;
    bool was_written = fputs(text, file) != EOF;
    if (fclose(file) == 0 && was_written)
        return true;
    int cause = errno;
    unlink(path);
    errno = cause;
    return false;
}

static _Noreturn void give_up(const char *path)
{
    cli_die("%s: %s. Give a file in a folder that can be written.", path, strerror(errno));
}

void cli_save_workload(const hudiplan_workload *workload, const char *path)
{
    char *text = saved_form(workload, path);
    char resolved[PATH_MAX];
    /* A link stays a link. */
    const char *target = realpath(path, resolved) ? resolved : path;
    char temporary[PATH_MAX + 32];
    (void)snprintf(temporary, sizeof temporary, "%s.%ld.tmp", target, (long)getpid());
    unlink(temporary);
    if (!write_new(temporary, text, target) || rename(temporary, target) != 0)
        give_up(path);
    free(text);
}

void cli_keep_original(const hudiplan_workload *workload, const char *path)
{
    if (access(path, F_OK) != 0)
        return;
    hudiplan_text *original = cli_read_text(path);
    char *saved = saved_form(workload, path);
    char copy[PATH_MAX + 32];
    for (unsigned n = 1; strcmp(saved, hudiplan_text_data(original)) != 0; n++) {
        (void)snprintf(copy, sizeof copy, "%s.~%u~", path, n);
        if (write_new(copy, hudiplan_text_data(original), path)) {
            (void)fprintf(stderr, "hudiplan: saving drops comments and layout, so %s keeps the file as it was.\n",
                          copy);
            break;
        }
        if (errno != EEXIST)
            give_up(copy);
    }
    free(saved);
    hudiplan_text_free(original);
}
