kiln_library(
    SOURCES cell_values.cpp column_rule.cpp table_converter.cpp table_sheet.cpp
    USES formats/pack formats/workbook pipeline/core pipeline/job pipeline/workbook)
