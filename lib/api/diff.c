#include "api/exports.h"

#include "api/deployment.h"
#include "render/lint.h"

struct hudiplan_diff {
    hp_handle handle;
    const hp_diff *diff;
};

typedef struct {
    const hudiplan_deployment *before, *after;
} sides;

static void *create(hp_arena *arena, const void *arguments)
{
    const sides *in = arguments;
    hp_require(arena, in->before, "before");
    hp_require(arena, in->after, "after");
    hp_handle_keep(arena, in->before);
    hp_handle_keep(arena, in->after);
    hudiplan_diff *handle = HP_NEW(arena, hudiplan_diff);
    handle->diff = hp_diff_create(arena, &in->before->deployment, &in->after->deployment);
    return handle;
}

hudiplan_status hudiplan_diff_create(hudiplan_diff **out, const hudiplan_deployment *before,
                                     const hudiplan_deployment *after, hudiplan_error **err)
{
    return hp_call_handle(out, err, create, &(sides){before, after});
}

void hudiplan_diff_free(hudiplan_diff *diff)
{
    hp_handle_release(diff);
}

const char *hudiplan_diff_verdict(const hudiplan_diff *diff)
{
    return diff ? hp_cost_names[diff->diff->verdict] : "";
}

typedef struct {
    const hudiplan_diff *diff;
    const char *format;
} request;

static const char *render(hp_arena *arena, const void *arguments)
{
    const request *r = arguments;
    hp_require(arena, r->diff, "diff");
    return hp_render_diff(arena, r->diff->diff, hp_wants_json(arena, r->format));
}

hudiplan_status hudiplan_render_diff(hudiplan_text **out, const hudiplan_diff *diff, const char *format,
                                     hudiplan_error **err)
{
    return hp_call_text(out, err, render, &(request){diff, format});
}
