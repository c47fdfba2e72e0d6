#include "bake/hash_kernels.h"

#include "simd/vector.h"

#ifdef __clang_analyzer__
#define XXH_STATIC_LINKING_ONLY
#else
#define XXH_INLINE_ALL
#endif
#include <xxhash.h>

bool NB_PER_ISA(nb_hash)(uint8_t hash[NB_HASH_SIZE], const nb_source *sources, size_t count, nb_error *error)
{
    uint8_t buffer[1 << 16];
    XXH3_state_t state;
    XXH3_INITSTATE(&state);
    XXH3_128bits_reset(&state);
    for (const nb_source *source = sources; source < sources + count; source++) {
        for (uint64_t offset = 0; offset < source->size; offset += sizeof buffer) {
            const size_t size = NB_MIN(sizeof buffer, source->size - offset);
            if (!nb_source_read(source, offset, buffer, size, error))
                return false;
            XXH3_128bits_update(&state, buffer, size);
        }
    }
    XXH128_canonical_t digest;
    XXH128_canonicalFromHash(&digest, XXH3_128bits_digest(&state));
    memcpy(hash, digest.digest, NB_HASH_SIZE);
    return true;
}
