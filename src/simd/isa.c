#include "simd/isa.h"

#include <stdlib.h>
#include <strings.h>

const char *nb_isa_name(nb_isa isa)
{
    static const char *const names[NB_ISA_COUNT] = { "baseline", "avx2", "avx512" };
    return names[isa];
}

bool nb_isa_is_supported(nb_isa isa)
{
#ifdef __x86_64__
    if (isa == NB_ISA_AVX2)
        return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
    /* Asking for VBMI also leaves out the early processors that slow their clock for wide vectors. */
    if (isa == NB_ISA_AVX512)
        return __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("avx512bw") &&
               __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl") &&
               __builtin_cpu_supports("avx512vbmi");
#endif
    return isa == NB_ISA_BASELINE;
}

bool nb_choose_isa(nb_isa *isa, nb_error *error)
{
    const char *forced = getenv("NORMBAKE_ISA");
    for (int candidate = NB_ISA_COUNT - 1; candidate >= 0; candidate--) {
        *isa = (nb_isa)candidate;
        if (nb_isa_is_supported(*isa) && (!forced || !*forced || strcasecmp(forced, nb_isa_name(*isa)) == 0))
            return true;
    }
    return nb_fail(error, NB_ERROR_ARGUMENT,
                   "NORMBAKE_ISA is '%s'; it must be baseline, or avx2 or avx512 on a processor that has it",
                   forced);
}
