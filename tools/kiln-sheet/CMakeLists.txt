kiln_program(kiln-sheet
    SOURCES main.cpp row_template.cpp
    USES
        formats/bytes formats/charset formats/workbook pipeline/diagnostics pipeline/kinds/text
        pipeline/names pipeline/os pipeline/report pipeline/workbook tools/cli)
