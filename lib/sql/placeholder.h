/* What stands in a script for a value that is filled in later, or was blanked out. It is unknown, not wrong. */
#pragma once

#include "base/arena.h"

/* Of the ${name}, {{ name }}, {name}, %s or %(name)s that starts here; else 0. */
size_t hp_placeholder_length(const char *at);
/* Whether the text has one of those, a <name>, a $NAME or a mask such as xxx or ***. */
bool hp_holds_placeholder(const char *text);
