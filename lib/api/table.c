#include "api/exports.h"

#include "api/table.h"

static void *parse_table(hp_arena *arena, const void *arguments)
{
    const hp_input *input = arguments;
    hudiplan_table *handle = HP_NEW(arena, hudiplan_table);
    handle->table = hp_stored_table_parse(arena, input->bytes, hp_input_length(arena, input, "properties"));
    handle->folders = hp_timeline_folders(arena, handle->table);
    return handle;
}

hudiplan_status hudiplan_table_parse(hudiplan_table **out, const char *properties, uint64_t len, hudiplan_error **err)
{
    return hp_call_handle(out, err, parse_table, &(hp_input){properties, len});
}

void hudiplan_table_free(hudiplan_table *table)
{
    hp_handle_release(table);
}

const char *hudiplan_table_folder(const hudiplan_table *table, uint64_t index)
{
    return table && index < table->folders.count ? table->folders.items[index] : NULL;
}

typedef struct {
    const hudiplan_table *table;
    hp_input listing;
} timeline_inputs;

static void *parse_timeline(hp_arena *arena, const void *arguments)
{
    const timeline_inputs *in = arguments;
    hp_require(arena, in->table, "table");
    size_t length = hp_input_length(arena, &in->listing, "listing");
    hp_handle_keep(arena, in->table);
    hudiplan_timeline *handle = HP_NEW(arena, hudiplan_timeline);
    handle->timeline = hp_timeline_parse(arena, in->table->table, in->listing.bytes, length);
    return handle;
}

hudiplan_status hudiplan_timeline_parse(hudiplan_timeline **out, const hudiplan_table *table, const char *listing,
                                        uint64_t len, hudiplan_error **err)
{
    return hp_call_handle(out, err, parse_timeline, &(timeline_inputs){table, {listing, len}});
}

void hudiplan_timeline_free(hudiplan_timeline *timeline)
{
    hp_handle_release(timeline);
}
