# Every C file in these folders is part of the library; *_kernels.c is compiled once for each instruction set.
set(folders base simd image maps codec formats bake)
list(TRANSFORM folders APPEND /*.c OUTPUT_VARIABLE patterns)
file(GLOB sources CONFIGURE_DEPENDS ${patterns})
set(kernels ${sources})
list(FILTER kernels INCLUDE REGEX "_kernels\\.c$")
list(REMOVE_ITEM sources ${kernels})
list(FILTER sources EXCLUDE REGEX "/(tiff_reader|geotiff|exr_reader)\\.c$")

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

# Adds `library`, and the files named after it, if `package` was found, and defines NB_HAS_<PACKAGE> either way.
function(add_optional package library)
    string(TOUPPER ${package} name)
    target_compile_definitions(normbake_private INTERFACE NB_HAS_${name}=$<BOOL:${${package}_FOUND}>)
    if(${package}_FOUND)
        target_sources(normbake PRIVATE ${ARGN})
        target_link_libraries(normbake PRIVATE ${library})
    else()
        message(STATUS "Building without ${package}")
    endif()
endfunction()
add_optional(astcenc astcenc::astcenc codec/astc_adapter.cpp)
add_optional(TIFF TIFF::TIFF formats/tiff_reader.c formats/geotiff.c)
add_optional(OpenEXR OpenEXR::OpenEXR formats/exr_reader.c formats/exr_adapter.cpp)
set_source_files_properties(codec/astc_adapter.cpp PROPERTIES COMPILE_DEFINITIONS ASTCENC_DYNAMIC_LIBRARY)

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
