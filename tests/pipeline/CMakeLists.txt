kiln_tests(pipeline-tests
    SOURCES
        cldr_test.cpp
        geometry_test.cpp
        link_test.cpp
        mips_test.cpp
        names_test.cpp
        settings_test.cpp
    USES
        pipeline/diagnostics pipeline/job pipeline/kinds pipeline/kinds/scene
        pipeline/kinds/scene/spec pipeline/kinds/text pipeline/kinds/text/spec
        pipeline/kinds/texture pipeline/kinds/texture/spec pipeline/link pipeline/names pipeline/os
        pipeline/settings tests/support
    LIBRARIES ICU::i18n ICU::uc)
target_compile_definitions(pipeline-tests PRIVATE KILN_DOCS="${PROJECT_SOURCE_DIR}/docs")
