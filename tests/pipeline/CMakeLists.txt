kiln_tests(pipeline-tests
    SOURCES link_test.cpp mips_test.cpp names_test.cpp settings_test.cpp
    USES
        pipeline/core pipeline/link pipeline/registry pipeline/text pipeline/texture tests/support)
target_compile_definitions(pipeline-tests PRIVATE KILN_DOCS="${PROJECT_SOURCE_DIR}/docs")
