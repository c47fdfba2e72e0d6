# How all of the project's own code is compiled.

# Without contraction, floats round alike on every processor. The next two change no value; they let plain
# loops be vectorised.
add_compile_options(-ffp-contract=off -fno-math-errno -fno-trapping-math)
add_compile_definitions(_GNU_SOURCE)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wcast-qual -Wformat=2 -Wundef -Wvla
    "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>")
if(NORMBAKE_STRICT)
    add_compile_options(-Werror)
endif()

set(NORMBAKE_ISAS baseline)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
    list(APPEND NORMBAKE_ISAS avx2 avx512)
endif()
set(NORMBAKE_FLAGS_avx2 -DNB_BUILD_AVX2 -mavx2 -mbmi2)
set(NORMBAKE_FLAGS_avx512 -DNB_BUILD_AVX512 -mavx512f -mavx512bw -mavx512dq -mavx512vl -mavx512vbmi -mbmi2
    -mprefer-vector-width=512)

if(MINGW)
    # GCC cannot align its stack for wide vectors on Windows (its bug 54412).
    add_compile_options($<$<C_COMPILER_ID:GNU>:-Wa,-muse-unaligned-vector-move>)
    add_compile_options(-Wno-float-conversion) # Its isnan() sets that off.
    add_link_options(LINKER:--stack,8388608)
endif()

if(NORMBAKE_SANITIZE)
    add_compile_options(-fsanitize=${NORMBAKE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${NORMBAKE_SANITIZE})
endif()
if(NORMBAKE_COVERAGE)
    add_compile_options(-fprofile-instr-generate -fcoverage-mapping)
    add_link_options(-fprofile-instr-generate)
endif()
