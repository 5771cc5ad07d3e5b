/* Include this first in every file of api/: it makes the public header's functions, and no others, visible. */
#pragma once

#pragma GCC visibility push(default)
#include <hudiplan/hudiplan.h>
#pragma GCC visibility pop
