kiln_tests(pipeline-tests
    SOURCES
        cldr_test.cpp
        export_step_test.cpp
        file_name_index_test.cpp
        geometry_test.cpp
        link_checks_test.cpp
        link_test.cpp
        mips_test.cpp
        names_test.cpp
        reach_tour_test.cpp
        serialization_test.cpp
        settings_test.cpp
    USES
        pipeline/diagnostics pipeline/job pipeline/kinds pipeline/kinds/scene
        pipeline/kinds/scene/spec pipeline/kinds/text pipeline/kinds/text/spec
        pipeline/kinds/texture pipeline/kinds/texture/spec pipeline/link pipeline/names pipeline/os
        pipeline/settings tests/support
    LIBRARIES ICU::i18n ICU::uc)
target_compile_definitions(pipeline-tests PRIVATE KILN_DOCS="${PROJECT_SOURCE_DIR}/docs")

add_test(NAME Machinery.NamesNoKind
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR}
            -P "${CMAKE_CURRENT_SOURCE_DIR}/check_machinery.cmake")

function(add_refusal name folder uses libraries message)
    add_test(NAME Layers.${name}
        COMMAND ${CMAKE_COMMAND} -DFOLDER=${folder} -DUSES=${uses} -DLIBRARIES=${libraries}
                -P "${CMAKE_CURRENT_SOURCE_DIR}/declare_uses.cmake")
    string(REPLACE " " "[ \n]+" message "${message}")
    set_tests_properties(Layers.${name} PROPERTIES PASS_REGULAR_EXPRESSION "${message}")
endfunction()

add_refusal(KeepKindsFromTheLink pipeline/link pipeline/kinds/map/spec "" "a higher layer")
add_refusal(KeepConvertersFromKiln tools/kiln pipeline/kinds/map "" "links no converter")
add_refusal(KeepLibrariesFromASpec pipeline/kinds/map/spec "" PNG::PNG "linked into kiln")
