# Which folder may use which. A folder may include only from the folders that it names in USES, and
# those must lie in its own layer or a lower one.

# Patterns of folders, from the lowest layer up. A folder is in the first layer that it matches.
set(KILN_LAYERS
    formats/
    pipeline/os$
    pipeline/os/interposed$
    pipeline/names$
    pipeline/diagnostics$
    pipeline/settings$
    pipeline/job$
    pipeline/cache$
    pipeline/link$
    pipeline/report$
    pipeline/driver$
    pipeline/preview$
    pipeline/workbook$
    pipeline/kinds/[^/]+/spec$
    pipeline/kinds/[^/]+/evidence$
    pipeline/kinds/[^/]+/link$
    pipeline/kinds/[^/]+/report$
    pipeline/kinds$
    pipeline/kinds/[^/]+/entry$
    pipeline/kinds/[^/]+$
    pipeline/kinds/[^/]+/preview$
    tools/
    tests/)

# `kiln` is made of these, so that it starts quickly and loads no converter's libraries.
set(KILN_LIGHT_PARTS "^pipeline/kinds/[^/]+/(spec|evidence|link|report)$")
set(KILN_LIGHT_USERS "${KILN_LIGHT_PARTS}|^tools/(kiln|cli|converter)$")
set(KILN_HEAVY_FOLDERS "^pipeline/(workbook|preview|kinds/.+)$")

function(kiln_layer_of result folder)
    set(height 0)
    foreach(layer IN LISTS KILN_LAYERS)
        if(folder MATCHES "^${layer}")
            set(${result} ${height} PARENT_SCOPE)
            return()
        endif()
        math(EXPR height "${height} + 1")
    endforeach()
    message(FATAL_ERROR "${folder} is in no layer of cmake/Layers.cmake")
endfunction()

# Checks what a folder uses, and notes it for kiln_check_includes. Its libraries follow.
function(kiln_declare_uses folder uses)
    if(ARGN AND folder MATCHES "${KILN_LIGHT_PARTS}")
        message(FATAL_ERROR "${folder} is linked into kiln, and so may not use ${ARGN}")
    endif()
    kiln_layer_of(own_height "${folder}")
    foreach(used IN LISTS uses)
        kiln_layer_of(height "${used}")
        if(height GREATER own_height)
            message(FATAL_ERROR "${folder} may not use ${used}, which is in a higher layer")
        endif()
        if(folder MATCHES "${KILN_LIGHT_USERS}" AND used MATCHES "${KILN_HEAVY_FOLDERS}"
           AND NOT used MATCHES "${KILN_LIGHT_PARTS}")
            message(FATAL_ERROR "${folder} may not use ${used}, since kiln links no converter")
        endif()
    endforeach()
    set_property(GLOBAL APPEND PROPERTY KILN_FOLDERS "${folder}")
    set_property(GLOBAL APPEND PROPERTY KILN_USES_OF_${folder} ${uses})
endfunction()

# Sets `result` to the deepest of the declared folders that holds a file, or to nothing.
function(kiln_owner_of result path folders)
    while(path AND NOT path IN_LIST folders)
        cmake_path(GET path PARENT_PATH path)
    endwhile()
    set(${result} "${path}" PARENT_SCOPE)
endfunction()

# Call it once all folders are declared.
function(kiln_check_includes)
    get_property(folders GLOBAL PROPERTY KILN_FOLDERS)
    file(GLOB_RECURSE files RELATIVE "${PROJECT_SOURCE_DIR}" formats/* pipeline/* tools/* tests/*)
    list(FILTER files INCLUDE REGEX "\\.(cpp|h)$")
    foreach(file IN LISTS files)
        kiln_owner_of(folder "${file}" "${folders}")
        get_property(uses GLOBAL PROPERTY KILN_USES_OF_${folder})
        file(STRINGS "${file}" includes REGEX "^#include \"(formats|pipeline|tools|tests)/")
        foreach(include IN LISTS includes)
            string(REGEX REPLACE "^#include \"([^\"]+)\".*" "\\1" header "${include}")
            kiln_owner_of(used "${header}" "${folders}")
            if(folder AND NOT used STREQUAL folder AND NOT used IN_LIST uses)
                message(FATAL_ERROR "${file} includes ${header}, which ${folder} does not use")
            endif()
        endforeach()
    endforeach()
endfunction()
