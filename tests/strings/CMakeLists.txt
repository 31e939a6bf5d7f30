kiln_tests(string-tests
    SOURCES
        cells_test.cpp
        characters_test.cpp
        counts_test.cpp
        exported_cells_test.cpp
        filling_test.cpp
        font_builder.cpp
        fonts_test.cpp
        gettext_test.cpp
        hand_out.cpp
        headings_test.cpp
        json_reader_test.cpp
        languages_test.cpp
        libreoffice.cpp
        number_rules_test.cpp
        number_tags_test.cpp
        placeholders_test.cpp
        quality_test.cpp
        random_rounds_test.cpp
        readers_test.cpp
        reuse_test.cpp
        rounds_test.cpp
        xliff_export_test.cpp
        xliff_reader_test.cpp
    USES
        formats/bytes formats/charset formats/csv formats/excel_xml formats/html formats/pack
        formats/image formats/png formats/po formats/workbook formats/xlsx pipeline/kinds/text pipeline/kinds/text/entry
        pipeline/kinds/text/spec pipeline/link pipeline/names pipeline/settings pipeline/workbook
        tests/project tests/support
    LIBRARIES ICU::i18n ICU::uc PkgConfig::harfbuzz PkgConfig::zip)
add_dependencies(string-tests kiln kiln-extract kiln-sheet kiln-strings kiln-table kiln-text)
target_compile_definitions(string-tests PRIVATE KILN_REAL_FILES="${PROJECT_BINARY_DIR}/real-files")

kiln_tests(value-tests
    SOURCES value_order_test.cpp value_rules_test.cpp value_tags_test.cpp
    USES
        formats/bytes pipeline/kinds/text pipeline/kinds/text/entry pipeline/kinds/text/spec
        pipeline/names tests/project tests/support
    LIBRARIES ICU::i18n ICU::uc)
add_dependencies(value-tests kiln kiln-strings kiln-text)
