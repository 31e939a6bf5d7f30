kiln_program(studio-tool SOURCES studio_tool.cpp USES formats/bytes pipeline/os)
kiln_program(maya-stand-in SOURCES maya_stand_in.cpp USES formats/bytes pipeline/os)
set_target_properties(maya-stand-in studio-tool PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")

kiln_tests(windows-tests
    SOURCES
        held_files_test.cpp
        maya_test.cpp
        memory_test.cpp
        paths_test.cpp
        processes_test.cpp
    USES formats/bytes pipeline/os tests/project tests/support)
add_dependencies(windows-tests programs maya-stand-in studio-tool)
target_compile_definitions(windows-tests PRIVATE
    KILN_MAYA_STAND_IN="$<TARGET_FILE:maya-stand-in>"
    KILN_STUDIO_TOOL="$<TARGET_FILE:studio-tool>")

# These try what tools/windows/package has made, beside the build for Linux.
foreach(subject IN ITEMS installer network zip)
    add_test(NAME Release.${subject} COMMAND /usr/bin/python3 -B -m unittest --verbose ${subject}_test
             WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
    set_property(TEST Release.${subject} PROPERTY ENVIRONMENT
        "PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/install"
        "KILN_SOURCE=${PROJECT_SOURCE_DIR}"
        "KILN_RELEASE=${PROJECT_BINARY_DIR}/kiln-${PROJECT_VERSION}-windows")
endforeach()
