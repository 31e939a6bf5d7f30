# kiln_add_assets(target DIR [PLATFORM name] [VARIANT name] [OPTIONS option...])
#
# Runs `kiln build` on the project in DIR before the target compiles, and lets the target and those
# that link it include "kiln_assets.h". The target's property KILN_PACKS is the project's output
# folder, which `kiln watch` and other build folders write too.
# OPTIONS go to `kiln build`. Targets that ask for the same packs share one run.
function(kiln_add_assets target folder)
    cmake_parse_arguments(PARSE_ARGV 2 ARG "" "PLATFORM;VARIANT" "OPTIONS")
    list(REMOVE_ITEM ARG_KEYWORDS_MISSING_VALUES OPTIONS)
    if(DEFINED ARG_UNPARSED_ARGUMENTS OR ARG_KEYWORDS_MISSING_VALUES)
        message(FATAL_ERROR "kiln_add_assets takes: target DIR [PLATFORM name] [VARIANT name] "
                            "[OPTIONS option...]")
    endif()
    get_target_property(has_assets ${target} KILN_BUILD)
    if(has_assets)
        message(FATAL_ERROR "${target} has assets already, and can include only one header. Give "
                            "an expansion a target of its own, from add_custom_target.")
    endif()
    get_filename_component(project "${folder}" ABSOLUTE)
    if(NOT EXISTS "${project}/kiln.toml")
        message(FATAL_ERROR "There is no kiln.toml in ${project}; start a project with `kiln init`")
    endif()

    if(NOT DEFINED ARG_PLATFORM)
        set(ARG_PLATFORM desktop)
    endif()
    set(output "${ARG_PLATFORM}")
    set(options --platform "${ARG_PLATFORM}" ${ARG_OPTIONS})
    if(DEFINED ARG_VARIANT)
        string(APPEND output ".${ARG_VARIANT}")
        list(APPEND options --variant "${ARG_VARIANT}")
    endif()
    string(TOLOWER "${output}" output)
    set(packs "${project}/out/${output}")

    file(RELATIVE_PATH place "${CMAKE_SOURCE_DIR}" "${packs}")
    string(SHA1 digest "${place}")
    string(SUBSTRING "${digest}" 0 8 digest)
    set(build "kiln-assets-${digest}")
    set(headers "${CMAKE_BINARY_DIR}/kiln-assets/${digest}")
    if(NOT TARGET ${build})
        _kiln_add_build(${build} "${project}" "${packs}" "${headers}" "${options}")
    endif()
    get_target_property(first_options ${build} KILN_OPTIONS)
    if(NOT first_options STREQUAL options)
        message(FATAL_ERROR "Another target builds ${packs} with other OPTIONS; give both the same")
    endif()

    add_dependencies(${target} ${build})
    get_target_property(type ${target} TYPE)
    if(type STREQUAL "INTERFACE_LIBRARY")
        target_include_directories(${target} INTERFACE "$<BUILD_INTERFACE:${headers}>")
    elseif(NOT type STREQUAL "UTILITY")
        target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${headers}>")
    endif()
    set_target_properties(${target} PROPERTIES KILN_PACKS "${packs}" KILN_BUILD ${build})
endfunction()

# kiln_install_assets(target DESTINATION dir [COMPONENT name])
#
# Installs the manifest and the packs that kiln_add_assets gave the target.
function(kiln_install_assets target)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "DESTINATION" "")
    get_target_property(build ${target} KILN_BUILD)
    if(NOT build OR NOT DEFINED ARG_DESTINATION)
        message(FATAL_ERROR "kiln_install_assets takes: target DESTINATION dir [COMPONENT name], "
                            "after kiln_add_assets on that target")
    endif()
    install(CODE "
        set(kiln_command [==[$<TARGET_GENEX_EVAL:${build},$<TARGET_PROPERTY:${build},KILN_COMMAND>>]==])
        set(kiln_header [==[$<TARGET_PROPERTY:${build},KILN_HEADER>]==])
        set(kiln_packs [==[$<TARGET_PROPERTY:${target},KILN_PACKS>]==])
        set(kiln_destination [==[${ARG_DESTINATION}]==])
        include([==[${CMAKE_CURRENT_FUNCTION_LIST_DIR}/KilnInstallPacks.cmake]==])"
        ${ARG_UNPARSED_ARGUMENTS})
endfunction()

# It runs at every build, since Kiln decides what is stale. The header is copied into the build
# folder because only there does Ninja know a file by its relative path too, which ccache reports.
function(_kiln_add_build build project packs headers options)
    _kiln_find_program(kiln)
    set(command "${kiln}" build -C "${project}" ${options})
    add_custom_target(${build}
        COMMAND ${command}
        COMMAND "${CMAKE_COMMAND}" -E copy_if_different
                "${packs}/kiln_assets.h" "${headers}/kiln_assets.h"
        BYPRODUCTS "${headers}/kiln_assets.h"
        COMMENT "Running kiln build for ${packs}"
        USES_TERMINAL VERBATIM)
    set_target_properties(${build} PROPERTIES
        KILN_OPTIONS "${options}" KILN_COMMAND "${command}" KILN_HEADER "${headers}/kiln_assets.h")
endfunction()

function(_kiln_find_program result)
    if(TARGET Kiln::kiln AND NOT KILN_EXECUTABLE)
        set(${result} "$<TARGET_FILE:Kiln::kiln>" PARENT_SCOPE)
        return()
    endif()
    find_program(KILN_EXECUTABLE kiln DOC "The kiln program" NO_CMAKE_FIND_ROOT_PATH)
    if(NOT KILN_EXECUTABLE)
        message(FATAL_ERROR "kiln_add_assets needs the kiln program. Install Kiln and put it on "
                            "PATH, or set KILN_EXECUTABLE.")
    endif()
    set(${result} "${KILN_EXECUTABLE}" PARENT_SCOPE)
endfunction()
