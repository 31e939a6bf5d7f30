kiln_program(faulty-texture-converter
    SOURCES main.cpp
    USES pipeline/core pipeline/registry pipeline/texture tools/converter)
set_target_properties(faulty-texture-converter PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
