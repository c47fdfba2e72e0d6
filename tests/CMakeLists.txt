pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
find_program(NORMBAKE_PYTHON python3 REQUIRED DOC "A Python with pytest, NumPy, Pillow and OpenImageIO")
find_program(NORMBAKE_NPM npm REQUIRED)

set(many_threads OMP_NUM_THREADS=8) # Lets a test have more threads than there are cores.

function(add_test_program name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" LINK)
    add_executable(${name} ${arg_UNPARSED_ARGUMENTS})
    target_link_libraries(${name} PRIVATE normbake_static normbake_private ${arg_LINK})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

add_library(test_support STATIC unit/support.c)
target_link_libraries(test_support PUBLIC normbake_static normbake_private PkgConfig::CMOCKA PNG::PNG Threads::Threads m)

file(GLOB unit_tests CONFIGURE_DEPENDS unit/test_*.c)
foreach(file IN LISTS unit_tests)
    cmake_path(GET file STEM name)
    add_test_program(${name} ${file} LINK test_support)
    add_test(NAME unit/${name} COMMAND ${name})
    set_tests_properties(unit/${name} PROPERTIES ENVIRONMENT ${many_threads})
endforeach()

add_test_program(render_scene cli/render_scene.c)
add_test_program(mutate_files fuzz/mutator.c fuzz/parsers.c LINK normbake_commands test_support)
add_test_program(faulty_normbake cli/faults.c ../src/cli/main.c LINK normbake_commands)
foreach(name IN ITEMS malloc calloc realloc vasprintf nb_os_create nb_os_write_at nb_os_replace nb_os_read_at)
    target_link_options(faulty_normbake PRIVATE LINKER:--wrap=${name})
endforeach()

configure_file(package.json ${PROJECT_BINARY_DIR}/package.json COPYONLY)
add_custom_command(OUTPUT npm.stamp DEPENDS ${PROJECT_BINARY_DIR}/package.json WORKING_DIRECTORY ${PROJECT_BINARY_DIR}
    COMMAND ${NORMBAKE_NPM} install --silent --ignore-scripts --no-audit --no-fund --no-package-lock
    COMMAND ${CMAKE_COMMAND} -E touch ${CMAKE_CURRENT_BINARY_DIR}/npm.stamp
    COMMENT "Installing tests/package.json into the build folder with npm")
add_custom_target(npm_packages ALL DEPENDS npm.stamp)

list(JOIN CMAKE_CROSSCOMPILING_EMULATOR " " emulator)
file(GLOB cli_tests CONFIGURE_DEPENDS cli/test_*.py)
foreach(file IN LISTS cli_tests)
    cmake_path(GET file STEM name)
    add_test(NAME cli/${name}
        COMMAND ${NORMBAKE_PYTHON} -B -m pytest --basetemp ${CMAKE_CURRENT_BINARY_DIR}/${name}.tmp ${file})
    set_tests_properties(cli/${name} PROPERTIES SKIP_REGULAR_EXPRESSION "\n[0-9]+ skipped in " ENVIRONMENT
        "${many_threads};NORMBAKE=$<TARGET_FILE:normbake_cli>;NORMBAKE_EMULATOR=${emulator};NORMBAKE_SANITIZE=${NORMBAKE_SANITIZE}")
endforeach()

if(NORMBAKE_SANITIZE MATCHES fuzzer)
    add_executable(fuzzer fuzz/fuzzer.c fuzz/parsers.c)
    target_link_libraries(fuzzer PRIVATE normbake_commands ZLIB::ZLIB -fsanitize=fuzzer)
else() # Still compiled, and so linted.
    add_library(fuzzer OBJECT fuzz/fuzzer.c)
    target_link_libraries(fuzzer PRIVATE normbake_private)
endif()

if(NOT CMAKE_CROSSCOMPILING)
    pkg_check_modules(STB REQUIRED IMPORTED_TARGET stb)
    add_test_program(bench_calls bench/calls.c bench/decode_exr.cpp LINK PNG::PNG JPEG::JPEG TIFF::TIFF OpenEXR::OpenEXR PkgConfig::STB)
    add_test_program(bench_vertex_normals bench/vertex_normals.c LINK assimp::assimp)
endif()
