/* A kernel is written once, in a file named *_kernels.c that the build compiles for each instruction set.
 * Its header declares it with NB_DECLARE_PER_ISA, and callers pick a build with NB_FOR_ISA. */
#ifndef NB_SIMD_ISA_H
#define NB_SIMD_ISA_H

#include "base/error.h"

typedef enum nb_isa { NB_ISA_BASELINE, NB_ISA_AVX2, NB_ISA_AVX512, NB_ISA_COUNT } nb_isa;

/* Floats in the widest vector. */
enum { NB_MAX_LANES = 16 };

/* The best that this processor has, or the one that NORMBAKE_ISA names. */
bool nb_choose_isa(nb_isa *isa, nb_error *error);
bool nb_isa_is_supported(nb_isa isa);
const char *nb_isa_name(nb_isa isa);

#ifdef __x86_64__
#define NB_EACH_ISA(name) name##_baseline, name##_avx2, name##_avx512
#define NB_FOR_ISA(name, isa) \
    ((isa) == NB_ISA_AVX512 ? name##_avx512 : (isa) == NB_ISA_AVX2 ? name##_avx2 : name##_baseline)
#else
#define NB_EACH_ISA(name) name##_baseline
#define NB_FOR_ISA(name, isa) ((void)(isa), name##_baseline)
#endif

/* The function type of kernel `name` is `name_kernel`. */
#define NB_DECLARE_PER_ISA(name) name##_kernel NB_EACH_ISA(name)

#endif
