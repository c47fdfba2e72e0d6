pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
find_program(NORMBAKE_PYTHON python3 REQUIRED DOC "A Python with pytest, NumPy, Pillow and OpenImageIO")

add_library(test_support STATIC unit/support.c)
target_link_libraries(test_support PUBLIC normbake_static normbake_private PkgConfig::CMOCKA PNG::PNG m)

file(GLOB unit_tests CONFIGURE_DEPENDS unit/test_*.c)
foreach(file IN LISTS unit_tests)
    cmake_path(GET file STEM name)
    add_executable(${name} ${file})
    target_link_libraries(${name} PRIVATE test_support)
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    add_test(NAME unit/${name} COMMAND ${name})
endforeach()

add_executable(render_scene cli/render_scene.c)
target_link_libraries(render_scene PRIVATE normbake_static)

find_program(NORMBAKE_NPM npm REQUIRED)
configure_file(package.json ${PROJECT_BINARY_DIR}/package.json COPYONLY)
add_custom_command(OUTPUT npm.stamp DEPENDS ${PROJECT_BINARY_DIR}/package.json WORKING_DIRECTORY ${PROJECT_BINARY_DIR}
    COMMAND ${NORMBAKE_NPM} install --silent --ignore-scripts --no-audit --no-fund --no-package-lock
    COMMAND ${CMAKE_COMMAND} -E touch ${CMAKE_CURRENT_BINARY_DIR}/npm.stamp
    COMMENT "Installing tests/package.json into the build folder with npm")
add_custom_target(npm_packages ALL DEPENDS npm.stamp)

file(GLOB cli_tests CONFIGURE_DEPENDS cli/test_*.py)
foreach(file IN LISTS cli_tests)
    cmake_path(GET file STEM name)
    add_test(NAME cli/${name}
        COMMAND ${NORMBAKE_PYTHON} -B -m pytest --basetemp ${CMAKE_CURRENT_BINARY_DIR}/${name}.tmp ${file})
    set_tests_properties(cli/${name} PROPERTIES SKIP_REGULAR_EXPRESSION "\n[0-9]+ skipped in " ENVIRONMENT
        "NORMBAKE=$<TARGET_FILE:normbake_cli>;NORMBAKE_SANITIZE=${NORMBAKE_SANITIZE}")
endforeach()

pkg_check_modules(STB REQUIRED IMPORTED_TARGET stb)
add_executable(bench_calls bench/calls.c bench/decode_exr.cpp)
target_link_libraries(bench_calls PRIVATE normbake_static normbake_private PNG::PNG TIFF::TIFF OpenEXR::OpenEXR PkgConfig::STB)
add_executable(bench_vertex_normals bench/vertex_normals.c)
target_link_libraries(bench_vertex_normals PRIVATE normbake_static normbake_private assimp::assimp)
set_target_properties(bench_calls bench_vertex_normals PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
