kiln_program(faulty-texture-converter
    SOURCES program.cpp
    USES pipeline/job pipeline/kinds/texture pipeline/kinds/texture/spec pipeline/os)
target_link_libraries(faulty-texture-converter PRIVATE kiln_tools_converter kiln_registered_kinds)
set_target_properties(faulty-texture-converter PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
