kiln_program(kiln-sheet
    SOURCES main.cpp
    USES formats/bytes formats/workbook pipeline/core pipeline/report pipeline/text tools/cli)
