#include "support.h"

#include <stdio.h>

uint32_t random_below(uint64_t *seed, uint32_t limit)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((*seed >> 32) * limit >> 32);
}

void *must_allocate(size_t count, size_t size)
{
    void *memory = calloc(NB_MAX(count, 1), size);
    if (!memory)
        abort();
    return memory;
}

bool use_isa(nb_isa isa)
{
    static char settings[NB_ISA_COUNT][32];
    (void)snprintf(settings[isa], sizeof settings[isa], "NORMBAKE_ISA=%s", nb_isa_name(isa));
    return nb_isa_is_supported(isa) && putenv(settings[isa]) == 0;
}

baked bake_chain(const nb_image *image, const nb_options *options)
{
    baked result = { .count = nb_level_count(image->width, image->height) };
    size_t offsets[NB_MAX_LEVELS];
    for (unsigned k = 0; k < result.count; k++) {
        offsets[k] = result.size;
        result.size += nb_level_size(options->format, image->width, image->height, k);
    }
    result.bytes = must_allocate(result.size, 1);
    for (unsigned k = 0; k < result.count; k++)
        result.levels[k].texels = result.bytes + offsets[k];
    nb_error error;
    if (nb_bake_image(image, result.levels, result.count, options, &result.report, &error) != NB_OK)
        fail_msg("%s", error.message);
    return result;
}
