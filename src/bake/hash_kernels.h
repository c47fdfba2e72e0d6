/* XXH3, which picks its vectors when it is compiled. */
#ifndef NB_BAKE_HASH_KERNELS_H
#define NB_BAKE_HASH_KERNELS_H

#include "formats/stamp.h"
#include "simd/isa.h"

/* The 128-bit hash of the sources end to end, high byte first. */
typedef bool nb_hash_kernel(uint8_t hash[NB_HASH_SIZE], const nb_source *sources, size_t count,
                            nb_error *error);
NB_DECLARE_PER_ISA(nb_hash);

#endif
