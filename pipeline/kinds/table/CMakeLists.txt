kiln_library(PART spec SOURCES spec/spec.cpp USES pipeline/settings)
kiln_library(PART entry SOURCES entry/table_entry.cpp USES formats/pack)
kiln_converter(
    SOURCES cell_values.cpp column_rule.cpp table_converter.cpp table_sheet.cpp
    USES
        formats/workbook pipeline/job pipeline/kinds/table/entry pipeline/kinds/table/spec
        pipeline/names pipeline/workbook)
