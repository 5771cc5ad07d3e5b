/* A libFuzzer target: the tour of one kind of input, which the build names in KIND. */
#include "../host/tour.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static samples shared;
    if (!shared.plan)
        shared = open_samples();
    find_tour(KIND)(&(tour){.samples = &shared}, (const char *)data, size);
    return 0;
}
