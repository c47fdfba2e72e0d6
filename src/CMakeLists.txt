# Every C file in these folders is part of the library; *_kernels.c is compiled once for each instruction set.
set(folders base simd image maps codec formats bake mesh render preview)
list(TRANSFORM folders APPEND /*.c OUTPUT_VARIABLE patterns)
file(GLOB sources CONFIGURE_DEPENDS ${patterns})
set(kernels ${sources})
list(FILTER kernels INCLUDE REGEX "_kernels\\.c$")
list(REMOVE_ITEM sources ${kernels})
list(FILTER sources EXCLUDE REGEX "/(tiff_reader|tiff_pixels|geotiff|exr_reader|model_files)\\.c$")

# The page's markup and script become strings.
foreach(kind IN ITEMS html js)
    set(file ${CMAKE_CURRENT_SOURCE_DIR}/preview/viewer/viewer.${kind})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    file(READ ${file} bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes ${bytes})
    file(CONFIGURE OUTPUT viewer_${kind}.c CONTENT "const unsigned char nb_viewer_${kind}[] = { ${bytes} 0 };\n")
    list(APPEND sources ${CMAKE_CURRENT_BINARY_DIR}/viewer_${kind}.c)
endforeach()

add_library(normbake_private INTERFACE)
target_include_directories(normbake_private INTERFACE ${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(normbake_private SYSTEM INTERFACE ${STB_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR})
target_compile_definitions(normbake_private INTERFACE NB_VERSION="${PROJECT_VERSION}")

if(WIN32)
    list(FILTER sources EXCLUDE REGEX "/os_posix\\.c$")
else()
    list(FILTER sources EXCLUDE REGEX "/os_windows\\.c$")
endif()
add_library(normbake_objects OBJECT ${sources})
target_compile_definitions(normbake_objects PRIVATE NB_EXPORTS)
set(objects $<TARGET_OBJECTS:normbake_objects>)
set(libraries OpenMP::OpenMP_C Threads::Threads PNG::PNG JPEG::JPEG ZLIB::ZLIB PkgConfig::ISAL PkgConfig::ZSTD
    PkgConfig::KISSFFT m)
# A private build of stb leaves most of it unused.
set_source_files_properties(formats/stb.c preview/sheet.c PROPERTIES COMPILE_OPTIONS -Wno-unused-function)

# Adds `library`, and the files named after it, if `package` was found. Defines NB_HAS_<PACKAGE> either way.
macro(add_optional package library)
    string(TOUPPER ${package} name)
    target_compile_definitions(normbake_private INTERFACE NB_HAS_${name}=$<BOOL:${${package}_FOUND}>)
    if(${package}_FOUND)
        target_sources(normbake_objects PRIVATE ${ARGN})
        list(PREPEND libraries ${library}) # A static libtiff needs the others after it.
        list(APPEND optional_packages ${package})
    else()
        message(STATUS "Building without ${package}")
    endif()
endmacro()
add_optional(astcenc astcenc::astcenc codec/astc_adapter.cpp)
add_optional(TIFF TIFF::TIFF formats/tiff_reader.c formats/tiff_pixels.c formats/geotiff.c)
add_optional(OpenEXR OpenEXR::OpenEXR formats/exr_reader.c formats/exr_adapter.cpp)
add_optional(assimp "${CMAKE_DL_LIBS}" mesh/model_files.c)
if(assimp_FOUND) # It is loaded on demand.
    set(assimp_file $<IF:$<BOOL:${WIN32}>,TARGET_FILE_NAME,TARGET_SONAME_FILE_NAME>)
    target_compile_definitions(normbake_objects PRIVATE NB_ASSIMP_LIBRARY="$<${assimp_file}:assimp::assimp>")
    target_include_directories(normbake_objects SYSTEM PRIVATE $<TARGET_PROPERTY:assimp::assimp,INTERFACE_INCLUDE_DIRECTORIES>)
endif()
target_link_libraries(normbake_objects PRIVATE normbake_private ${libraries})

foreach(isa IN LISTS NORMBAKE_ISAS)
    add_library(normbake_${isa} OBJECT ${kernels})
    target_compile_options(normbake_${isa} PRIVATE ${NORMBAKE_FLAGS_${isa}} $<$<NOT:$<CONFIG:Debug>>:-O3>)
    target_link_libraries(normbake_${isa} PRIVATE normbake_private)
    list(APPEND objects $<TARGET_OBJECTS:normbake_${isa}>)
endforeach()

add_library(normbake_static STATIC ${objects})
add_library(normbake_shared SHARED ${objects})
foreach(kind IN ITEMS static shared)
    target_include_directories(normbake_${kind} INTERFACE
        $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    target_link_libraries(normbake_${kind} PRIVATE ${libraries})
    set_target_properties(normbake_${kind} PROPERTIES OUTPUT_NAME normbake)
endforeach()
set_target_properties(normbake_static PROPERTIES EXPORT_NAME static)
set_target_properties(normbake_shared PROPERTIES EXPORT_NAME normbake
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF) # C++ templates would be exported despite the hidden visibility.
    target_link_options(normbake_shared PRIVATE LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map)
endif()

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.c)
list(FILTER cli_sources EXCLUDE REGEX "/main\\.c$")
add_library(normbake_commands STATIC ${cli_sources})
target_link_libraries(normbake_commands PUBLIC normbake_static normbake_private PkgConfig::CJSON)
add_executable(normbake_cli cli/main.c)
set_target_properties(normbake_cli PROPERTIES OUTPUT_NAME normbake EXPORT_NAME cli)
target_link_libraries(normbake_cli PRIVATE normbake_commands)

add_library(normbake::normbake ALIAS normbake_shared)
add_library(normbake::static ALIAS normbake_static)
add_executable(normbake::cli ALIAS normbake_cli)

if(PROJECT_IS_TOP_LEVEL)
    include(${PROJECT_SOURCE_DIR}/cmake/Install.cmake)
endif()
