/* What the caller asks of the gate. hudiplan/gate.h describes the fields. */
#pragma once

#include "base/str.h"

typedef struct {
    hp_strings paths;
    const char *checked_through, *published; /* NULL if they are not stated */
    hp_strings metastores, tables;
} hp_gate_request;

const hp_gate_request *hp_gate_request_parse(hp_arena *arena, const char *json, size_t length);
