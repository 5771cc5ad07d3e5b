/* The cross-domain validator. A rule reads a design and reports; it changes nothing and attaches no patch.
 * It stays silent on what the design does not say. */
#pragma once

#include "design/design.h"

void hp_check_design(const hp_design *design, hp_findings *findings);
