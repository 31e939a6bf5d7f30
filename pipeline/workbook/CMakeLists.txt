kiln_library(
    SOURCES workbook_file.cpp
    USES
        formats/bytes formats/charset formats/csv formats/excel_xml formats/workbook formats/xlsx
        pipeline/names)
