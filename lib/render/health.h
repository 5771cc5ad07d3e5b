/* The forms of a health report. */
#pragma once

#include "health/health.h"

void hp_render_health_table(hp_text *out, const hp_health *health, bool is_verbose);
void hp_render_health_json(hp_text *out, const hp_health *health);
void hp_render_health_prometheus(hp_text *out, const hp_health *health);
/* One character for each recent instant, and a key to them. */
void hp_render_timeline_picture(hp_text *out, const hp_health *health);
