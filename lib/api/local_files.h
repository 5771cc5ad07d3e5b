/* The library's only way to a disk: it reads the files of one table, and never writes. */
#pragma once

#include "timeline/files.h"

/* Refuses a folder that holds no .hoodie. */
const hp_table_files *hp_local_files(hp_arena *arena, const char *folder);
