#include <pthread.h>
#include <string.h>

#include <hudiplan/hudiplan.h>

#include "unit.h"

/* They reach every kind of answer, for the sanitizers' sake. */
static const char *const answers[][2] = {
    {"target.hudi", "1.2.1"},
    {"target.flink", "1.20"},
    {"table.columns", "CREATE TABLE s (id INT, t TIMESTAMP(3), PRIMARY KEY (id) NOT ENFORCED) WITH ('connector'='x')"},
    {"table.changes", "2"},
    {"operations.freshness", "?"},
    {"writers", "spark_backfill, spark_backfill"},
    {"writers[2].runs", "not sure"},
    {"table.ordering", "none"},
    {"table.partition_by", "day(t)"},
    {"table.key_moves_partition", "yes"},
    {"table.rows", "5 billion"},
    {"table.path", "hdfs://nn/lake/items/"},
    {"readers", "spark 3.5, flink"},
    {"operations.lock", "{\"backend\": \"zookeeper\", \"quorum\": \"zk\"}"},
    {"FLINK_MULTI_WRITER_RLI_CONFLICT", "1"},
};

/* Gives the plan's JSON, or NULL. It asserts nothing, since check's assertions belong to one thread. */
static void *interview_and_plan(void *unused)
{
    (void)unused;
    hudiplan_workload *workload = NULL;
    hudiplan_text *text = NULL;
    hudiplan_workload_parse(&workload, "{}", 2, NULL);
    for (size_t i = 0; i < HP_COUNT(answers); i++) {
        hudiplan_workload *earlier = workload;
        hudiplan_questions(&text, earlier, 1, NULL);
        hudiplan_text_free(text);
        hudiplan_answer(&workload, earlier, answers[i][0], answers[i][1], strlen(answers[i][1]), NULL);
        hudiplan_workload_free(earlier);
    }
    hudiplan_capability *capability = NULL;
    hudiplan_plan *plan = NULL;
    hudiplan_capability_for(&capability, workload, NULL);
    hudiplan_plan_create(&plan, workload, capability, NULL);
    hudiplan_render_json(&text, plan, NULL);
    hudiplan_plan_free(plan);
    hudiplan_capability_free(capability);
    hudiplan_workload_free(workload);
    return text;
}

START_TEST(eight_threads_interview_and_plan_alike)
{
    pthread_t threads[8];
    for (size_t i = 0; i < HP_COUNT(threads); i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, interview_and_plan, NULL), 0);
    hudiplan_text *alone = interview_and_plan(NULL);
    ck_assert_ptr_nonnull(strstr(hudiplan_text_data(alone), "\"mode\": \"SINGLE_WRITER\""));
    ck_assert_ptr_nonnull(strstr(hudiplan_text_data(alone), "\"type\": \"GLOBAL_RECORD_LEVEL_INDEX\""));
    for (size_t i = 0; i < HP_COUNT(threads); i++) {
        void *text = NULL;
        pthread_join(threads[i], &text);
        ck_assert(strcmp(hudiplan_text_data(text), hudiplan_text_data(alone)) == 0);
        hudiplan_text_free(text);
    }
    hudiplan_text_free(alone);
}
END_TEST

START_TEST(a_refused_answer_names_its_field)
{
    hudiplan_workload *empty = NULL;
    hudiplan_workload *answered = NULL;
    hudiplan_error *error = NULL;
    ck_assert_int_eq(hudiplan_workload_parse(&empty, "{}", 2, NULL), HUDIPLAN_OK);
    ck_assert_int_eq(hudiplan_answer(&answered, empty, "table.changes", "99", 2, &error), HUDIPLAN_BAD_INPUT);
    ck_assert_str_eq(hudiplan_error_path(error), "table.changes");
    ck_assert_ptr_null(answered);
    ck_assert_int_eq(hudiplan_answer(&answered, empty, NULL, "1", 1, NULL), HUDIPLAN_BAD_ARGUMENT);
    ck_assert_int_eq(hudiplan_answer(&answered, empty, "writers", NULL, 1, NULL), HUDIPLAN_BAD_ARGUMENT);
    hudiplan_error_free(error);
    hudiplan_workload_free(empty);
}
END_TEST

void add_ask_tests(TCase *tests)
{
    tcase_add_test(tests, eight_threads_interview_and_plan_alike);
    tcase_add_test(tests, a_refused_answer_names_its_field);
}
