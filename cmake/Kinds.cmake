# What turns a kind's folder into a part of Kiln. docs/architecture.md describes such a folder.

# Takes what kiln_library does, and makes the current folder the converter of the kind that it is
# named for. Its program.cpp is left for kiln_converter_program.
function(kiln_converter)
    kiln_library(${ARGN})
    kiln_current_folder(folder)
    cmake_path(GET folder FILENAME kind)
    set_property(GLOBAL PROPERTY KILN_FOLDER_OF_${kind} "${folder}")
endfunction()

# Makes the library `name`, which defines what pipeline/kinds/registry.h declares for these kinds.
function(kiln_register_kinds name)
    add_library(${name} STATIC "${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp")
    target_link_libraries(${name} PRIVATE kiln_pipeline_kinds)
    foreach(kind IN LISTS ARGN)
        get_property(folder GLOBAL PROPERTY KILN_FOLDER_OF_${kind})
        string(APPEND includes "#include \"${folder}/spec/spec.h\"\n")
        string(APPEND specs "${kind}_spec(), ")
        kiln_library_names(spec "${folder}/spec")
        target_link_libraries(${name} PRIVATE ${spec})
    endforeach()
    configure_file("${PROJECT_SOURCE_DIR}/pipeline/kinds/registry.cpp.in" ${name}.cpp @ONLY)
endfunction()

# Makes the program kiln-<kind>.
function(kiln_converter_program kind registry)
    get_property(folder GLOBAL PROPERTY KILN_FOLDER_OF_${kind})
    kiln_library_names(converter "${folder}")
    add_executable(kiln-${kind} "${PROJECT_SOURCE_DIR}/${folder}/program.cpp")
    target_link_libraries(kiln-${kind} PRIVATE kiln_tools_converter ${registry} ${converter})
endfunction()
