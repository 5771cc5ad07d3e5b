/* Runs another program, without a shell. */
#pragma once

#include "bytes.h"

/* Adds its standard output to `output`. Returns NULL if it succeeded; else why not, which the caller frees.
 * Ends this program if that one cannot be started. `arguments` ends in NULL. */
char *cli_run_child(const char *const *arguments, cli_bytes *output);
