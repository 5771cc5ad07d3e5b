/* The forms of the gate's answer. */
#pragma once

#include "gate/gate.h"

void hp_render_gate_text(hp_text *out, const hp_gate *gate);
void hp_render_gate_json(hp_text *out, const hp_gate *gate);
