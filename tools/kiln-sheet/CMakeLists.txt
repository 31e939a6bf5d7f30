kiln_program(kiln-sheet
    SOURCES main.cpp row_template.cpp
    USES
        formats/bytes formats/charset formats/workbook pipeline/core pipeline/report pipeline/text
        pipeline/workbook tools/cli)
