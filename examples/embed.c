/* Plans one table and prints its SQL.  cc embed.c $(pkg-config --cflags --libs hudiplan) */
#include <stdio.h>
#include <string.h>

#include <hudiplan/hudiplan.h>

static const char workload_json[] =
    "{\"target\": {\"hudi\": \"1.2.1\", \"flink\": \"1.20\"},"
    " \"table\": {\"name\": \"users\", \"path\": \"hdfs://namenode:8020/lake/users\","
    "           \"columns\": \"CREATE TABLE users (id BIGINT, email STRING, changed_ms BIGINT NOT NULL)\","
    "           \"changes\": \"upsert\", \"key\": \"id\", \"ordering\": \"changed_ms\"},"
    " \"source\": {\"table\": \"user_changes\"},"
    " \"writers\": [{\"name\": \"ingest\"}]}";

int main(void)
{
    hudiplan_error *error = NULL;
    hudiplan_workload *workload = NULL;
    hudiplan_capability *capability = NULL;
    hudiplan_plan *plan = NULL;
    hudiplan_text *sql = NULL;

    hudiplan_status status = hudiplan_workload_parse(&workload, workload_json, strlen(workload_json), &error);
    if (status == HUDIPLAN_OK)
        status = hudiplan_capability_for(&capability, workload, &error);
    if (status == HUDIPLAN_OK)
        status = hudiplan_plan_create(&plan, workload, capability, &error);
    /* A blocked plan is a successful call; it is the SQL that it then refuses. */
    if (status == HUDIPLAN_OK)
        status = hudiplan_render_flink_sql(&sql, plan, "ingest", &error);

    if (status == HUDIPLAN_OK)
        printf("-- The plan is %s.\n%s", hudiplan_plan_status(plan), hudiplan_text_data(sql));
    else
        (void)fprintf(stderr, "%s\n", hudiplan_error_message(error));

    hudiplan_text_free(sql);
    hudiplan_plan_free(plan);
    hudiplan_capability_free(capability);
    hudiplan_workload_free(workload);
    hudiplan_error_free(error);
    return status == HUDIPLAN_OK ? 0 : 1;
}
