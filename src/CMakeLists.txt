# Every C file in these folders is part of the library; *_kernels.c is compiled once for each instruction set.
set(folders base simd image maps codec formats bake)
list(TRANSFORM folders APPEND /*.c OUTPUT_VARIABLE patterns)
file(GLOB sources CONFIGURE_DEPENDS ${patterns})
set(kernels ${sources})
list(FILTER kernels INCLUDE REGEX "_kernels\\.c$")
list(REMOVE_ITEM sources ${kernels})

add_library(normbake_private INTERFACE)
target_include_directories(normbake_private INTERFACE ${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(normbake_private SYSTEM INTERFACE ${STB_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR})
target_compile_definitions(normbake_private INTERFACE NB_VERSION="${PROJECT_VERSION}")

add_library(normbake STATIC ${sources})
add_library(normbake::normbake ALIAS normbake)
target_include_directories(normbake PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(normbake PRIVATE normbake_private OpenMP::OpenMP_C Threads::Threads PNG::PNG ZLIB::ZLIB
    PkgConfig::ISAL PkgConfig::ZSTD m)
# A private build of stb leaves most of it unused.
set_source_files_properties(formats/stb.c PROPERTIES COMPILE_OPTIONS -Wno-unused-function)

target_compile_definitions(normbake_private INTERFACE NB_HAS_ASTCENC=$<BOOL:${astcenc_FOUND}>)
if(astcenc_FOUND)
    target_sources(normbake PRIVATE codec/astc_adapter.cpp)
    target_compile_definitions(normbake PRIVATE ASTCENC_DYNAMIC_LIBRARY)
    target_link_libraries(normbake PRIVATE astcenc::astcenc)
endif()

foreach(isa IN LISTS NORMBAKE_ISAS)
    add_library(normbake_${isa} OBJECT ${kernels})
    target_compile_options(normbake_${isa} PRIVATE ${NORMBAKE_FLAGS_${isa}} $<$<NOT:$<CONFIG:Debug>>:-O3>)
    target_link_libraries(normbake_${isa} PRIVATE normbake_private)
    target_sources(normbake PRIVATE $<TARGET_OBJECTS:normbake_${isa}>)
endforeach()

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.c)
add_executable(normbake_cli ${cli_sources})
set_target_properties(normbake_cli PROPERTIES OUTPUT_NAME normbake)
target_link_libraries(normbake_cli PRIVATE normbake normbake_private PkgConfig::CJSON m)
