#include <string.h>

#include "base/units.h"
#include "render/health.h"

enum { SHOWN = 72 };

static const struct {
    char symbol;
    const char *meaning;
} key[] = {{'.', "write"}, {'C', "compaction"}, {'R', "clustering or overwrite"},
           {'x', "clean"}, {'u', "rollback"},   {'S', "savepoint"},
           {'o', "other"}, {'?', "pending"},    {'!', "stuck"}};

static char symbol_of(const hp_health *health, const hp_instant *instant)
{
    HP_EACH (result, health->results)
        if ((*result)->blocker == instant)
            return '!';
    if (instant->state != HP_COMPLETED)
        return '?';
    switch (hp_action_family(instant->action)) {
    case HP_ACTION_COMMIT:
        return health->timeline->table->merges_on_read ? 'C' : '.';
    case HP_ACTION_DELTA_COMMIT:
        return '.';
    case HP_ACTION_REPLACE_COMMIT:
        return 'R';
    case HP_ACTION_CLEAN:
        return 'x';
    case HP_ACTION_ROLLBACK:
    case HP_ACTION_RESTORE:
        return 'u';
    case HP_ACTION_SAVEPOINT:
        return 'S';
    default:
        return 'o';
    }
}

static const char *date_of(hp_arena *arena, const char *time)
{
    if (hp_instant_clock(time) == HP_NO_TIME)
        return time;
    return hp_format(arena, "%.4s-%.2s-%.2s %.2s:%.2s:%.2s", time, time + 4, time + 6, time + 8, time + 10, time + 12);
}

void hp_render_timeline_picture(hp_text *out, const hp_health *health)
{
    hp_arena *arena = out->arena;
    hp_instants instants = health->timeline->instants;
    if (instants.count == 0) {
        hp_add(out, "The timeline is empty.\n");
        return;
    }
    size_t first = instants.count > SHOWN ? instants.count - SHOWN : 0;
    hp_text picture = hp_text_new(arena);
    /* What is stuck stays in the picture, however far back it lies. */
    for (size_t i = 0; i < first; i++)
        if (symbol_of(health, &instants.items[i]) == '!')
            hp_add_char(&picture, '!');
    if (first > 0)
        hp_addf(&picture, "[%s more]", hp_count_text(arena, (double)(first - picture.length)));
    size_t prefix = picture.length;
    for (size_t i = first; i < instants.count; i++)
        hp_add_char(&picture, symbol_of(health, &instants.items[i]));
    hp_addf(out, "Timeline, %s to %s\n  %s\n", date_of(arena, instants.items[0].time),
            date_of(arena, instants.items[instants.count - 1].time), hp_text_string(&picture));
    for (size_t i = 0; i < HP_COUNT(key); i++)
        if (strchr(hp_text_string(&picture) + (key[i].symbol == '!' ? 0 : prefix), key[i].symbol))
            hp_addf(out, "  %c %s", key[i].symbol, key[i].meaning);
    hp_add_char(out, '\n');
}
