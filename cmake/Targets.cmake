# kiln_library([PART subfolder] SOURCES file... [USES folder...] [LIBRARIES library...])
# kiln_program(name SOURCES file... [USES folder...] [LIBRARIES library...])
# kiln_header_library([USES folder...])
#
# Each makes the current folder a target, or with PART one of its subfolders. The library of
# pipeline/job is kiln_pipeline_job. USES names the other folders whose headers it includes, and
# Layers.cmake holds it to that list.

function(kiln_library)
    cmake_parse_arguments(ARG "" "PART" "" ${ARGN})
    kiln_current_folder(folder ${ARG_PART})
    kiln_library_names(name "${folder}")
    add_library(${name} STATIC)
    kiln_use_common_headers(${name} "${folder}")
    kiln_set_up(${name} "${folder}" ${ARG_UNPARSED_ARGUMENTS})
endfunction()

function(kiln_program name)
    cmake_parse_arguments(ARG "" "" "SOURCES;USES;LIBRARIES" ${ARGN})
    kiln_current_folder(folder)
    add_executable(${name})
    kiln_set_up(${name} "${folder}" ${ARGN})
    if("pipeline/kinds" IN_LIST ARG_USES)
        target_link_libraries(${name} PRIVATE kiln_registered_kinds)
    endif()
endfunction()

function(kiln_header_library)
    cmake_parse_arguments(ARG "" "" "USES" ${ARGN})
    kiln_current_folder(folder)
    kiln_declare_uses("${folder}" "${ARG_USES}")
    kiln_library_names(name "${folder}")
    kiln_library_names(used ${ARG_USES})
    add_library(${name} INTERFACE)
    target_link_libraries(${name} INTERFACE ${used})
endfunction()

function(kiln_set_up name folder)
    cmake_parse_arguments(ARG "" "" "SOURCES;USES;LIBRARIES" ${ARGN})
    kiln_declare_uses("${folder}" "${ARG_USES}" ${ARG_LIBRARIES})
    kiln_library_names(used ${ARG_USES})
    target_sources(${name} PRIVATE ${ARG_SOURCES})
    target_include_directories(${name} PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>")
    target_link_libraries(${name} PUBLIC Kiln::loader fmt::fmt ${used} PRIVATE ${ARG_LIBRARIES})
    set_target_properties(${name} PROPERTIES UNITY_BUILD ${KILN_UNITY_BUILD})
endfunction()

# Sets `result` to the current folder's path in the project, followed by any subfolder.
function(kiln_current_folder result)
    file(RELATIVE_PATH folder "${PROJECT_SOURCE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}")
    string(JOIN "/" folder "${folder}" ${ARGN})
    set(${result} "${folder}" PARENT_SCOPE)
endfunction()

# Sets `result` to the libraries of the given folders.
function(kiln_library_names result)
    list(TRANSFORM ARGN REPLACE "/" "_" OUTPUT_VARIABLE names)
    list(TRANSFORM names PREPEND "kiln_")
    set(${result} ${names} PARENT_SCOPE)
endfunction()
