#include "render/gate.h"

static void add_replica(hp_json *json, const hp_replica *replica, bool is_primary)
{
    hp_json_object(json, NULL);
    hp_json_string(json, "path", replica->path);
    hp_json_bool(json, "primary", is_primary);
    hp_json_string(json, "complete_through", replica->complete_through);
    hp_json_integer(json, "commits_behind", replica->behind);
    hp_json_string(json, "held_by", replica->hold.problem);
    hp_json_string(json, "retained_from", *replica->retention.from ? replica->retention.from : NULL);
    hp_json_string(json, "data_files", hp_arrival_names[replica->arrival]);
    hp_json_end_object(json);
}

static void add_statement(hp_json *json, const hp_gate_statement *statement)
{
    hp_json_object(json, NULL);
    hp_json_string(json, "step", hp_step_names[statement->step]);
    hp_json_string(json, "engine", statement->engine);
    hp_json_string(json, "where", statement->where);
    hp_json_string(json, "sql", statement->sql);
    hp_json_end_object(json);
}

void hp_render_gate_json(hp_text *out, const hp_gate *gate)
{
    hp_json json = hp_json_writer(out);
    hp_json_object(&json, NULL);
    hp_json_string(&json, "instant", gate->instant);
    hp_json_string(&json, "completion", gate->completion);
    hp_json_string(&json, "published", gate->request->published);
    hp_json_string(&json, "reason", gate->reason);
    hp_json_array(&json, "replicas");
    HP_EACH (replica, gate->replicas)
        add_replica(&json, replica, replica == gate->replicas.items);
    hp_json_end_array(&json);
    hp_json_array(&json, "statements");
    HP_EACH (statement, gate->statements)
        add_statement(&json, statement);
    hp_json_end_array(&json);
    hp_json_strings(&json, "notes", gate->notes);
    hp_json_end_object(&json);
}
