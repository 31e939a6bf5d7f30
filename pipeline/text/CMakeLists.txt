kiln_library(
    SOURCES
        columns.cpp
        language_table.cpp
        markup.cpp
        row_reader.cpp
        rows.cpp
        script.cpp
        table_packer.cpp
        tag_check.cpp
        tag_rules.cpp
        text_converter.cpp
        workbook_file.cpp
    USES
        formats/bytes formats/excel_xml formats/html formats/pack formats/workbook
        pipeline/core pipeline/job)
