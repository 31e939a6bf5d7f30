# The target `tidy` runs clang-tidy on each source that has changed since its last clean run, or
# whose headers have. It needs a compiler's command for each source, and so belongs to the preset
# `lint`, which has no unity build. That also proves that each source compiles alone.
# From version 21 on, clang-tidy skips the system headers, where older ones spend most of their time.
set(KILN_CLANG_TIDY clang-tidy-22 CACHE STRING "The clang-tidy program")

# Adds the sources of a folder's targets, and of all below it, to the property KILN_TIDY_SOURCES.
function(kiln_gather_sources folder)
    get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
    foreach(target IN LISTS targets)
        get_target_property(sources ${target} SOURCES)
        list(FILTER sources INCLUDE REGEX "^[^$].*\\.(c|cpp)$")
        foreach(source IN LISTS sources)
            cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${folder}" NORMALIZE)
            cmake_path(IS_PREFIX PROJECT_BINARY_DIR "${source}" is_generated)
            if(NOT is_generated)
                set_property(GLOBAL APPEND PROPERTY KILN_TIDY_SOURCES "${source}")
            endif()
        endforeach()
    endforeach()
    get_directory_property(subfolders DIRECTORY "${folder}" SUBDIRECTORIES)
    foreach(subfolder IN LISTS subfolders)
        kiln_gather_sources("${subfolder}")
    endforeach()
endfunction()

function(kiln_add_tidy_target)
    kiln_gather_sources("${PROJECT_SOURCE_DIR}")
    get_property(sources GLOBAL PROPERTY KILN_TIDY_SOURCES)
    list(REMOVE_DUPLICATES sources)
    file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/stamps")
    foreach(source IN LISTS sources)
        file(RELATIVE_PATH name "${PROJECT_SOURCE_DIR}" "${source}")
        string(REPLACE "/" "-" stamp "${name}")
        set(stamp "${PROJECT_BINARY_DIR}/stamps/${stamp}")
        # clang-tidy drops the usual -MD, but not what is passed on to the preprocessor.
        add_custom_command(OUTPUT "${stamp}"
            COMMAND ${KILN_CLANG_TIDY} --quiet -p "${PROJECT_BINARY_DIR}" "${source}"
                    "--extra-arg=-Wp,-dependency-file,${stamp}.d,-MT,${stamp}"
            COMMAND ${CMAKE_COMMAND} -E touch "${stamp}"
            DEPENDS "${source}" "${PROJECT_SOURCE_DIR}/.clang-tidy"
            DEPFILE "${stamp}.d"
            COMMENT "clang-tidy ${name}"
            VERBATIM)
        list(APPEND stamps "${stamp}")
    endforeach()
    add_custom_target(tidy DEPENDS ${stamps})
endfunction()
