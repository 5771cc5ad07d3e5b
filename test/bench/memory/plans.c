/* plans JSON COUNT: for each byte on standard input, makes COUNT plans and prints a byte. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <hudiplan/hudiplan.h>

enum { PLANS_PER_PROFILE = 100 };

static hudiplan_status plan_some(const char *json)
{
    hudiplan_capability *capability = NULL;
    hudiplan_status status = hudiplan_capability_builtin(&capability, "1.2.1", NULL);
    for (int i = 0; i < PLANS_PER_PROFILE && status == HUDIPLAN_OK; i++) {
        hudiplan_workload *workload = NULL;
        hudiplan_plan *plan = NULL;
        hudiplan_text *text = NULL;
        hudiplan_workload_parse(&workload, json, strlen(json), NULL);
        hudiplan_plan_create(&plan, workload, capability, NULL);
        status = hudiplan_render_json(&text, plan, NULL);
        hudiplan_text_free(text);
        hudiplan_plan_free(plan);
        hudiplan_workload_free(workload);
    }
    hudiplan_capability_free(capability);
    return status;
}

int main(int argc, char **argv)
{
    while (argc == 3 && getchar() != EOF) {
        for (long left = strtol(argv[2], NULL, 10); left > 0; left -= PLANS_PER_PROFILE)
            if (plan_some(argv[1]) != HUDIPLAN_OK)
                return 1;
        if (putchar('.') == EOF || fflush(stdout) != 0)
            return 1;
    }
    return 0;
}
