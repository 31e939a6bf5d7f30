# kiln_add_assets(target DIR [PLATFORM name] [VARIANT name] [OPTIONS option...])
#
# Runs `kiln build` on the project in DIR before the target compiles, and lets the target and those
# that link it include "kiln_assets.h". The target's property KILN_PACKS is the folder of the packs.
# OPTIONS go to `kiln build`. Targets that ask for the same packs share one run.
function(kiln_add_assets target folder)
    cmake_parse_arguments(PARSE_ARGV 2 ARG "" "PLATFORM;VARIANT" "OPTIONS")
    if(DEFINED ARG_UNPARSED_ARGUMENTS OR DEFINED ARG_KEYWORDS_MISSING_VALUES)
        message(FATAL_ERROR "kiln_add_assets takes: target DIR [PLATFORM name] [VARIANT name] "
                            "[OPTIONS option...]")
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

    _kiln_add_build_once(${target} "${project}" "${packs}" "${options}")
    get_target_property(type ${target} TYPE)
    if(type STREQUAL "INTERFACE_LIBRARY")
        target_include_directories(${target} INTERFACE "$<BUILD_INTERFACE:${packs}>")
    elseif(NOT type STREQUAL "UTILITY")
        target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${packs}>")
    endif()
    set_target_properties(${target} PROPERTIES KILN_PACKS "${packs}")
endfunction()

function(_kiln_add_build_once target project packs options)
    string(SHA1 digest "${packs}")
    string(SUBSTRING "${digest}" 0 8 digest)
    set(build "kiln-assets-${digest}")
    if(NOT TARGET ${build})
        _kiln_find_program(kiln)
        # Runs at every build. Kiln decides what is stale, and leaves an unchanged header alone.
        add_custom_target(${build}
            COMMAND "${kiln}" build -C "${project}" ${options}
            BYPRODUCTS "${packs}/kiln_assets.h"
            COMMENT "Running kiln build for ${packs}"
            USES_TERMINAL VERBATIM)
        set_target_properties(${build} PROPERTIES KILN_OPTIONS "${options}")
    endif()
    get_target_property(first_options ${build} KILN_OPTIONS)
    if(NOT first_options STREQUAL options)
        message(FATAL_ERROR "Another target builds ${packs} with other OPTIONS; give both the same")
    endif()
    add_dependencies(${target} ${build})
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
