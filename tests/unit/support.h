/* What the unit tests share. */
#ifndef NB_TESTS_SUPPORT_H
#define NB_TESTS_SUPPORT_H

#include "base/numbers.h"
#include "simd/isa.h"

#include <normbake/normbake.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A number below `limit`, from a seeded sequence that is the same everywhere. */
uint32_t random_below(uint64_t *seed, uint32_t limit);

/* Zeroed memory that must be there. */
void *must_allocate(size_t count, size_t size);

/* Makes later calls use `isa`; false if this processor lacks it. */
bool use_isa(nb_isa isa);

/* A whole chain in one block, with packed rows. */
typedef struct baked {
    unsigned count;
    nb_level levels[NB_MAX_LEVELS];
    uint8_t *bytes;
    size_t size;
    nb_report report;
} baked;

/* The caller frees `bytes`. */
baked bake_chain(const nb_image *image, const nb_options *options);

#endif
