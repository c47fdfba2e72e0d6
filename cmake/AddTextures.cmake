# normbake_add_textures(<target> SOURCES <height map>... [DESTINATION <folder>] [TYPE <extension>] [OPTIONS <option>...])
#
# Adds a target, built by default, that bakes each NAME.EXT or NAME_height.EXT to <folder>/NAME_normal.<extension>.
# The folder defaults to the current build folder and the extension to png. The outputs are in the target's
# NORMBAKE_OUTPUTS property.
function(normbake_add_textures target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "DESTINATION;TYPE" "SOURCES;OPTIONS")
    if(arg_UNPARSED_ARGUMENTS OR NOT arg_SOURCES)
        message(FATAL_ERROR "normbake_add_textures(${target}) takes SOURCES, DESTINATION, TYPE and OPTIONS")
    endif()
    if(NOT arg_TYPE)
        set(arg_TYPE png)
    endif()
    set(folder "${CMAKE_CURRENT_BINARY_DIR}")
    if(arg_DESTINATION)
        get_filename_component(folder "${arg_DESTINATION}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
    endif()

    set(outputs)
    foreach(source IN LISTS arg_SOURCES)
        get_filename_component(source "${source}" ABSOLUTE)
        get_filename_component(name "${source}" NAME_WLE)
        string(REGEX REPLACE "_[Hh]eight$" "" name "${name}")
        set(output "${folder}/${name}_normal.${arg_TYPE}")
        set(depfile "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.deps/${name}.d")
        add_custom_command(OUTPUT "${output}"
            COMMAND normbake::cli --quiet ${arg_OPTIONS} --depfile "${depfile}" -o "${output}" -- "${source}"
            DEPENDS "${source}" normbake::cli
            DEPFILE "${depfile}"
            WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
            VERBATIM)
        list(APPEND outputs "${output}")
    endforeach()
    add_custom_target(${target} ALL DEPENDS ${outputs})
    set_target_properties(${target} PROPERTIES NORMBAKE_OUTPUTS "${outputs}")
endfunction()
