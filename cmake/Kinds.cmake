# What turns a kind's folder into a part of Kiln. docs/architecture.md describes such a folder.

# Takes what kiln_library does, and makes the current folder the converter of the kind that it is
# named for.
function(kiln_converter)
    kiln_library(${ARGN})
    kiln_current_folder(folder)
    cmake_path(GET folder FILENAME kind)
    set_property(GLOBAL PROPERTY KILN_FOLDER_OF_${kind} "${folder}")
endfunction()

# For each kind that has the part: links `target` to it, and adds the header <part>/<name>.h to
# <name>_includes, and its function <kind>_<name> to <name>_functions.
function(kiln_gather_parts target part name kinds)
    foreach(kind IN LISTS kinds)
        get_property(folder GLOBAL PROPERTY KILN_FOLDER_OF_${kind})
        kiln_library_names(library "${folder}/${part}")
        if(TARGET ${library})
            target_link_libraries(${target} PRIVATE ${library})
            string(APPEND includes "#include \"${folder}/${part}/${name}.h\"\n")
            string(APPEND functions "${kind}_${name}, ")
        endif()
    endforeach()
    set(${name}_includes "${includes}" PARENT_SCOPE)
    set(${name}_functions "${functions}" PARENT_SCOPE)
endfunction()

# Makes the libraries `name` and `name`_previewers, which define what pipeline/kinds/registry.h
# declares for the kinds that follow.
function(kiln_register_kinds name)
    foreach(library IN ITEMS ${name} ${name}_previewers)
        add_library(${library} STATIC "${CMAKE_CURRENT_BINARY_DIR}/${library}.cpp")
        target_link_libraries(${library} PRIVATE kiln_pipeline_kinds)
    endforeach()
    kiln_gather_parts(${name} spec spec "${ARGN}")
    kiln_gather_parts(${name} spec traits "${ARGN}")
    kiln_gather_parts(${name} link link "${ARGN}")
    kiln_gather_parts(${name} report report "${ARGN}")
    kiln_gather_parts(${name}_previewers preview preview "${ARGN}")
    set(templates "${PROJECT_SOURCE_DIR}/pipeline/kinds")
    configure_file("${templates}/registry.cpp.in" ${name}.cpp @ONLY)
    configure_file("${templates}/previewers.cpp.in" ${name}_previewers.cpp @ONLY)
endfunction()

# Makes the program kiln-<kind>.
function(kiln_converter_program kind registry)
    get_property(folder GLOBAL PROPERTY KILN_FOLDER_OF_${kind})
    kiln_library_names(converter "${folder}")
    configure_file("${PROJECT_SOURCE_DIR}/tools/converter/program.cpp.in" kiln-${kind}.cpp @ONLY)
    add_executable(kiln-${kind} "${CMAKE_CURRENT_BINARY_DIR}/kiln-${kind}.cpp")
    target_link_libraries(kiln-${kind} PRIVATE kiln_tools_converter ${registry} ${converter})
endfunction()
