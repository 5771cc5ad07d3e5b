/* Reads the Avro files in which Hudi keeps an instant's plan or result. */
#pragma once

#include "base/json_in.h"

/* Whether the bytes start as an object container does. */
bool hp_is_avro(const char *bytes, size_t length);
/* The container's first record, by its own schema. Reals and binary values become null. Refuses anything
 * else, and compression, which Hudi does not use here. */
const hp_node *hp_avro_parse(hp_arena *arena, const char *bytes, size_t length);
