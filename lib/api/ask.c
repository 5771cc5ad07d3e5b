#include "api/exports.h"

#include "api/handles.h"
#include "base/encoding.h"
#include "render/questions.h"

typedef struct {
    const hudiplan_workload *w;
    bool all;
    const char *field;
    hp_input answer;
} request;

static const hp_workload *workload_of(hp_arena *arena, const request *r)
{
    hp_require(arena, r->w, "w");
    return r->w->workload;
}

static const char *questions(hp_arena *arena, const void *arguments)
{
    const request *r = arguments;
    const hp_workload *workload = workload_of(arena, r);
    hp_questions open = hp_open_questions(arena, workload, r->all);
    return hp_render_questions(arena, open, open.count ? (hp_questions){0} : hp_open_remedies(arena, workload));
}

hudiplan_status hudiplan_questions(hudiplan_text **out, const hudiplan_workload *w, uint32_t all, hudiplan_error **err)
{
    return hp_call_text(out, err, questions, &(request){w, .all = all != 0});
}

static void *answered(hp_arena *arena, const void *arguments)
{
    const request *r = arguments;
    hp_require(arena, r->field, "field");
    const char *answer = hp_decode_text(arena, r->answer.bytes, hp_input_length(arena, &r->answer, "answer"));
    hudiplan_workload *handle = HP_NEW(arena, hudiplan_workload);
    handle->workload = hp_answer(arena, workload_of(arena, r), r->field, answer);
    return handle;
}

hudiplan_status hudiplan_answer(hudiplan_workload **out, const hudiplan_workload *w, const char *field,
                                const char *answer, uint64_t len, hudiplan_error **err)
{
    return hp_call_handle(out, err, answered, &(request){w, .field = field, .answer = {answer, len}});
}

static const char *to_json(hp_arena *arena, const void *arguments)
{
    hp_workload saved = hp_with_empty_lists_noted(arena, workload_of(arena, arguments));
    return hp_workload_json(arena, &saved);
}

hudiplan_status hudiplan_workload_to_json(hudiplan_text **out, const hudiplan_workload *w, hudiplan_error **err)
{
    return hp_call_text(out, err, to_json, &(request){.w = w});
}
