/* Lint's findings and a diff's changes, laid out. */
#pragma once

#include "diff/diff.h"
#include "lint/lint.h"

const char *hp_render_lint_text(hp_arena *arena, const hp_lint *lint, bool with_effective);
const char *hp_render_lint_json(hp_arena *arena, const hp_lint *lint, bool with_effective);
const char *hp_render_lint_sarif(hp_arena *arena, const hp_lint *lint);
const char *hp_render_diff(hp_arena *arena, const hp_diff *diff, bool as_json);
